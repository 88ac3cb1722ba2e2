// Package escape reads and writes one escape at a time, and knows what is safe
// to show to a person. Work on a whole text belongs in package kernel.
package escape

import (
	"math/bits"
	"unicode/utf8"

	"github.com/percent/percent/internal/kernel"
)

const (
	// Len is the length of an escape.
	Len = len("%20")

	// RuneLen is the most that one character takes, with all its bytes escaped.
	RuneLen = utf8.UTFMax * Len
)

// At returns the byte of the escape at src[i], if one starts there.
func At[T kernel.Text](src T, i int) (c byte, ok bool) {
	if i+2 >= len(src) || src[i] != '%' {
		return 0, false
	}
	value := kernel.HexValues[src[i+1]]<<4 | kernel.HexValues[src[i+2]]
	return byte(value), value < kernel.NotHex
}

// IsStray reports whether src[i] is a '%' that starts no escape.
func IsStray[T kernel.Text](src T, i int) bool {
	return src[i] == '%' && (i+2 >= len(src) || kernel.HexValues[src[i+1]]|kernel.HexValues[src[i+2]] >= kernel.NotHex)
}

// Append appends the upper-case escape of c.
func Append(dst []byte, c byte) []byte {
	return append(dst, '%', kernel.UpperDigits[c>>4], kernel.UpperDigits[c&15])
}

// ByteAt returns the byte at src[i], raw or escaped, and the offset after it.
func ByteAt[T kernel.Text](src T, i int) (c byte, next int) {
	// This spells out At, since a call would keep it from being inlined.
	if c = src[i]; c == '%' && i+2 < len(src) {
		if value := kernel.HexValues[src[i+1]]<<4 | kernel.HexValues[src[i+2]]; value < kernel.NotHex {
			return byte(value), i + Len
		}
	}
	return c, i + 1
}

// RuneAt returns the character at src[i], whose bytes may be raw or escaped in any
// mix, and the offset after it. Where they are not valid UTF-8, it returns
// U+FFFD, the offset after the first byte, and false.
func RuneAt[T kernel.Text](src T, i int) (r rune, next int, ok bool) {
	lead, afterLead := ByteAt(src, i)
	if lead < utf8.RuneSelf {
		return rune(lead), afterLead, true
	}
	char, next := [utf8.UTFMax]byte{lead}, afterLead
	for n := 1; n < min(bits.LeadingZeros8(^lead), len(char)) && next < len(src); n++ {
		char[n], next = ByteAt(src, next)
	}
	if r, size := utf8.DecodeRune(char[:]); size > 1 {
		return r, next, true
	}
	return utf8.RuneError, afterLead, false
}

// Whole returns the length of src without a last "%" or "%X" that more input
// could make into an escape. Text can be cut there and handled in pieces.
func Whole[T kernel.Text](src T) int { return kernel.WholeEscapes(src) }

// Skip returns the offset in src after its first n decoded bytes.
func Skip[T kernel.Text](src T, n int) (offset int) {
	for range n {
		_, offset = ByteAt(src, offset)
	}
	return offset
}

// StepBack returns the offset in src at which its last n decoded bytes start.
func StepBack[T kernel.Text](src T, n int) int {
	end := len(src)
	for range n {
		if _, isEscape := At(src[:end], max(end-Len, 0)); isEscape {
			end -= Len
		} else {
			end--
		}
	}
	return end
}

var (
	notPercent       = kernel.NewClass(func(c byte) bool { return c != '%' })
	notPercentOrPlus = kernel.NewClass(func(c byte) bool { return c != '%' && c != '+' })
)

// Literals returns the bytes that decode to themselves wherever they stand.
func Literals(plusIsSpace bool) *kernel.Class {
	if plusIsSpace {
		return notPercentOrPlus
	}
	return notPercent
}
