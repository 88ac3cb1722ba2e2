package escape

import (
	"strings"
	"testing"
	"unicode"
)

func TestPrintableAgreesWithUnicode(t *testing.T) {
	for r := rune(-1); r <= unicode.MaxRune+1; r++ {
		want := r >= 0 && unicode.IsPrint(r) &&
			!unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) &&
			!strings.ContainsRune("\u2800\uFFFC\U00013441\U00013442\U00016FE4\U0001D159", r)
		if got := Printable(r); got != want {
			t.Fatalf("Printable(%U) = %v, want %v", r, got, want)
		}
	}
}

func TestPrintable(t *testing.T) {
	for _, r := range " ~é\u0301я駅€😀\uFFFD\U00020BB7" {
		if !Printable(r) {
			t.Errorf("%U is not printable", r)
		}
	}
	for _, r := range "\x00\t\n\x7F\u0085\u00A0\u00AD\u034F\u061C\u115F\u200B\u200D\u2028\u202E\u2066\u2800\u3000\u3164\uE000\uFE0F\uFEFF\U000E0041\U000E0100" {
		if Printable(r) {
			t.Errorf("%U is printable", r)
		}
	}
}
