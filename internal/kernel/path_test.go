package kernel

import (
	"math/rand/v2"
	"strings"
	"testing"
)

var pathForTests = NewClass(func(c byte) bool { return c != '?' && c < 0x80 })

func checkSpanPath(t *testing.T, src string) {
	t.Helper()
	want := len(src)
	for stop, into := range map[string]int{"?": 0, "\xFF": 0, "/.": 1, "/%": 1} {
		if i := strings.Index(src, stop); i >= 0 {
			want = min(want, i+into)
		}
	}
	if got := SpanPath(src, pathForTests); got != want {
		t.Fatalf("SpanPath(%.300q) = %d, want %d", src, got, want)
	}
}

// fillWithPath writes a path that has about one stop.
func fillWithPath(rng *rand.Rand, text []byte) string {
	for i := range text {
		if text[i] = "/a-.%\x00"[rng.IntN(6)]; i > 0 && text[i-1] == '/' && rng.IntN(len(text)) > 10 {
			text[i] = '-'
		} else if rng.IntN(2*len(text)) == 0 {
			text[i] = "?\xFF"[i%2]
		}
	}
	return String(text)
}

func TestSpanPath(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(7, 7))
		for i := range 6000 {
			checkSpanPath(t, fillWithPath(rng, make([]byte, i%200)))
		}
		for _, border := range []int{16, 32, 64, 128, 64 << 10, 128 << 10} {
			for n := border - 4; n < border+2; n++ {
				checkSpanPath(t, strings.Repeat("a", n))
				checkSpanPath(t, strings.Repeat("a", n)+"/.a")
			}
		}
	})
}
