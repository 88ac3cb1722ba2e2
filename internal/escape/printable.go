package escape

import (
	"sync"
	"unicode"
	"unicode/utf8"
)

// Printable reports whether r is safe to show to a person: the ASCII space, or
// a letter, mark, number, punctuation mark or symbol that leaves ink.
//
// That rules out controls (tab and newline too), bidi and other format
// characters, every other kind of space, what Unicode calls default ignorable,
// and private or unassigned code points. It accepts U+FFFD, so a caller checks
// for invalid UTF-8 itself.
func Printable(r rune) bool {
	if r < utf8.RuneSelf {
		return ' ' <= r && r <= '~'
	}
	return printables().has(r)
}

// blanks are the letters, marks and symbols that are drawn as nothing although
// Unicode does not call them ignorable.
var blanks = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x2800, Hi: 0x2800, Stride: 1}, // braille pattern blank
		{Lo: 0xFFFC, Hi: 0xFFFC, Stride: 1}, // object replacement character
	},
	R32: []unicode.Range32{
		{Lo: 0x13441, Hi: 0x13442, Stride: 1}, // hieroglyph full and half blank
		{Lo: 0x16FE4, Hi: 0x16FE4, Stride: 1}, // Khitan small script filler
		{Lo: 0x1D159, Hi: 0x1D159, Stride: 1}, // musical null notehead
	},
}

// A runeSet has a bit for each code point of planes 0 to 3. The higher planes
// hold only tags, variation selectors and private use.
type runeSet [4 << 16 / 64]uint64

var printables = sync.OnceValue(func() *runeSet {
	s := new(runeSet)
	s.assign(true, unicode.PrintRanges...)
	s.assign(false, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector, blanks)
	return s
})

func (s *runeSet) has(r rune) bool {
	word := uint32(r) / 64
	return word < uint32(len(s)) && s[word]>>(uint32(r)%64)&1 != 0
}

func (s *runeSet) assign(member bool, tables ...*unicode.RangeTable) {
	assignRange := func(lo, hi, stride uint32) {
		for r := lo; r <= hi && r/64 < uint32(len(s)); r += stride {
			if member {
				s[r/64] |= 1 << (r % 64)
			} else {
				s[r/64] &^= 1 << (r % 64)
			}
		}
	}
	for _, table := range tables {
		for _, r := range table.R16 {
			assignRange(uint32(r.Lo), uint32(r.Hi), uint32(r.Stride))
		}
		for _, r := range table.R32 {
			assignRange(r.Lo, r.Hi, r.Stride)
		}
	}
}
