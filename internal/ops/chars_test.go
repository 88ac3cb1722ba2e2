package ops

import (
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/render"
)

func TestCharClasses(t *testing.T) {
	members := map[string]string{}
	for r := ' '; r <= '~'; r++ {
		members[charClass(r)] += string(r)
	}
	// RFC 3986 section 2.2.
	for class, want := range map[string]string{"gen-delim": "#/:?@[]", "sub-delim": "!$&'()*+,;=", "other": " \"%<>\\^`{|}"} {
		if members[class] != want {
			t.Errorf("%s: got %q, want %q", class, members[class], want)
		}
	}
}

func reportChars(set *percent.Set, text string) (charsReport, error) {
	return (&charTable{encode: encodeWith(set)}).report([]byte(text))
}

func TestCharsThatShareASlotKeepTheirRows(t *testing.T) {
	report, _ := reportChars(percent.Component, "a\u0461a\xfe\xff")
	for i, want := range []string{"a", "%D1%A1", "a", "%FE", "%FF"} {
		if got := report.Characters[i].Encoded; got != want {
			t.Errorf("row %d has %s, want %s", i, got, want)
		}
	}
}

func TestCharRows(t *testing.T) {
	report, err := reportChars(percent.Component, "~\x1f\xff\u200b\ufffd")
	if err != nil || report.Input != (textSize{9, 5}) || report.Output != (textSize{25, 25}) {
		t.Fatalf("got %+v, %v", report, err)
	}
	for i, want := range []charRow{
		{"~", "U+007E", "TILDE", "7E", "~", true, "unreserved"},
		{"", "U+001F", "US", "1F", "%1F", false, "control"},
		{"", "", "", "FF", "%FF", false, "invalid"},
		{"", "U+200B", "ZERO WIDTH SPACE", "E2 80 8B", "%E2%80%8B", false, "non-ascii"},
		{"\ufffd", "U+FFFD", "REPLACEMENT CHARACTER", "EF BF BD", "%EF%BF%BD", false, "non-ascii"},
	} {
		if got := *report.Characters[i]; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestCharsStopsItsRowsButCountsAll(t *testing.T) {
	report, _ := reportChars(percent.Component, strings.Repeat("é", maxCharRows+7))
	if len(report.Characters) != maxCharRows || report.Omitted != 7 || report.Growth != 200 {
		t.Errorf("%d rows, %d omitted, growth %v", len(report.Characters), report.Omitted, report.Growth)
	}
}

func TestCharsIsInertOnATerminal(t *testing.T) {
	report, _ := reportChars(percent.Minimal, "\x1b\u009b\u202e\xff")
	if text := string(report.Render(nil, render.Style{})); strings.ContainsAny(text, "\x1b\u009b\u202e\ufffd") || strings.Count(text, "(kept)") != 4 {
		t.Errorf("got %q", text)
	}
}
