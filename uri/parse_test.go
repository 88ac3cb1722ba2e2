package uri_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/uri"
)

func mustParse(tb testing.TB, s string) uri.URI {
	tb.Helper()
	u, err := uri.Parse(s)
	if err != nil {
		tb.Fatalf("Parse(%q): %v", s, err)
	}
	return u
}

func wantError(t *testing.T, input string, err error, want uri.Error) {
	t.Helper()
	if got, ok := errors.AsType[*uri.Error](err); !ok || *got != want || !errors.Is(err, want.Err) {
		t.Errorf("%q: got %v, want %v", input, err, &want)
	}
}

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"":                           `- - - - "" - -`,
		"p?":                         `- - - - "p" "" -`,
		"p#?":                        `- - - - "p" - "?"`,
		"//@:":                       `- "" "" "" "" - -`,
		"file:///etc":                `"file" - "" - "/etc" - -`,
		"urn:a:b":                    `"urn" - - - "a:b" - -`,
		"https://u:p@[::1]:8/a?b#c":  `"https" "u:p" "[::1]" "8" "/a" "b" "c"`,
		"ftp://a@b@c d:e:f/g h#i#j":  `"ftp" "a@b" "c d" "e:f" "/g h" - "i#j"`,
		"no scheme://h":              `- - - - "no scheme://h" - -`,
		"http://[::1/p":              `"http" - "[::1" - "/p" - -`,
		"localhost:8080/p?to=a@b.cd": `"localhost" - - - "8080/p" "to=a@b.cd" -`,
	} {
		var parts []string
		for p := uri.PartScheme; p <= uri.PartFragment; p++ {
			if part, ok := uri.Split(text).Text(p); ok {
				parts = append(parts, fmt.Sprintf("%q", part))
			} else {
				parts = append(parts, "-")
			}
		}
		if got := strings.Join(parts, " "); got != want {
			t.Errorf("Split(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestCheckSaysWhere(t *testing.T) {
	for _, c := range []struct {
		text   string
		rules  uri.Rules
		part   uri.Part
		offset int
		err    error
	}{
		{"ht_tp://h", 0, uri.PartScheme, 2, uri.ErrScheme},
		{"1:b", 0, uri.PartScheme, 0, uri.ErrScheme},
		{"/p", uri.NeedScheme, uri.PartScheme, 0, uri.ErrRelative},
		{"x://a@b@h", 0, uri.PartUserinfo, 5, uri.ErrCharacter},
		{"x://a b", 0, uri.PartHost, 5, uri.ErrCharacter},
		{"x://[::g]", 0, uri.PartHost, 7, uri.ErrIPLiteral},
		{"x://[::1", 0, uri.PartHost, 8, uri.ErrIPLiteral},
		{"x://[::1]a", 0, uri.PartHost, 9, uri.ErrIPLiteral},
		{"x://[v1.]", 0, uri.PartHost, 8, uri.ErrIPLiteral},
		{"x://[fe80::1%25en0]", 0, uri.PartHost, 12, uri.ErrZone},
		{"x://h:8o/", 0, uri.PartPort, 7, uri.ErrPort},
		{"x://h/50%-off", 0, uri.PartPath, 8, percent.ErrEscape},
		{"x://h/%A", 0, uri.PartPath, 6, percent.ErrEscape},
		{"x://h/é", 0, uri.PartPath, 6, uri.ErrCharacter},
		{"x://h/é\ue000", uri.AllowIRI, uri.PartPath, 8, uri.ErrCharacter},
		{"x://h/?\ue000\u202e", uri.AllowIRI, uri.PartQuery, 10, uri.ErrCharacter},
		{"x://h/#a#", 0, uri.PartFragment, 8, uri.ErrCharacter},
	} {
		wantError(t, c.text, uri.Check(c.text, c.rules), uri.Error{Part: c.part, Offset: c.offset, Err: c.err})
	}
}

func TestErrorsHoldNoText(t *testing.T) {
	for _, text := range []string{"x://u:hunter2/@h", "x://u:hunter2 @h:x", "http://u:hunter2@[h]", "http://u:hunter2@\u0300h"} {
		_, parseErr := uri.Parse(text)
		_, sanitizeErr := uri.Sanitize(text)
		for _, err := range []error{parseErr, sanitizeErr} {
			if err == nil || strings.Contains(fmt.Sprintf("%v %#v", err, err), "hunter") {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}

func TestPassword(t *testing.T) {
	for text, want := range map[string]string{
		"https://u:secret@h/a@b":      "secret",
		"https://u:se:cr@et@h":        "se:cr@et",
		"https://u:se/cr#et@h":        "se/cr#et",
		"postgres://u:123/secret@h":   "123/secret",
		"postgres://u:se@cr?et@h/db":  "se@cr?et",
		"postgres://u@x:12/et@h/db":   "12/et",
		"https://h:8080/~a@b":         "-",
		"postgres://u@h:5432/db":      "-",
		"ssh://git@h/a:b@c":           "-",
		"x://[::1]/a@b":               "-",
		"mailto:someone:else@example": "-",
	} {
		got := "-"
		if span, ok := uri.Split(text).Password(); ok {
			got = text[span.Start:span.End]
		}
		if got != want {
			t.Errorf("the password of %q is %q, want %q", text, got, want)
		}
	}
}

func TestTextMarshalling(t *testing.T) {
	const config = `{"Home":"HTTP://h/%7e?#"}`
	var got struct{ Home uri.URI }
	if err := json.Unmarshal([]byte(config), &got); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(`{"Home":"a b"}`), &got); !errors.Is(err, uri.ErrCharacter) {
		t.Errorf("an invalid URI gave %v", err)
	}
	if back, err := json.Marshal(got); string(back) != config {
		t.Errorf("got %s, %v", back, err)
	}
}

func TestSegments(t *testing.T) {
	for path, want := range map[uri.Path][]percent.Encoded{
		"":           nil,
		"/":          {""},
		"a":          {"a"},
		"/a/":        {"a", ""},
		"//a%2Fb/..": {"", "a%2Fb", ".."},
	} {
		if got := slices.Collect(path.Segments()); !slices.Equal(got, want) {
			t.Errorf("%q has the segments %q, want %q", path, got, want)
		}
	}
}

func TestParams(t *testing.T) {
	const query = uri.Query("b=1;c=2&&flag&e=&b==")
	want := []uri.Param{{"b", "1;c=2", true, 0}, {"flag", "", false, 9}, {"e", "", true, 14}, {"b", "=", true, 17}}
	if got := slices.Collect(query.Params()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	want = append([]uri.Param{{"b", "1", true, 0}, {"c", "2", true, 4}}, want[1:]...)
	if got := slices.Collect(query.ParamsSep("&;")); !slices.Equal(got, want) {
		t.Errorf("with semicolons got %v, want %v", got, want)
	}
}

func TestLookup(t *testing.T) {
	const query = uri.Query("a+b=plus&a%20b=space&a%2Bb=escaped&%2541=once&5%=stray")
	for _, c := range []struct {
		key  string
		plus uri.Plus
		want percent.Encoded
	}{
		{"a+b", uri.PlusLiteral, "plus"},
		{"a b", uri.PlusLiteral, "space"},
		{"a+b", uri.PlusSpace, "escaped"},
		{"a b", uri.PlusSpace, "plus"},
		{"a+b", uri.PlusEither, "plus"},
		{"a b", uri.PlusEither, "plus"},
		{"%41", uri.PlusLiteral, "once"},
		{"5%", uri.PlusLiteral, "stray"},
		{"A", uri.PlusLiteral, ""},
		{"a", uri.PlusLiteral, ""},
	} {
		if got, found := query.Lookup(c.key, c.plus); got.Value != c.want || found != (c.want != "") {
			t.Errorf("Lookup(%q, %d) = %v, %v; want %q", c.key, c.plus, got, found, c.want)
		}
	}
}
