package query

import (
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/internal/kernel"
)

func slowPairs(query, separators string) (pairs []Pair) {
	for start := 0; start < len(query); {
		piece := query[start:]
		if n := strings.IndexAny(piece, separators); n >= 0 {
			piece = piece[:n]
		}
		if key, _, _ := strings.Cut(piece, "="); piece != "" {
			pairs = append(pairs, Pair{start, start + len(key), start + len(piece)})
		}
		start += len(piece) + 1
	}
	return pairs
}

func randomQuery(rng *rand.Rand) string {
	pieces := []string{"&", "&", ";", "=", "=", "a", "key", "%26", "%3D", "%25", "+", "é", ",", strings.Repeat("x", 61), strings.Repeat("%41", 180)}
	var query strings.Builder
	for range rng.IntN(1 + rng.IntN(120)) {
		query.WriteString(pieces[rng.IntN(len(pieces))])
	}
	return query.String()
}

func TestSplitAgreesWithASlowSplitter(t *testing.T) {
	decode := func(text string) string {
		decoded, err := url.QueryUnescape(text)
		if err != nil {
			t.Fatal(err)
		}
		return decoded
	}
	for _, tier := range kernel.Tiers() {
		t.Cleanup(kernel.Use(tier))
		rng := rand.New(rand.NewPCG(1, 1))
		for i := range 3000 {
			query, separators := randomQuery(rng), []string{"&", "&;", ",=", ""}[i%4]
			splitter, want := At(separators), slowPairs(query, separators)
			if got := slices.Collect(splitter.Pairs(query)); !slices.Equal(got, want) {
				t.Fatalf("%v: Pairs(%q) at %q = %v, want %v", tier, query, separators, got, want)
			}
			got, text := make([]Pair, rng.IntN(len(want)+3)), decode(query)
			if n := splitter.SplitDecoded(got, query); n != min(len(got), len(want)) {
				t.Fatalf("%v: SplitDecoded(%q) found %d of %d pairs, with room for %d", tier, query, n, len(want), len(got))
			}
			for i, raw := range want[:min(len(got), len(want))] {
				if got[i].Key(text) != decode(raw.Key(query)) || got[i].Value(text) != decode(raw.Value(query)) || got[i].HasValue() != raw.HasValue() {
					t.Fatalf("%v: SplitDecoded(%q) put pair %d at %v", tier, query, i, got[i])
				}
			}
		}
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
