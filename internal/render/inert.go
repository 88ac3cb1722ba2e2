package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// AppendInert appends src with nothing in it that a terminal would act on: bytes
// that are not UTF-8, and controls other than those allowed, are escaped.
func AppendInert(dst, src []byte, allowed string) []byte {
	for len(src) > 0 {
		if escape.PrintableASCII.Has(src[0]) {
			n := kernel.Span(src, escape.PrintableASCII)
			dst, src = append(dst, src[:n]...), src[n:]
			continue
		}
		r, size := utf8.DecodeRune(src)
		if unicode.IsControl(r) && !strings.ContainsRune(allowed, r) || r == utf8.RuneError && size == 1 {
			for _, c := range src[:size] {
				dst = escape.Append(dst, c)
			}
		} else {
			dst = append(dst, src[:size]...)
		}
		src = src[size:]
	}
	return dst
}

// MakeInert does what [AppendInert] does to out[start:], and lets tabs and newlines stand.
func MakeInert(out []byte, start int) []byte {
	return AppendInert(out[:start], slices.Clone(out[start:]), "\t\n")
}

// MakeJSONInert escapes DEL and the C1 controls in out[start:], which JSON lets stand in a string.
func MakeJSONInert(out []byte, start int) []byte {
	text := string(out[start:])
	out = out[:start]
	for _, r := range text {
		if unicode.IsControl(r) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}
