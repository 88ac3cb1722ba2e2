package uri

import (
	"iter"
	"math/bits"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/kernel"
)

// A Path is an encoded path. It can be split but not decoded, since decoding a
// whole path would turn "%2F" into a separator.
type Path string

// String returns the path as it was written.
func (p Path) String() string { return string(p) }

// Segments yields the segments in order, empty ones and dots too. "/a/b" and
// "a/b" have two, "/a/" has "a" and "", "/" has just "", and "" has none.
func (p Path) Segments() iter.Seq[percent.Encoded] {
	return func(yield func(percent.Encoded) bool) {
		for span := range p.Spans() {
			if !yield(percent.Encoded(p[span.Start:span.End])) {
				return
			}
		}
	}
}

// Spans yields where in p each of its segments lies.
func (p Path) Spans() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		if p == "" {
			return
		}
		start := 0
		if p[0] == '/' {
			start = 1
		}
		var ends [4]uint64
		for from := start; from <= len(p); from += 64 * len(ends) {
			for i, word := range markEnds(ends[:], p[from:]) {
				for ; word != 0; word &= word - 1 {
					end := from + 64*i + bits.TrailingZeros64(word)
					if !yield(Span{start, end}) {
						return
					}
					start = end + 1
				}
			}
		}
	}
}

// markEnds returns words with a bit for each slash of p and for its end, as far as they reach.
func markEnds(words []uint64, p Path) []uint64 {
	if len(p) >= 64*len(words) {
		kernel.Mark(words, p[:64*len(words)], notSlash)
		return words
	}
	last := len(p) / 64
	if words[last] = 0; p != "" {
		kernel.Mark(words[:(len(p)+63)/64], p, notSlash)
	}
	words[last] |= 1 << (len(p) % 64)
	return words[:last+1]
}

var notSlash = kernel.NewClass(func(c byte) bool { return c != '/' })

func hasDots(path string) bool { return dots.Has(path, dots.RFC3986) }
