// Command gen writes the table of common names, in the Unicode version of the Go toolchain.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/runenames"
)

func main() {
	var table strings.Builder
	for r := range rune(unicode.MaxRune + 1) {
		// A range has one name, such as <CJK Ideograph>, and so needs only the line at its start.
		if name := nameOf(r); r == 0 || name != nameOf(r-1) {
			fmt.Fprintf(&table, "%X;%s\n", r, strings.Trim(name, "<>"))
		}
	}
	if err := os.WriteFile("common.txt", []byte(table.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func nameOf(r rune) string {
	if name := runenames.Name(r); isCommon(r) || strings.HasPrefix(name, "<") {
		return name
	}
	return ""
}

// isCommon reports whether r leaves no ink, or is of the most used scripts, punctuation or emoji.
func isCommon(r rune) bool {
	return r < 0x0700 || unicode.In(r, unicode.Cf, unicode.Z, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) ||
		unicode.In(r, unicode.Devanagari, unicode.Thai) ||
		0x1E00 <= r && r < 0x2300 || // Vietnamese, punctuation, currencies, arrows and operators
		0x2600 <= r && r < 0x27C0 || // symbols and dingbats
		0x3000 <= r && r < 0x3100 || // CJK punctuation and kana
		0xFF00 <= r && r <= 0xFFFF || // full-width forms
		0x1F300 <= r && r < 0x1F700 || 0x1F900 <= r && r < 0x1FB00 // emoji
}
