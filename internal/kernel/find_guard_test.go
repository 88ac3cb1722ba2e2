//go:build linux || darwin

package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestFindAndSplitReadOnlyTheirInput(t *testing.T) {
	page := guardedPage(t)
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(6, 6))
		for n := range 301 {
			checkFind(t, rng, fillWithAnyBytes(rng, page[:n]), 5)
			checkFind(t, rng, fillWithAnyBytes(rng, page[len(page)-n:]), 5)
			checkSplit(t, rng, fillWithQuery(rng, page[:n]))
			checkSplit(t, rng, fillWithQuery(rng, page[len(page)-n:]))
		}
	})
}
