package table

import (
	"slices"

	"github.com/percent/percent/internal/kernel"
)

// marks holds, for each 64 bytes of a block, where the bytes of three sets are.
type marks []kernel.Masks

func (m *marks) reset(text []byte, finder *kernel.Finder) {
	n := len(text)/kernel.MaskLen + 2 // a window may start in the last word
	*m = slices.Grow((*m)[:0], n)[:n]
	clear((*m)[n-2:])
	for at, rest := 0, kernel.String(text); at < len(rest); {
		at += kernel.Find((*m)[at/kernel.MaskLen:], rest[at:], finder)
	}
}

// window returns the three masks for the 64 bytes from at on.
func (m marks) window(at int) (a, b, c uint64) {
	pair := m[at>>6:][:2]
	low, high := uint(at)&63, ^uint(at)&63
	return pair[0][0]>>low | pair[1][0]<<1<<high,
		pair[0][1]>>low | pair[1][1]<<1<<high,
		pair[0][2]>>low | pair[1][2]<<1<<high
}

// newFinder returns what marks the layout's blocks.
func (l *Layout) newFinder() *kernel.Finder {
	if l.options.Format == JSONL {
		stops := []byte(`"\`)
		for c := range byte(' ') {
			stops = append(stops, c)
		}
		return kernel.NewFinder(string(stops), "", "")
	}
	quote := ""
	if l.quotes {
		quote = `"`
	}
	return kernel.NewFinder(quote, string(l.separator), string(l.lineEnd))
}
