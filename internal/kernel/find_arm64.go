//go:build !purego

package kernel

func find(dst []Masks, src string, f *Finder) {
	if active == Portable {
		findPortable(dst, src, f)
		return
	}
	blocks, rest := len(src)/MaskLen, len(src)%MaskLen
	if blocks > 0 {
		findNEON(&dst[0], src[:blocks*MaskLen], f)
	}
	if rest > 0 {
		var padded [MaskLen]byte
		copy(padded[:], src[blocks*MaskLen:])
		last := &dst[blocks]
		findNEON(last, String(padded[:]), f)
		for set := range last {
			last[set] &= 1<<rest - 1
		}
	}
}

// findNEON takes one or more whole blocks.
//
//go:noescape
func findNEON(dst *Masks, src string, f *Finder)
