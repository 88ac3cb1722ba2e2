package escape

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/percent/percent/internal/kernel"
)

// A checker holds what it takes to make text readable on vectors.
type checker struct {
	printable *runeSet
	decoded   *kernel.Class // the bytes whose escapes are decoded, on trust

	// The bytes that start no character that has to be escaped.
	sureInLine, sureInLines *kernel.Class

	scripts [16]atomic.Pointer[script] // by the low half of the lead byte; made on first use
}

var theChecker = sync.OnceValue(func() *checker {
	c := &checker{printable: printables(), decoded: kernel.NewClass(func(b byte) bool { return IsShown(b) || b >= utf8.RuneSelf })}
	c.sureInLine = kernel.NewClass(func(b byte) bool {
		return isPlain(b) || b == '%' || !utf8.RuneStart(b) || c.printable.hasAllLedBy(b)
	})
	c.sureInLines = kernel.NewClass(func(b byte) bool { return c.sureInLine.Has(b) || b == '\n' })
	return c
})

// PutPrintable decodes the escapes of a class as if all text outside ASCII were printable, and then checks
// that it is. If not, it reads nothing. src is at most a window, and shorter than dst by a character.
func PutPrintable(dst []byte, src string, decoded *kernel.Class) (written, read int) {
	return putChecked(theChecker(), dst, src, decoded, false)
}

func putChecked[T kernel.Text](c *checker, dst []byte, src T, decoded *kernel.Class, lines bool) (written, read int) {
	written, read = kernel.DecodeOnly(dst, src, decoded, kernel.Loose)
	valid := kernel.ValidUTF8(dst[:written])
	// The window can end inside a character, which is left for the next.
	if cut := written - valid; cut < utf8.UTFMax && valid > 0 && c.showsAll(dst[:valid], lines) {
		return valid, StepBack(src[:read], cut)
	}
	return 0, 0
}

// showsAll reports whether nothing in text has to be escaped. text is valid UTF-8,
// from one byte to a window long, and has spare capacity for a character.
func (c *checker) showsAll(text []byte, lines bool) bool {
	sure := c.sureInLine
	if lines {
		sure = c.sureInLines
	}
	var marks [window / 64]uint64
	doubts := marks[:(len(text)+63)/64]
	kernel.Mark(doubts, text, sure)
	// A sample from the middle tells whether the doubts are many, and which script they are in.
	if middle := len(doubts) / 2; middle > 1 && bits.OnesCount64(doubts[middle-1]) >= 8 && kernel.HasVectors() {
		if lead := text[64*(middle-1)+bits.TrailingZeros64(doubts[middle-1])]; lead>>4 == 0xE {
			c.script(lead).vouch(doubts, text)
		}
	}

	set, text := c.printable, text[:len(text)+utf8.UTFMax]
	for i, doubt := range doubts {
		for ; doubt != 0; doubt &= doubt - 1 {
			// All bytes of a character but the last choose a word of the set, and the last a bit.
			at := 64*i + bits.TrailingZeros64(doubt)
			var word uint64
			switch char := binary.LittleEndian.Uint32(text[at : at+utf8.UTFMax]); {
			case char&0xF0 == 0xE0:
				word = set[char&0x0F<<6|char>>8&0x3F] >> (char >> 16 & 0x3F)
			case char&0xE0 == 0xC0:
				word = set[char&0x1F] >> (char >> 8 & 0x3F)
			case char&0xFF == 0xF0: // planes 1 to 3
				word = set[char>>8&0x3F<<6|char>>16&0x3F] >> (char >> 24 & 0x3F)
			}
			if word&1 == 0 {
				return false
			}
		}
	}
	return true
}

func (c *checker) script(lead byte) *script {
	made := &c.scripts[lead&0x0F]
	if made.Load() == nil {
		made.Store(newScript(c.printable, lead))
	}
	return made.Load()
}

// AllShown reports whether text, which is valid UTF-8, holds only printable characters
// and tabs, or with lines also line feeds. It must have spare capacity for a character.
func AllShown(text []byte, lines bool) bool {
	for c := theChecker(); len(text) > 0; {
		n := min(len(text), window)
		if !c.showsAll(text[:n], lines) {
			return false
		}
		text = text[n:]
	}
	return true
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
