package uri

import (
	"cmp"
	"slices"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
)

// sortInPlace sorts the parameters of a query by decoded key. The separators stay
// in their order, so the length does not change.
func sortInPlace(text []byte, separators string, plus Plus) {
	var scratch [2 * scratchLen]byte
	old := kernel.String(append(scratch[:0], text...))
	pairs := query.At(separators)

	// An offset for each parameter keeps the memory within a few times the query's size.
	var few [32]int
	starts := few[:0]
	if len(old) > len(scratch) {
		count := 0
		for range pairs.Pairs(old) {
			count++
		}
		starts = make([]int, 0, count)
	}
	for pair := range pairs.Pairs(old) {
		starts = append(starts, pair.Start)
	}
	slices.SortFunc(starts, func(a, b int) int {
		for i, j := a, b; ; {
			var x, y int
			x, i = keyByte(old, i, separators, plus)
			y, j = keyByte(old, j, separators, plus)
			if x != y || x < 0 {
				return cmp.Or(x-y, a-b)
			}
		}
	})

	text, copied := text[:0], 0
	for pair := range pairs.Pairs(old) {
		end := starts[0]
		for end < len(old) && !isSeparator(old[end], separators) {
			end++
		}
		text = append(append(text, old[copied:pair.Start]...), old[starts[0]:end]...)
		starts, copied = starts[1:], pair.End
	}
}

// keyByte returns the decoded byte at q[i] and the offset after it, or -1 where a key ends.
func keyByte(q string, i int, separators string, plus Plus) (c, next int) {
	switch {
	case i == len(q) || q[i] == '=' || isSeparator(q[i], separators):
		return -1, i
	case q[i] == '+' && plus != PlusLiteral:
		return ' ', i + 1
	}
	decoded, next := escape.ByteAt(q, i)
	return int(decoded), next
}
