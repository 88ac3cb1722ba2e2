//go:build (amd64 || arm64) && !purego

package kernel

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"unicode/utf8"
)

var decodedOnTrust = NewClass(func(c byte) bool { return isShown(c) || c >= utf8.RuneSelf })

// putChecked decodes a window as if all text outside ASCII were printable, and
// then checks that it is. If not, or at a stray '%', it reads nothing. dst must
// be 68 bytes longer than src.
func putChecked[T Text](dst []byte, src T, plain *Class) (written, read int) {
	if active == Portable {
		return 0, 0
	}
	written, read = decodeOnly(dst, String(src), decodedOnTrust, 0)
	start := Span(dst[:written], plain)
	if start == written {
		return written, read
	}
	// The window can end inside a character, which is left for the next.
	valid := ValidUTF8(dst[start:written])
	if cut := written - start - valid; cut < utf8.UTFMax && isAllShown(dst[start:], valid, plain) {
		return written - cut, StepBack(src[:read], cut)
	}
	return 0, 0
}

// isAllShown reports whether nothing in text[:n], which is valid UTF-8, has to be escaped.
func isAllShown(text []byte, n int, plain *Class) bool {
	if n == 0 {
		return true
	}
	sure := sureInLine
	if plain == plainInLines {
		sure = sureInLines
	}
	var doubts [window / 64]uint64
	words := (n + 63) / 64
	mark(&doubts[0], String(text[:64*words]), sure())
	doubts[words-1] &= math.MaxUint64 >> (64*words - n)

	set := printables()
	for i, doubt := range doubts[:words] {
		block := (*[64 + utf8.UTFMax]byte)(text[64*i:])
		for ; doubt != 0; doubt &= doubt - 1 {
			// All bytes of a character but the last choose a word of the set, and the last a bit.
			var word uint64
			switch at := bits.TrailingZeros64(doubt) & 63; {
			case block[at]>>4 == 0xE:
				word = set[int(block[at]&0x0F)<<6|int(block[at+1]&0x3F)] >> (block[at+2] & 0x3F)
			case block[at]>>5 == 0b110:
				word = set[block[at]&0x1F] >> (block[at+1] & 0x3F)
			case block[at] == 0xF0: // planes 1 to 3
				word = set[int(block[at+1]&0x3F)<<6|int(block[at+2]&0x3F)] >> (block[at+3] & 0x3F)
			}
			if word&1 == 0 {
				return false
			}
		}
	}
	return true
}

// The bytes that start no character that has to be escaped.
var (
	sureInLine  = sync.OnceValue(func() *Class { return sureBytes(plainInLine) })
	sureInLines = sync.OnceValue(func() *Class { return sureBytes(plainInLines) })
)

func sureBytes(plain *Class) *Class {
	return NewClass(func(c byte) bool {
		return plain.Has(c) || c == '%' || !utf8.RuneStart(c) || printables().hasAllLedBy(c)
	})
}

// hasAllLedBy reports whether lead starts characters of two or three bytes in UTF-8, all in s.
func (s *runeSet) hasAllLedBy(lead byte) bool {
	var words []uint64
	switch i := int(lead); {
	case 0xC2 <= lead && lead < 0xE0:
		words = s[i&0x1F:][:1]
	case 0xE0 <= lead && lead < 0xF0:
		words = s[i&0x0F*64:][:64]
	}
	return len(words) > 0 && slices.Min(words) == math.MaxUint64
}
