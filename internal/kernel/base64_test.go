package kernel

import (
	"bytes"
	"encoding/base64"
	"math/rand/v2"
	"strings"
	"testing"
)

// checkBase64 encodes src, and decodes it too, into buffers that are just long enough.
func checkBase64(t *testing.T, buffer func(n int) []byte, src []byte) {
	t.Helper()
	want := base64.StdEncoding.EncodeToString(src)
	if got := AppendBase64(buffer(len(want))[:0], src); string(got) != want {
		t.Fatalf("AppendBase64(%q) = %q, want %q", src, got, want)
	}
	data, err := base64.RawStdEncoding.DecodeString(string(src))
	got, ok := AppendFromBase64(buffer(base64.RawStdEncoding.DecodedLen(len(src)))[:0], src)
	if ok != (err == nil) || ok && !bytes.Equal(got, data) {
		t.Fatalf("AppendFromBase64(%q) = %q, %v; want %q, %v", src, got, ok, data, err)
	}
}

func fillWithBase64(rng *rand.Rand, text []byte) []byte {
	copy(text, base64.StdEncoding.EncodeToString([]byte(fillWithAnyBytes(rng, text))))
	return text
}

func TestBase64(t *testing.T) {
	buffer := func(n int) []byte { return make([]byte, n) }
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(64, 64))
		for offset := range 72 {
			for c := range 256 {
				text := []byte(strings.Repeat("az09", 18))
				text[offset] = byte(c)
				checkBase64(t, buffer, text)
			}
		}
		for _, n := range []int{0, 1000, 64<<10 - 1, 64 << 10, 200_003} {
			checkBase64(t, buffer, []byte(fillWithAnyBytes(rng, buffer(n))))
			checkBase64(t, buffer, fillWithBase64(rng, buffer(n)))
		}
	})
}
