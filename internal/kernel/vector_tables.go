//go:build (amd64 || arm64) && !purego

package kernel

// The tables that the AVX2 and NEON kernels share. Both shuffles write zero for
// an index with the high bit set.
const shuffleZero = 0x80

// Only assembly reads this, which linters cannot see.
var _ = &utf8Faults

// expandShuffles turns eight bytes into their encoding. It is indexed by the
// mask of those to escape, and applies to a vector that holds each byte, or its
// first digit, and then the eight second digits. A zero stands for each '%'.
var expandShuffles [256][32]byte

func fillExpandShuffles() {
	for mask := range expandShuffles {
		row := expandShuffles[mask][:0]
		for i := range byte(8) {
			if mask>>i&1 != 0 {
				row = append(row, shuffleZero, i, 8+i)
			} else {
				row = append(row, i)
			}
		}
	}
}

// utf8Faults is the method of Keiser and Lemire, "Validating UTF-8 In Less Than
// One Instruction Per Byte". Each bit is one way for two adjacent bytes to be
// wrong. The three rows say which ways remain possible given the first byte's
// high nibble, its low nibble, and the second byte's high nibble.
var utf8Faults = func() (table [3][16]byte) {
	nibbles := func(from, to int) uint16 { return uint16(1<<(to+1) - 1<<from) }
	all, ascii, following, lead := nibbles(0, 15), nibbles(0, 7), nibbles(8, 11), nibbles(12, 15)
	for bit, fault := range [8][3]uint16{
		{lead, all, ascii | lead},                  // cut short
		{ascii, all, following},                    // no lead byte
		{1 << 0xC, nibbles(0, 1), following},       // overlong in two bytes
		{1 << 0xE, 1 << 0, nibbles(8, 9)},          // overlong in three
		{1 << 0xE, 1 << 0xD, nibbles(10, 11)},      // surrogate
		{1 << 0xF, nibbles(4, 15), nibbles(9, 11)}, // past U+10FFFF
		{1 << 0xF, 1<<0 | nibbles(5, 15), 1 << 8},  // overlong in four, or past U+10FFFF
		{following, all, following},                // wrong unless a third or fourth byte
	} {
		for row, set := range fault {
			for nibble := range 16 {
				table[row][nibble] |= byte(set>>nibble&1) << bit
			}
		}
	}
	return table
}()
