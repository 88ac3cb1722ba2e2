package kernel

import "math/bits"

// A Pair is where one parameter lies in a query. Its key ends at its first '='.
type Pair struct{ Start, KeyEnd, End int }

// HasValue reports whether the pair has a '='.
func (p Pair) HasValue() bool { return p.KeyEnd < p.End }

// ValueStart returns where the value starts, which is End if there is none.
func (p Pair) ValueStart() int { return min(p.KeyEnd+len("="), p.End) }

// Key returns the pair's key in the query that was split.
func (p Pair) Key(query string) string { return query[p.Start:p.KeyEnd] }

// Value returns the pair's value in the query that was split.
func (p Pair) Value(query string) string { return query[p.ValueStart():p.End] }

// The sets of a finder of pairs.
const (
	separatorSet = iota
	equalsSet
	percentSet
)

// NewPairFinder returns what [Split] needs to split at each of some ASCII characters.
// With decoded, Split tells where each pair will lie once the whole query is decoded.
// Those offsets mean nothing unless each '%' starts an escape.
func NewPairFinder(separators string, decoded bool) *Finder {
	if decoded {
		return NewFinder(separators, "=", "%")
	}
	return NewFinder(separators, "=", "")
}

// Split fills dst with the pairs from query[start] on, and returns how many there are. If dst
// is full, more may follow the last one's End. The empty text between two separators is no pair.
func Split(dst []Pair, query string, start int, f *Finder) int { return split(dst, query, start, f) }

// splitMasks walks the masks that [Find] makes.
func splitMasks(dst []Pair, query string, read int, f *Finder) (n int) {
	const unknown = -1
	var masks [8]Masks
	start, keyEnd := read, unknown
	base := read // the offset of the block's first byte, in the result's terms
	for read < len(query) && n < len(dst) {
		size := Find(masks[:], query[read:], f)
		read += size
		for i := 0; size > 0; i, size = i+1, size-MaskLen {
			block := &masks[i&7]
			separators, equals, percents := block[separatorSet], block[equalsSet], block[percentSet]
			for ; separators != 0; separators &= separators - 1 {
				if keyEnd == unknown {
					keyEnd = base + offsetOfFirst(equals|separators, percents)
				}
				end := base + offsetOfFirst(separators, percents)
				if end > start {
					dst[n] = Pair{start, keyEnd, end}
					if n++; n == len(dst) {
						return n
					}
				}
				start, keyEnd = end+1, unknown
				equals &= separators ^ -separators // keeps the bits above the separator
			}
			if keyEnd == unknown && equals != 0 {
				keyEnd = base + offsetOfFirst(equals, percents)
			}
			base += min(size, MaskLen) - 2*bits.OnesCount64(percents)
		}
	}
	if base > start && n < len(dst) {
		if keyEnd == unknown {
			keyEnd = base
		}
		dst[n] = Pair{start, keyEnd, base}
		n++
	}
	return n
}

// offsetOfFirst returns the offset of mask's first bit, less two for each of percents before it.
func offsetOfFirst(mask, percents uint64) int {
	return bits.TrailingZeros64(mask) - 2*bits.OnesCount64(percents&(mask-1)&^mask)
}
