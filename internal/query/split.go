// Package query finds the pairs of a query or a form body, and the parts of a
// nested key. Everything in the project that splits a query does it here.
package query

import (
	"iter"

	"github.com/percent/percent/internal/kernel"
)

// A Pair is where one parameter lies in a query.
type Pair = kernel.Pair

// A Splitter splits queries at a set of separators. The empty text between two
// separators is no pair.
type Splitter struct{ raw, decoded *kernel.Finder }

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
	return Splitter{kernel.NewPairFinder(separators, false), kernel.NewPairFinder(separators, true)}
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
	return kernel.Split(dst, query, start, s.raw)
}

// SplitDecoded is like [Splitter.Split] from the start, but it tells where each
// pair will lie once the whole query is decoded. That lets one pass of the decoder
// serve all pairs, while an escaped separator stays data. Each '%' must start an escape.
func (s Splitter) SplitDecoded(dst []Pair, query string) int {
	return kernel.Split(dst, query, 0, s.decoded)
}
