// Package charname gives the names in the Unicode Character Database. They are those
// of x/text's runenames, in a table that packs to half the size, which the static page needs.
package charname

//go:generate go run ./gen

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// table has an entry for each run of code points with one name, with '!' between. An entry's
// first byte, less '0', is how much it shares with the start of the name before, and the rest of
// the name follows. A run of more than one code point ends in '*' and its length.
//
//go:embed names.txt
var table string

var runs = sync.OnceValues(func() (lasts []rune, names []string) {
	last, name := rune(-1), ""
	for entry := range strings.SplitSeq(table, "!") {
		rest, digits, _ := strings.Cut(entry[1:], "*")
		length, _ := strconv.Atoi(digits)
		last, name = last+rune(max(length, 1)), name[:entry[0]-'0']+rest
		lasts, names = append(lasts, last), append(names, name)
	}
	return lasts, names
})

// Of returns the name of a code point, or "" if it has none. All those of a
// range have one name, such as "CJK Ideograph".
func Of(r rune) string {
	lasts, names := runs()
	i, _ := slices.BinarySearch(lasts, r)
	return names[i]
}
