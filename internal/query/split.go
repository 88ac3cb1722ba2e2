// Package query finds the pairs of a query or a form body, and the parts of a
// nested key. Everything in the project that splits a query does it here.
package query

import (
	"iter"
	"math/bits"

	"github.com/percent/percent/internal/kernel"
)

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

// A Splitter splits queries at a set of separators. The empty text between two
// separators is no pair.
type Splitter struct{ finder *kernel.Finder }

// The sets of a Splitter's finder.
const (
	separatorSet = iota
	equalsSet
	percentSet
)

var (
	// Ampersand splits at '&' alone.
	Ampersand = newSplitter("&")

	// Semicolon splits at '&' and ';', as old CGI programs do.
	Semicolon = newSplitter("&;")
)

// At returns a splitter for which each of the given ASCII characters is a separator.
func At(separators string) Splitter {
	switch separators {
	case "&":
		return Ampersand
	case "&;", ";&":
		return Semicolon
	}
	return newSplitter(separators)
}

func newSplitter(separators string) Splitter {
	return Splitter{kernel.NewFinder(separators, "=", "%")}
}

// Pairs yields the pairs of query in order. It allocates nothing.
func (s Splitter) Pairs(query string) iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		var batch [12]Pair
		for start := 0; start < len(query); {
			n := s.Split(batch[:], query, start)
			for _, pair := range batch[:n] {
				if !yield(pair) {
					return
				}
			}
			if n < len(batch) {
				return
			}
			start = batch[n-1].End
		}
	}
}

// Split fills dst with the pairs from query[start] on, and returns how many there
// are. If dst is full, more may follow the last one's End.
func (s Splitter) Split(dst []Pair, query string, start int) int {
	return s.split(dst, query, start, 0)
}

// SplitDecoded is like [Splitter.Split] from the start, but it tells where each
// pair will lie once the whole query is decoded. That lets one pass of the decoder
// serve all pairs, while an escaped separator stays data. Each '%' must start an escape.
func (s Splitter) SplitDecoded(dst []Pair, query string) int {
	return s.split(dst, query, 0, ^uint64(0))
}

// split takes two bytes off the offsets for each '%' that shrinking masks.
func (s Splitter) split(dst []Pair, query string, read int, shrinking uint64) (n int) {
	const unknown = -1
	var masks [8]kernel.Masks
	start, keyEnd := read, unknown
	base := read // the offset of the block's first byte, in the result's terms
	for read < len(query) && n < len(dst) {
		size := kernel.Find(masks[:], query[read:], s.finder)
		read += size
		for i := 0; size > 0; i, size = i+1, size-kernel.MaskLen {
			block := &masks[i&7]
			separators, equals, percents := block[separatorSet], block[equalsSet], block[percentSet]&shrinking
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
			base += min(size, kernel.MaskLen) - 2*bits.OnesCount64(percents)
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
