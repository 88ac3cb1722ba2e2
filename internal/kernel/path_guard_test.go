//go:build linux || darwin

package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestSpanPathReadsOnlyItsInput(t *testing.T) {
	page := guardedPage(t)
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(8, 8))
		for n := range 301 {
			checkSpanPath(t, fillWithPath(rng, page[:n]))
			checkSpanPath(t, fillWithPath(rng, page[len(page)-n:]))
		}
	})
}
