// Package charname gives the names in the Unicode Character Database. They are those
// of x/text's runenames, in a table that packs to half the size, which the static page needs.
package charname

//go:generate go run ./gen

import (
	"bufio"
	"compress/flate"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// packed has a line for each run of code points with one name: its length, how many
// bytes the name shares with the one before, and the rest of the name, with ';' between.
//
//go:embed names.deflate
var packed string

var runs = sync.OnceValues(func() (lasts []rune, names []string) {
	last, name := rune(-1), ""
	for lines := bufio.NewScanner(flate.NewReader(strings.NewReader(packed))); lines.Scan(); {
		fields := strings.Split(lines.Text(), ";")
		length, _ := strconv.Atoi(fields[0])
		shared, _ := strconv.Atoi(fields[1])
		last, name = last+rune(length), name[:shared]+fields[2]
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
