package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Keys of few letters have the same digest so often that each way of comparing them is put to work.
func TestIndexAgreesWithASearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for i := range 3000 {
		randomKey := func() string {
			key := slices.Repeat([]byte("a"), max(i%30-rng.IntN(3), 0))
			if len(key) > 0 {
				key[rng.IntN(len(key))] += byte(rng.IntN(3))
			}
			return string(key)
		}
		var text []byte
		var pairs []Pair
		var want [][2]string
		for n := range rng.IntN(40) {
			key, value := randomKey(), ""
			p := Pair{Start: len(text), KeyEnd: len(text) + len(key)}
			if text = append(text, key...); n%5 > 0 {
				value = string(rune('A' + n))
				text = append(text, "="+value...)
			}
			p.End = len(text)
			pairs, want = append(pairs, p), append(want, [2]string{key, value})
		}
		index := NewIndex(text, pairs)

		var got [][2]string
		for key, value := range index.All() {
			got = append(got, [2]string{key, value})
		}
		if !slices.Equal(got, want) || index.Len() != len(want) {
			t.Fatalf("the index has %d pairs, %q, want %q", index.Len(), got, want)
		}
		for range 20 {
			key := randomKey()
			at := slices.IndexFunc(want, func(pair [2]string) bool { return pair[0] == key })
			if value, found := index.Lookup(key); found != (at >= 0) || found && value != want[at][1] {
				t.Fatalf("Lookup(%q) in %q = %q, %v", key, want, value, found)
			}
		}
	}
}

func TestNewIndexRefusesAPairOutsideItsText(t *testing.T) {
	for _, p := range []Pair{{-1, 0, 1}, {1, 0, 1}, {0, 2, 1}, {0, 1, 4}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%v was taken", p)
				}
			}()
			NewIndex([]byte("a=b"), []Pair{p})
		}()
	}
}
