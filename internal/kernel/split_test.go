package kernel

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func slowPairs(query string, start int, separators string) (pairs []Pair) {
	for start < len(query) {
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

// fillWithQuery draws from a few pieces, so that some queries are dense with pairs and others have long ones.
func fillWithQuery(rng *rand.Rand, text []byte) string {
	pieces := []string{"&", "a&", ";", "=", "a", "key", "%26", "%3D", "%25", "\x00", "é", ",", strings.Repeat("x", 61), strings.Repeat("%41", 50)}
	rng.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	pieces = pieces[:1+rng.IntN(len(pieces))]
	for rest := text; len(rest) > 0; {
		piece := pieces[rng.IntN(len(pieces))]
		if len(piece) > len(rest) {
			piece = "z"
		}
		rest = rest[copy(rest, piece):]
	}
	return String(text)
}

func checkSplit(t *testing.T, rng *rand.Rand, query string) {
	t.Helper()
	separators := []string{"&", "&", "&;", ",=", "\x00", ""}[rng.IntN(6)]
	start, decoded := 0, rng.IntN(2) == 0
	if !decoded {
		start = rng.IntN(1 + len(query)/2)
	}
	want := slowPairs(query, start, separators)
	if read, escapes := 0, 0; decoded {
		for i := range want {
			for _, offset := range []*int{&want[i].Start, &want[i].KeyEnd, &want[i].End} {
				escapes, read = escapes+strings.Count(query[read:*offset], "%"), *offset
				*offset -= 2 * escapes
			}
		}
	}
	room, canary := len(want)+2, Pair{-1, -2, -3}
	if rng.IntN(3) == 0 {
		room = rng.IntN(room)
	}
	got := slices.Repeat([]Pair{canary}, room+9)
	n := Split(got[:room], query, start, NewPairFinder(separators, decoded))
	want = want[:min(room, len(want))]
	if n != len(want) || !slices.Equal(got[:n], want) || slices.ContainsFunc(got[n:], func(p Pair) bool { return p != canary }) {
		t.Fatalf("Split(%.300q) at %q from %d, decoded %v: %d of %v, want %v", query, separators, start, decoded, n, got, want)
	}
}

func TestSplit(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		for i := range 6000 {
			checkSplit(t, rng, fillWithQuery(rng, make([]byte, i%700)))
		}
		for i := range 30 {
			checkSplit(t, rng, fillWithQuery(rng, make([]byte, 128<<10-15+i)))
		}
	})
}
