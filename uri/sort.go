package uri

import (
	"cmp"
	"slices"
	"strings"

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

	var few [16]sortKey
	keys := few[:0]
	if most := strings.Count(old, "&") + 1; most > len(few) {
		keys = make([]sortKey, 0, most)
	}
	for pair := range pairs.Pairs(old) {
		keys = append(keys, sortKey{keyPrefix(old[:pair.KeyEnd], pair.Start, plus), pair})
	}
	slices.SortFunc(keys, func(a, b sortKey) int {
		if a.prefix != b.prefix {
			return cmp.Compare(a.prefix, b.prefix)
		}
		if byte(a.prefix) <= prefixLen || a.Key(old) == b.Key(old) {
			return a.Start - b.Start
		}
		for i, j := a.Start, b.Start; i < a.KeyEnd || j < b.KeyEnd; {
			var x, y int
			x, i = keyByte(old[:a.KeyEnd], i, plus)
			if y, j = keyByte(old[:b.KeyEnd], j, plus); x != y {
				return x - y
			}
		}
		return a.Start - b.Start
	})

	text, copied := text[:0], 0
	for pair := range pairs.Pairs(old) {
		text = append(append(text, old[copied:pair.Start]...), old[keys[0].Start:keys[0].End]...)
		keys, copied = keys[1:], pair.End
	}
}

// A sortKey settles most comparisons without a look at the query. Its prefix is the
// first decoded bytes of a key and then the key's length, or prefixLen+1 if that is longer.
type sortKey struct {
	prefix uint64
	query.Pair
}

const prefixLen = 7

func keyPrefix(q string, i int, plus Plus) (prefix uint64) {
	n := 0
	for ; n < prefixLen && i < len(q); n++ {
		var c int
		c, i = keyByte(q, i, plus)
		prefix |= uint64(c) << (8 * (prefixLen - n))
	}
	return prefix | uint64(n+min(len(q)-i, 1))
}

// keyByte returns the decoded byte at q[i] and the offset after it, or -1 at the end.
func keyByte(q string, i int, plus Plus) (c, next int) {
	switch {
	case i == len(q):
		return -1, i
	case q[i] == '+' && plus != PlusLiteral:
		return ' ', i + 1
	}
	decoded, next := escape.ByteAt(q, i)
	return int(decoded), next
}
