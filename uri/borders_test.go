package uri_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent/uri"
)

// TestLongTexts runs the laws on both sides of the sizes at which a function changes its buffer.
func TestLongTexts(t *testing.T) {
	for _, n := range []int{200, 230, 240, 250, 256, 700} {
		filler := strings.Repeat("a", n)
		for _, text := range []string{
			"http://h/" + filler + "/%7e", "http://h/" + filler + "/../%2e/b", "HTTP://H:80?" + filler,
			"http://h/?" + filler + "%2f é#" + filler + "#", "x:/" + strings.Repeat("%", n),
		} {
			checkTextLaws(t, text, "../"+filler+"/./b")
			checkDataLaws(t, text, filler, "é"+filler)
		}
	}
}

// TestIRICharacters tries both sides of each border of RFC 3987's ranges, in each part.
func TestIRICharacters(t *testing.T) {
	for _, border := range []rune{
		0xA0, 0xC0, 0x2000, 0x200E, 0x2010, 0x202A, 0x202F, 0x3000, 0xD800, 0xE000, 0xF900, 0xFDD0, 0xFDF0, 0xFFF0,
		0x10000, 0x1FFFE, 0xE0000, 0xE1000, 0xEFFFE, 0xF0000, 0xFFFFE, 0x100000, 0x10FFFE,
	} {
		for _, r := range []rune{border - 1, border} {
			for _, before := range []string{"x://", "/", "/é", "?", "?é", "#", "#é"} {
				checkValidators(t, before+string(r))
			}
		}
	}
}

func TestNormalizeLowersEachLetter(t *testing.T) {
	for c := byte('A'); c <= 'Z'; c++ {
		for _, n := range []int{1, 9} { // by the byte, and by the word
			text := "X://" + strings.Repeat(string(c), n) + "/"
			if got := mustParse(t, text).Normalize(uri.BySyntax); got.String() != strings.ToLower(text) {
				t.Errorf("%q became %q", text, got)
			}
		}
	}
}

func TestSegmentsAcrossBorders(t *testing.T) {
	rng := rand.New(rand.NewPCG(33, 256))
	for n := range 700 {
		path, spread := make([]byte, n), 2+rng.IntN(200)
		for i := range path {
			path[i] = "/a"[min(rng.IntN(spread), 1)]
		}
		var got []string
		for segment := range uri.Path("/" + string(path)).Segments() {
			got = append(got, string(segment))
		}
		if want := strings.Split(string(path), "/"); !slices.Equal(got, want) {
			t.Fatalf("/%s has the segments %q, want %q", path, got, want)
		}
	}
}
