// Command gen writes the table of names, in the Unicode version of the Go toolchain.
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
	var entries []string
	before := ""
	for r := rune(0); r <= unicode.MaxRune; {
		first := r
		for r <= unicode.MaxRune && runenames.Name(r) == runenames.Name(first) {
			r++
		}
		name, shared := strings.Trim(runenames.Name(first), "<>"), 0
		for shared < min(len(name), len(before), '~'-'0') && name[shared] == before[shared] {
			shared++
		}
		entry := fmt.Sprintf("%c%s", '0'+shared, name[shared:])
		if r-first > 1 {
			entry += fmt.Sprint("*", r-first)
		}
		entries, before = append(entries, entry), name
	}
	if err := os.WriteFile("names.txt", []byte(strings.Join(entries, "!")), 0o644); err != nil {
		log.Fatal(err)
	}
}
