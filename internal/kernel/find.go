package kernel

import "unicode/utf8"

// MaskLen is how many bytes of text one [Masks] describes.
const MaskLen = 64

// Masks has a word for each set of a [Finder]. Bit i of a word tells whether
// byte i of a block is in that set.
type Masks [3]uint64

// A Finder holds three sets of ASCII bytes, which [Find] looks for in one pass.
type Finder struct {
	rows  [3][16]byte // vector tiers: bit c>>4 of rows[set][c&15]
	lanes [256]uint32 // portable: bit 8*set of lanes[c]
}

// NewFinder returns a finder of the bytes of three strings. Bytes outside ASCII are left out.
func NewFinder(first, second, third string) *Finder {
	f := new(Finder)
	for set, members := range [...]string{first, second, third} {
		for _, c := range []byte(members) {
			if c < utf8.RuneSelf {
				f.rows[set][c&15] |= 1 << (c >> 4)
				f.lanes[c] |= 1 << (8 * set)
			}
		}
	}
	return f
}

// Find fills dst with the masks of each [MaskLen] bytes of src, and returns how
// many bytes it has read: all of src, unless dst is full first or src is longer
// than 64 KiB. The bits past the end of src are zero.
func Find(dst []Masks, src string, f *Finder) (read int) {
	if read = min(len(src), MaskLen*len(dst), 64<<10); read > 0 {
		find(dst, src[:read], f)
	}
	return read
}

func findPortable(dst []Masks, src string, f *Finder) {
	for i := 0; len(src) > 0; i++ {
		block := src[:min(len(src), MaskLen)]
		src = src[len(block):]

		// The block is read backwards, so each step shifts the later bytes' bits up.
		var rest uint32
		for ; len(block)%8 != 0; block = block[:len(block)-1] {
			rest = 2*rest + f.lanes[block[len(block)-1]]
		}
		first, second, third := uint64(byte(rest)), uint64(byte(rest>>8)), uint64(rest>>16)
		for ; len(block) >= 8; block = block[:len(block)-8] {
			b, l := block[len(block)-8:], &f.lanes
			low := l[b[0]] + 2*l[b[1]] + 4*(l[b[2]]+2*l[b[3]])
			high := l[b[4]] + 2*l[b[5]] + 4*(l[b[6]]+2*l[b[7]])
			eight := low + 16*high
			first, second, third = first<<8|uint64(byte(eight)), second<<8|uint64(byte(eight>>8)), third<<8|uint64(eight>>16)
		}
		dst[i] = Masks{first, second, third}
	}
}
