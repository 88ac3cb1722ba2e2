package escape

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent/internal/kernel"
)

var decodedOnTrust = kernel.NewClass(func(c byte) bool { return isShown(c) || c >= utf8.RuneSelf })

// putChecked decodes a window as if all text outside ASCII were printable, and
// then checks that it is. If not, or at a stray '%', it reads nothing. dst must
// be 68 bytes longer than src.
func putChecked[T kernel.Text](dst []byte, src T, plain *kernel.Class) (written, read int) {
	if kernel.Active() == kernel.Portable {
		return 0, 0
	}
	written, read = kernel.DecodeOnly(dst, src, decodedOnTrust, 0)
	start := kernel.Span(dst[:written], plain)
	if start == written {
		return written, read
	}
	// The window can end inside a character, which is left for the next.
	valid := kernel.ValidUTF8(dst[start:written])
	if cut := written - start - valid; cut < utf8.UTFMax && isAllShown(dst[start:], valid, plain) {
		return written - cut, StepBack(src[:read], cut)
	}
	return 0, 0
}

// isAllShown reports whether nothing in text[:n], which is valid UTF-8, has to be escaped.
func isAllShown(text []byte, n int, plain *kernel.Class) bool {
	if n == 0 {
		return true
	}
	sure := sureInLine
	if plain == plainInLines {
		sure = sureInLines
	}
	var doubts [window / 64]uint64
	words := (n + 63) / 64
	kernel.Mark(doubts[:words], text[:n], sure())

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
	sureInLine  = sync.OnceValue(func() *kernel.Class { return sureBytes(plainInLine) })
	sureInLines = sync.OnceValue(func() *kernel.Class { return sureBytes(plainInLines) })
)

func sureBytes(plain *kernel.Class) *kernel.Class {
	return kernel.NewClass(func(c byte) bool {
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
