package render

import (
	"slices"
	"strings"
	"testing"
)

func TestTableAlignsWideCharacters(t *testing.T) {
	got := string(AppendTable(nil, [][]string{{"A", "B"}, {"東京", "x"}, {"e\u0301", ""}}, Style{Color: true}))
	if want := "\x1b[1mA     B\x1b[0m\n東京  x\ne\u0301"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrap(t *testing.T) {
	if got, want := Wrap("a bc 東京 overlong d", 4), []string{"a bc", "東京", "overlong", "d"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProgressBar(t *testing.T) {
	if got, want := ProgressBar("a\x1b", 1, 10), "a%1B  10% [==="+strings.Repeat(" ", 27)+"]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := ProgressBar("a", 11, 10); !strings.Contains(got, "100%") {
		t.Errorf("got %q", got)
	}
}
