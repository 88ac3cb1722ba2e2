package escape

import (
	"unicode/utf8"

	"github.com/percent/percent/internal/kernel"
)

var ascii = kernel.NewClass(func(c byte) bool { return c < utf8.RuneSelf })

// PrintableASCII holds the space and the ASCII characters that leave ink.
var PrintableASCII = kernel.NewClass(func(c byte) bool { return ' ' <= c && c <= '~' })

// IsASCII reports whether every byte of s is.
func IsASCII[T kernel.Text](s T) bool { return kernel.Span(s, ascii) == len(s) }

// SpanASCII returns the length of the longest prefix of s that is ASCII.
func SpanASCII[T kernel.Text](s T) int { return kernel.Span(s, ascii) }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsHex reports whether c is a hex digit, in either case.
func IsHex(c byte) bool { return kernel.HexValues[c] < kernel.NotHex }
