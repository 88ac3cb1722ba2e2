// Package charname gives the names in the Unicode Character Database.
package charname

//go:generate go run ./gen

import (
	_ "embed"
	"sort"
	"strconv"
	"strings"
	"sync"
)

// commonTable has a line of "CODE;NAME" wherever the name changes.
//
//go:embed common.txt
var commonTable string

var commonLines = sync.OnceValue(func() []string { return strings.Split(strings.TrimSpace(commonTable), "\n") })

// common returns the name of a code point that the table has, or "".
func common(r rune) string {
	lines := commonLines()
	after := sort.Search(len(lines), func(i int) bool {
		digits, _, _ := strings.Cut(lines[i], ";")
		code, _ := strconv.ParseInt(digits, 16, 32)
		return rune(code) > r
	})
	_, name, _ := strings.Cut(lines[after-1], ";")
	return name
}
