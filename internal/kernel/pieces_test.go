package kernel

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// checkPieces makes each text with place, which can put it against a guard page.
func checkPieces(t *testing.T, rng *rand.Rand, dst []byte, place func(text string) string) {
	t.Helper()
	share := []float64{0, 0.5, 0.9, 1}[rng.IntN(4)]
	r := newRules(func(c byte) bool { return c < utf8.RuneSelf && rng.Float64() < share }, rng.IntN(2) == 0, rng.IntN(2) == 0)
	pieces := make([]Piece, rng.IntN(1+rng.IntN(MaxPieces+1)))
	for i := range pieces {
		n := rng.IntN([]int{5, 40, 140, 140, maxPieceLen + 99}[rng.IntN(5)])
		pieces[i] = Piece{Text: randomText(rng, n), Lead: "\x00&=\xFF"[rng.IntN(4)], Raw: rng.IntN(3) == 0}
	}
	if len(pieces) > 0 {
		p := &pieces[rng.IntN(len(pieces))]
		p.Text = place(p.Text)
	}
	written, done, unusual := EncodePieces(dst, pieces, r.encoder)

	var want []byte
	for i, p := range pieces[:done] {
		if p.Lead != 0 {
			want = append(want, p.Lead)
		}
		if p.Raw {
			want = append(want, p.Text...)
			continue
		}
		want = append(want, r.encode(p.Text)...)
		if strings.ContainsFunc(p.Text, func(r rune) bool { return r >= utf8.RuneSelf }) && unusual>>i&1 == 0 {
			t.Fatalf("piece %d, %q, is not among the unusual ones, %b", i, p.Text, unusual)
		}
	}
	if string(dst[:written]) != string(want) || unusual>>done != 0 {
		t.Fatalf("%+v gave %q and %b, want %q", pieces[:done], dst[:written], unusual, want)
	}
	if done < len(pieces) {
		if n := len(pieces[done].Text); n <= maxPieceLen && written+3*n+pieceSlack <= len(dst) {
			t.Fatalf("it stopped at a piece of %d bytes, with room for %d", n, len(dst)-written)
		}
	}
}

func TestEncodePieces(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(8, 8))
		checkPieces(t, rng, nil, strings.Clone)
		for i := range 2000 {
			checkPieces(t, rng, make([]byte, 10*i), strings.Clone)
		}
	})
}
