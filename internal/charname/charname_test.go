package charname

import (
	"testing"
	"unicode"
)

func TestCommonNames(t *testing.T) {
	for _, r := range "aéЖ€東あ한\u200B\u00A0\uFEFF\uFE0F\U000E0041🚀" {
		if common(r) == "" {
			t.Errorf("%U has no name", r)
		}
	}
	for r := range rune(unicode.MaxRune + 1) {
		if got := common(r); got != "" && got != Of(r) {
			t.Fatalf("%U is %q, want %q", r, got, Of(r))
		}
	}
}
