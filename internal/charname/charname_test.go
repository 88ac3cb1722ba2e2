package charname

import (
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/runenames"
)

// A name never changes, so the two tables may differ only in what one's Unicode version lacks.
func TestNamesAreUnicodes(t *testing.T) {
	agreed := 0
	for r := range rune(unicode.MaxRune + 1) {
		switch got, want := Of(r), strings.Trim(runenames.Name(r), "<>"); {
		case got == "" || want == "":
		case got != want:
			t.Fatalf("%U is %q, want %q", r, got, want)
		default:
			agreed++
		}
	}
	if agreed < 288_767 { // in Unicode 15
		t.Errorf("only %d code points have a name", agreed)
	}
}
