package glob

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzGlob(f *testing.F) {
	long := strings.Repeat("ab", 70)
	globs := []string{"", "*", "utm_*", "*_id", "a*b*c", "?", "*??", "ids[]", `\*`, `a\`, `\\?`, "é*", long + "*c", long + "?", "*" + long}
	texts := []string{"", "*", "utm_", "utm_a/b", "x_id_id", "abcbc", "abcb", "é", "日本", "ids[]", `a\`, `\é`, long, long + "c", "é" + long}
	for _, glob := range globs {
		for _, text := range texts {
			f.Add(glob, text)
		}
	}
	token := regexp.MustCompile(`(?s)\\?.`)
	f.Fuzz(func(t *testing.T, glob, text string) {
		// The other patterns share its word, or push it into the next.
		set, err := Compile([]string{strings.Repeat("\xff", 58), glob, "\xfe*"}, false)
		if err != nil {
			return
		}
		got := set.Match(text)
		if !utf8.ValidString(glob) || !utf8.ValidString(text) {
			return // regexp takes each invalid byte for U+FFFD
		}
		pattern := token.ReplaceAllStringFunc(glob, func(s string) string {
			switch s {
			case "*":
				return ".*"
			case "?":
				return "."
			case `\`:
				return `\\`
			}
			return regexp.QuoteMeta(strings.TrimPrefix(s, `\`))
		})
		if want := regexp.MustCompile(`(?s)\A` + pattern + `\z`).MatchString(text); got != want {
			t.Errorf("%q on %q: got %v", glob, text, got)
		}
	})
}

func TestCaseAndBytes(t *testing.T) {
	set, _ := Compile([]string{"Utm_*", "É", "\xff?"}, true)
	for text, want := range map[string]bool{"uTM_x": true, "é": true, "\xff\xfe": true, "\xfe\xff": false, "\uFFFDa": false, "utm": false} {
		if set.Match(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestLimit(t *testing.T) {
	if _, err := Compile([]string{strings.Repeat("*a", maxStates/2)}, false); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v", err)
	}
}
