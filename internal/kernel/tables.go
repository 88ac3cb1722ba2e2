package kernel

import "math/bits"

// A Class is a set of bytes, laid out once for each way of looking a byte up.
// In each layout a set bit marks a byte that is outside the class.
type Class struct {
	nibbles [2][16]byte // AVX2: bit c>>4&7 of nibbles[c>>7][c&15]
	bitmap  [32]byte    // AVX-512 and NEON: bit c&7 of bitmap[c>>3]
	outside [256]uint8  // portable
}

// NewClass returns the class of the bytes for which holds is true.
func NewClass(holds func(c byte) bool) *Class {
	class := new(Class)
	for i := range 256 {
		if c := byte(i); !holds(c) {
			class.nibbles[c>>7][c&15] |= 1 << (c >> 4 & 7)
			class.bitmap[c>>3] |= 1 << (c & 7)
			class.outside[c] = 1
		}
	}
	return class
}

// Has reports whether c is in the class.
func (class *Class) Has(c byte) bool { return class.outside[c] == 0 }

// An Encoder holds the tables with which [Encode] writes each byte.
type Encoder struct {
	// plusFrom is the byte that is written as '+', four times over for a
	// broadcast load. Making it '+' itself turns the rule off without a branch.
	plusFrom [4]byte
	digits   [16]byte
	single   Class       // the bytes that take one byte of output
	entries  [256]uint32 // portable: up to three bytes of output, then their number
	repairs  bool        // a '%' that starts an escape is copied
	loose    bool
}

// NewEncoder returns an encoder that escapes the bytes outside kept. With
// spaceAsPlus it writes a space as '+' instead.
func NewEncoder(kept *Class, spaceAsPlus, lowerHex bool) *Encoder {
	e := &Encoder{plusFrom: [4]byte{'+', '+', '+', '+'}, single: *kept}
	copy(e.digits[:], UpperDigits)
	if lowerHex {
		copy(e.digits[:], lowerDigits)
	}
	for c := range uint32(256) {
		if kept.Has(byte(c)) {
			e.entries[c] = c | 1<<24
		} else {
			e.entries[c] = '%' | uint32(e.digits[c>>4])<<8 | uint32(e.digits[c&15])<<16 | 3<<24
		}
	}
	if spaceAsPlus {
		e.plusFrom = [4]byte{' ', ' ', ' ', ' '}
		e.single = *NewClass(func(c byte) bool { return c == ' ' || kept.Has(c) })
		e.entries[' '] = '+' | 1<<24
	}
	return e
}

// NewRepairer returns an encoder that also copies each valid escape. kept must
// hold the hex digits, and not '%'. Its input may be cut only between escapes.
func NewRepairer(kept *Class, spaceAsPlus, lowerHex bool) *Encoder {
	e := NewEncoder(kept, spaceAsPlus, lowerHex)
	e.repairs = true
	return e
}

// Loosely returns an encoder that may overwrite all of dst, as [Loose] lets a decoder.
func (e Encoder) Loosely() Encoder {
	e.loose = true
	return e
}

// EncodedLen returns the number of bytes that [Encode] writes for all of src. A
// repairer may write fewer.
func EncodedLen[T Text](src T, e *Encoder) int { return len(src) + 2*Count(src, &e.single) }

// Flags say how [Decode] reads its input.
type Flags uint8

// The flags. The assembly tests these bits.
const (
	Plus    Flags = 1 << iota // '+' is a space
	Lenient                   // a '%' that starts no escape is copied
	Upper                     // the escapes that [DecodeOnly] copies get upper-case digits
	Loose                     // all of dst may be overwritten, which spares AVX2 a copy
)

// compactShuffles moves to the front those of eight bytes that a mask keeps:
// of a vector's low half in the first 256 rows, and of its high half in the next.
// A row is loaded as part of 16 bytes, so one more row follows.
var compactShuffles [2*256 + 1][8]byte

func fillCompactShuffles() {
	table := &compactShuffles
	for mask := range 256 {
		n := 0
		for i := range byte(8) {
			if mask>>i&1 != 0 {
				table[mask][n], table[256+mask][n] = i, 8+i
				n++
			}
		}
	}
}

// bitCounts stands in for a population count, which not every CPU has in its general registers.
var bitCounts = func() (table [256]byte) {
	for i := range table {
		table[i] = byte(bits.OnesCount(uint(i)))
	}
	return table
}()
