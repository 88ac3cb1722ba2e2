package kernel

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// checkFind compares Find with a search for each byte, for three random sets.
func checkFind(t *testing.T, rng *rand.Rand, src string, room int) {
	t.Helper()
	var sets [3]string
	for i := range sets {
		for range rng.IntN(40) {
			sets[i] += string([]byte{byte(rng.IntN(140))})
		}
	}
	canary := Masks{1, 2, 3}
	got := slices.Repeat([]Masks{canary}, room+1)
	read := Find(got[:room], src, NewFinder(sets[0], sets[1], sets[2]))
	if want := min(len(src), 64*room, 64<<10); read != want {
		t.Fatalf("read %d of %d bytes with room for %d masks, want %d", read, len(src), room, want)
	}
	want := slices.Repeat([]Masks{canary}, room+1)
	clear(want[:(read+63)/64])
	for i := range read {
		for set, members := range sets {
			if src[i] < 0x80 && strings.IndexByte(members, src[i]) >= 0 {
				want[i/64][set] |= 1 << (i % 64)
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("Find(%q) of %q = %x, want %x", src, sets, got, want)
	}
}

func fillWithAnyBytes(rng *rand.Rand, text []byte) string {
	for i := range text {
		text[i] = byte(rng.Uint32())
	}
	return String(text)
}

func TestFind(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(5, 5))
		for i := range 3000 {
			checkFind(t, rng, fillWithAnyBytes(rng, make([]byte, i%300)), rng.IntN(7))
		}
		checkFind(t, rng, fillWithAnyBytes(rng, make([]byte, 70_000)), 2000)
	})
}
