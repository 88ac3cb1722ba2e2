package escape

import (
	"math/bits"

	"github.com/percent/percent/internal/kernel"
)

// A script describes most of the printable characters of three bytes that share a lead
// byte: any whose bytes are in these classes is printable. Text in Devanagari or kana
// has little else, so this lets vectors vouch for nearly all of it.
type script struct{ lead, second, third *kernel.Class }

// newScript takes each second byte under which at most two characters are not
// printable, and each third byte that ends none of those.
func newScript(printable *runeSet, lead byte) *script {
	var seconds, holes uint64
	for second, word := range printable[int(lead&0x0F)*64:][:64] {
		if isOverlong := lead == 0xE0 && second < 0x20; !isOverlong && bits.OnesCount64(^word) <= 2 {
			seconds, holes = seconds|1<<second, holes|^word
		}
	}
	return &script{
		lead:   kernel.NewClass(func(c byte) bool { return c == lead }),
		second: kernel.NewClass(func(c byte) bool { return seconds>>(c&0x3F)&1 != 0 }),
		third:  kernel.NewClass(func(c byte) bool { return holes>>(c&0x3F)&1 == 0 }),
	}
}

// vouch clears the bits in doubts of the characters of text that s describes.
func (s *script) vouch(doubts []uint64, text []byte) {
	var lead, second, third [window/64 + 1]uint64
	kernel.Mark(lead[:len(doubts)], text, s.lead)
	kernel.Mark(second[:len(doubts)], text, s.second)
	kernel.Mark(third[:len(doubts)], text, s.third)
	for i := range doubts {
		doubts[i] &= lead[i] | second[i]>>1 | second[i+1]<<63 | third[i]>>2 | third[i+1]<<62
	}
}
