//go:build !purego

package kernel

// A splitting is what one run of the assembly hands to the next. The assembly sees dst
// as one list of marks, which are a start, a key's end and an end in turn.
type splitting struct {
	marks          int // how many have been written
	base           int // the offset of the next byte, in the result's terms
	afterSeparator uint64
	inKey          uint64
}

const marksPerPair = 3

func split(dst []Pair, query string, start int, f *Finder) int {
	if active == Portable {
		return splitMasks(dst, query, start, f)
	}
	state := splitting{base: start, afterSeparator: 1, inKey: 0}
	for ; start < len(query) && state.marks < marksPerPair*len(dst); start += maxRun {
		markPairs(dst, run(query, start), f, &state)
	}
	n, ofLast := uint(state.marks)/marksPerPair, uint(state.marks)%marksPerPair
	if ofLast == 0 {
		return int(n)
	}
	last := &dst[n]
	if last.End = state.base; ofLast == 1 {
		last.KeyEnd = state.base
	}
	return int(n + 1)
}

// markPairs jumps to the active tier's code. src is not empty, and dst is not full.
//
//go:noescape
func markPairs(dst []Pair, src string, f *Finder, state *splitting)
