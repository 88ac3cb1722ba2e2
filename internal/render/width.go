package render

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// RuneColumns returns how many columns of a terminal a printable character takes.
func RuneColumns(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Columns returns how many columns of a terminal printable text takes.
func Columns(text string) (n int) {
	for _, r := range text {
		if r < utf8.RuneSelf { // this spares most characters the call
			n++
		} else {
			n += RuneColumns(r)
		}
	}
	return n
}

// Wrap breaks text at spaces into lines of at most the given columns. A longer word has a line to itself.
func Wrap(text string, columns int) (lines []string) {
	room := 0
	for word := range strings.FieldsSeq(text) {
		n := Columns(word)
		if room -= 1 + n; room >= 0 {
			lines[len(lines)-1] += " " + word
		} else {
			lines, room = append(lines, word), columns-n
		}
	}
	return lines
}

// AppendTable appends rows of equal length, the first of them a header, in
// aligned columns. It adds no last newline.
func AppendTable(dst []byte, rows [][]string, style Style) []byte {
	widths := make([]int, len(rows[0])-1) // the last column needs no padding
	for _, row := range rows {
		for i := range widths {
			widths[i] = max(widths[i], Columns(row[i]))
		}
	}
	dst = append(dst, style.Paint(string(appendRow(nil, rows[0], widths)), Bold)...)
	for _, row := range rows[1:] {
		dst = appendRow(append(dst, '\n'), row, widths)
	}
	return dst
}

func appendRow(dst []byte, row []string, widths []int) []byte {
	start := len(dst)
	for i, width := range widths {
		dst = append(dst, row[i]...)
		for range width - Columns(row[i]) + 2 {
			dst = append(dst, ' ')
		}
	}
	dst = append(dst, row[len(widths)]...)
	return dst[:start+len(bytes.TrimRight(dst[start:], " "))]
}
