package uri

import (
	"iter"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dots"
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
		for start <= len(p) {
			end := start + indexOrEnd(string(p[start:]), '/')
			if !yield(Span{start, end}) {
				return
			}
			start = end + 1
		}
	}
}

func hasDots(path string) bool { return dots.Has(path, dots.RFC3986) }
