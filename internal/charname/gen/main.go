// Command gen writes the table of names, in the Unicode version of the Go toolchain.
package main

import (
	"bytes"
	"cmp"
	"compress/flate"
	"fmt"
	"log"
	"os"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/runenames"
)

func main() {
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestCompression) // the level is valid
	before := ""
	for r := rune(0); r <= unicode.MaxRune; {
		first := r
		for r <= unicode.MaxRune && runenames.Name(r) == runenames.Name(first) {
			r++
		}
		name, shared := strings.Trim(runenames.Name(first), "<>"), 0
		for shared < min(len(name), len(before)) && name[shared] == before[shared] {
			shared++
		}
		fmt.Fprintf(packer, "%d;%d;%s\n", r-first, shared, name[shared:])
		before = name
	}
	if err := cmp.Or(packer.Close(), os.WriteFile("names.deflate", packed.Bytes(), 0o644)); err != nil {
		log.Fatal(err)
	}
}
