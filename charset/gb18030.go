package charset

import "unicode/utf8"

// GBK and gb18030 share their codes of two bytes. x/text has none of those that
// GB18030-2000 gave to private use, nor what later editions put in their place.

// privateRuns says where each run of such codes starts, outside the three areas for
// users' own characters. The code points go up with the codes.
var privateRuns = [...]struct {
	code  uint16
	first rune
}{
	{0xA2AB, 0xE766}, {0xA2E4, 0xE76D}, {0xA2EF, 0xE76E}, {0xA2FD, 0xE770}, {0xA4F4, 0xE772}, {0xA5F7, 0xE77D},
	{0xA6B9, 0xE785}, {0xA6D9, 0xE78D}, {0xA6EC, 0xE794}, {0xA6F3, 0xE796}, {0xA6F6, 0xE797}, {0xA7C2, 0xE7A0},
	{0xA7F2, 0xE7AF}, {0xA896, 0xE7BC}, {0xA8BC, 0xE7C7}, {0xA8C1, 0xE7C9}, {0xA8EA, 0xE7CD}, {0xA958, 0xE7E2},
	{0xA95B, 0xE7E3}, {0xA95D, 0xE7E4}, {0xA997, 0xE7F4}, {0xA9F0, 0xE801}, {0xD7FA, 0xE810}, {0xFE50, 0xE815},
}

// movedIn2022 maps private-use code points to the characters that took over their
// codes. The encoder still writes both with that code (section 10.2.2).
func movedIn2022() map[rune]rune {
	return map[rune]rune{
		0xE78D: 0xFE10, 0xE78E: 0xFE12, 0xE78F: 0xFE11, 0xE790: 0xFE13, 0xE791: 0xFE14, 0xE792: 0xFE15,
		0xE793: 0xFE16, 0xE794: 0xFE17, 0xE795: 0xFE18, 0xE796: 0xFE19, 0xE81E: 0x9FB4, 0xE826: 0x9FB5,
		0xE82B: 0x9FB6, 0xE82C: 0x9FB7, 0xE832: 0x9FB8, 0xE843: 0x9FB9, 0xE854: 0x9FBA, 0xE864: 0x9FBB,
	}
}

// GB18030-2005 had these two trade codes: 'ḿ' has two bytes since, and U+E7C7 four.
const (
	tradedLetter  = 'ḿ'
	tradedPrivate = '\uE7C7'
)

// missingGBCode returns the character of two bytes that x/text refuses, or 0 if the standard does too.
func missingGBCode(lead, trail byte) rune {
	if trail < 0x40 || trail == 0x7F || trail == 0xFF {
		return 0
	}
	switch row := rune(lead); {
	case trail >= 0xA1 && 0xAA <= lead && lead <= 0xAF:
		return 0xE000 + (row-0xAA)*94 + rune(trail-0xA1)
	case trail >= 0xA1 && lead >= 0xF8:
		return 0xE234 + (row-0xF8)*94 + rune(trail-0xA1)
	case trail < 0xA1 && lead <= 0xA7:
		return 0xE4C6 + (row-0xA1)*96 + column(trail)
	}
	var r rune
	for _, run := range privateRuns {
		if run.code <= uint16(lead)<<8|uint16(trail) {
			r = run.first + column(trail) - column(byte(run.code))
		}
	}
	if r == tradedPrivate {
		return tradedLetter
	}
	if moved, ok := movedIn2022()[r]; ok {
		return moved
	}
	return r
}

// column numbers the second bytes of GBK or Shift_JIS, which start at 0x40 and leave out 0x7F.
func column(trail byte) rune {
	if trail > 0x7F {
		trail--
	}
	return rune(trail) - 0x40
}

// fourByteCodes is how many of gb18030's codes of four bytes are for U+0080 to U+FFFF.
const fourByteCodes = 39420

// A fourByteTable holds those codes. Chinese text seldom has one, so it is made on first use.
type fourByteTable struct {
	text  [fourByteCodes]entry // by a code's number
	codes [1 << 16][4]byte     // by character
}

// Codes are numbered in order: a high byte, a digit, a high byte and a digit (section 10.2.1).
func newFourByteTable(p *probe) *fourByteTable {
	t := new(fourByteTable)
	for n := range fourByteCodes {
		code := [4]byte{0x81 + byte(n/12600), '0' + byte(n/1260%10), 0x81 + byte(n/10%126), '0' + byte(n%10)}
		if text, size := p.decode(code[:]); size == len(code) {
			r, _ := utf8.DecodeRune(text)
			if r == tradedLetter {
				r = tradedPrivate
			}
			t.text[n], t.codes[r] = newEntry(utf8.AppendRune(text[:0], r)), code
		}
	}
	return t
}

// fourByteNumber returns the number of the code that src starts with, if a fourByteTable has it.
func fourByteNumber(src []byte) (n int, ok bool) {
	if len(src) < 4 {
		return 0, false
	}
	a, b, c, d := src[0]-0x81, src[1]-'0', src[2]-0x81, src[3]-'0'
	n = int(a)*12600 + int(b)*1260 + int(c)*10 + int(d)
	return n, b < 10 && c < 126 && d < 10 && n < fourByteCodes
}
