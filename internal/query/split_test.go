package query

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestPairsGoesOnFromBatchToBatch(t *testing.T) {
	var keys []string
	for n := range 40 {
		for _, separators := range []string{"&", "&;", ","} {
			query := strings.Join(keys, "=v"+separators)
			var got []string
			for pair := range At(separators).Pairs(query) {
				got = append(got, pair.Key(query))
			}
			if !slices.Equal(got, keys) {
				t.Fatalf("the keys of %q are %q", query, got)
			}
		}
		keys = append(keys, fmt.Sprint("%4", n))
	}
}

func TestPairsAllocatesNothing(t *testing.T) {
	query, keys := strings.Repeat("a=1&", 100), 0
	allocations := testing.AllocsPerRun(1, func() {
		for pair := range Ampersand.Pairs(query) {
			keys += len(pair.Key(query))
		}
	})
	if allocations != 0 || keys != 200 {
		t.Errorf("%v allocations for %d keys", allocations, keys)
	}
}
