package uri_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/uri"
)

func mustTarget(t *testing.T, s string) uri.Target {
	t.Helper()
	target, err := uri.ParseTarget(s)
	if err != nil || target.String() != s {
		t.Fatalf("ParseTarget(%q) = %q, %v", s, target, err)
	}
	return target
}

func TestParseTarget(t *testing.T) {
	for _, c := range []struct {
		text  string
		form  uri.TargetForm
		path  uri.Path
		query uri.Query
	}{
		{"/", uri.OriginForm, "/", ""},
		{"//x/notes/a", uri.OriginForm, "//x/notes/a", ""},
		{"/a[1]|{b}^50%é\xff?ids[]=%&?", uri.OriginForm, "/a[1]|{b}^50%é\xff", "ids[]=%&?"},
		{"/a:80", uri.OriginForm, "/a:80", ""},
		{"http://h:80//a|b?q", uri.AbsoluteForm, "//a|b", "q"},
		{"HTTP://[::1]:80", uri.AbsoluteForm, "", ""},
		{"http://h?q", uri.AbsoluteForm, "", "q"},
		{"urn:isbn:1", uri.AbsoluteForm, "isbn:1", ""},
		{"example.com:443", uri.AuthorityForm, "", ""},
		{"192.0.2.1:443", uri.AuthorityForm, "", ""},
		{"[::1]:443", uri.AuthorityForm, "", ""},
		{"*", uri.AsteriskForm, "", ""},
	} {
		if got := mustTarget(t, c.text); got.Form() != c.form || got.Path() != c.path || got.Query() != c.query {
			t.Errorf("%q has the form %d, the path %q and the query %q", c.text, got.Form(), got.Path(), got.Query())
		}
	}
	for text, want := range map[string]uri.Error{
		"":            {uri.PartPath, 0, uri.ErrTarget},
		"a/b":         {uri.PartPath, 0, uri.ErrTarget},
		"?q":          {uri.PartPath, 0, uri.ErrTarget},
		"*/a":         {uri.PartPath, 0, uri.ErrTarget},
		"/a#b":        {uri.PartPath, 2, uri.ErrCharacter},
		"/a b":        {uri.PartPath, 2, uri.ErrCharacter},
		"/a\x7f":      {uri.PartPath, 2, uri.ErrCharacter},
		"/?a\r\n":     {uri.PartQuery, 3, uri.ErrCharacter},
		"/?a#":        {uri.PartQuery, 3, uri.ErrCharacter},
		"http://h#f":  {uri.PartPath, 8, uri.ErrCharacter},
		"http:///a":   {uri.PartHost, 7, uri.ErrNoHost},
		"http:a":      {uri.PartHost, 5, uri.ErrNoHost},
		"http://h:x/": {uri.PartPort, 9, uri.ErrPort},
		"a b:80":      {uri.PartHost, 1, uri.ErrCharacter},
	} {
		_, err := uri.ParseTarget(text)
		wantError(t, text, err, want)
	}
}

func TestCutPrefix(t *testing.T) {
	for _, c := range []struct{ target, prefix, want string }{
		{"/api/a%2Fb|c?x=%", "/api", "/a%2Fb|c?x=%"},
		{"/%61pi/v1/", "api/v1/", "/"},
		{"/api?q", "/api/", "/?q"},
		{"/api//a", "/api", "//a"},
		{"/caf%C3%A9/a+b/c", "/café/a+b", "/c"},
		{"http://h/api/a?q", "/api", "/a?q"},
		{"http://h?q", "/", "/?q"},
		{"/a", "", "/a"},
		{"/apis", "/api", ""},
		{"/api%2Fa", "/api", ""},
		{"/api%2Fa", "/api/a", ""},
		{"/%2561pi", "/api", ""},
		{"//api/a", "/api", ""},
		{"/api", "/api/v1", ""},
		{"x:api/a", "/api", ""},
		{"*", "", ""},
		{"h:80", "", ""},
	} {
		target := mustTarget(t, c.target)
		want := target
		if c.want != "" {
			want = mustTarget(t, c.want)
		}
		if got, ok := target.CutPrefix(c.prefix); got != want || ok != (c.want != "") {
			t.Errorf("%q less %q is %q, %v; want %q", c.target, c.prefix, got, ok, c.want)
		}
	}
}

func TestTargetCheck(t *testing.T) {
	for _, sound := range []string{
		"/", "/a/", "*", "h:80", "http://h", "/a[1]|{b}^", "/100%25", "/100%2525", "/5%25de", "/a%2520b", "/café/caf%C3%A9", "/.well-known/...",
		"/a../..a/a;..", "/a?x=/../%2F%00%\\", "/" + strings.Repeat("%E6%9D%B1", 500),
	} {
		if err := mustTarget(t, sound).Check(); err != nil {
			t.Errorf("%q: %v", sound, err)
		}
	}
	for _, c := range []struct {
		text   string
		offset int
		err    error
		lifts  uri.Leeway
	}{
		{"/a/../b", 3, uri.ErrDotSegment, uri.AllowDotSegment},
		{"/.?q", 1, uri.ErrDotSegment, uri.AllowDotSegment},
		{"/a/%2e%2E", 3, uri.ErrDotSegment, uri.AllowDotSegment},
		{"/a/..;x/b", 3, uri.ErrDotSegment, uri.AllowDotSegment},
		{"/a/.%2e%3Bx/b", 3, uri.ErrDotSegment, uri.AllowDotSegment},
		{"x:../a", 2, uri.ErrDotSegment, uri.AllowDotSegment},
		{"/a%2F..%2Fb", 2, uri.ErrEscapedSlash, uri.AllowEscapedSlash | uri.AllowDotSegment},
		{"http://h/a%2fb", 10, uri.ErrEscapedSlash, uri.AllowEscapedSlash},
		{`/a\b`, 2, uri.ErrBackslash, uri.AllowBackslash},
		{"/a%5cb", 2, uri.ErrBackslash, uri.AllowBackslash},
		{"/a%00", 2, uri.ErrNUL, uri.AllowNUL},
		{"//a", 1, uri.ErrEmptySegment, uri.AllowEmptySegment},
		{"/a//", 3, uri.ErrEmptySegment, uri.AllowEmptySegment},
		{"/50%", 3, percent.ErrEscape, uri.AllowStrayPercent},
		{"/caf%E9", 4, percent.ErrUTF8, uri.AllowInvalidUTF8},
		{"/\xc0\xae", 1, percent.ErrUTF8, uri.AllowInvalidUTF8},
		{"/%252e%252e/a", 1, uri.ErrSecondLayer, uri.AllowSecondLayer},
		{"/.%25%32%65", 1, uri.ErrSecondLayer, uri.AllowDotSegment},
		{"/a%25252Fb", 2, uri.ErrSecondLayer, uri.AllowEscapedSlash},
		{"/a%25c0%25af", 2, uri.ErrSecondLayer, uri.AllowSecondLayer},
	} {
		target := mustTarget(t, c.text)
		wantError(t, c.text, target.Check(), uri.Error{Part: uri.PartPath, Offset: c.offset, Err: c.err})
		if err := target.CheckAllowing(c.lifts); err != nil {
			t.Errorf("%q with its rule lifted: %v", c.text, err)
		}
		if c.err != uri.ErrSecondLayer && target.CheckAllowing(^c.lifts) == nil { //nolint:errorlint // a table's own value
			t.Errorf("%q passes when the other rules are lifted", c.text)
		}
	}
	if err := mustTarget(t, "/a%2F..%2Fb").CheckAllowing(uri.AllowEscapedSlash); !errors.Is(err, uri.ErrDotSegment) {
		t.Errorf("dots between escaped slashes gave %v", err)
	}
}

var (
	hazard   = regexp.MustCompile(`(?s)[/\\\x00]|^\.\.?(;.*)?$`)
	overlong = regexp.MustCompile(`%C[01]%[89AB]|%E0%[89]|%F0%8`)
)

// slowIsAmbiguous is Check's rules, as far as the given number of layers.
func slowIsAmbiguous(path uri.Path, layers int) bool {
	segments := slices.Collect(path.Segments())
	for i, segment := range segments {
		data, err := percent.Decode(segment, percent.Strict)
		if err != nil || !utf8.ValidString(data) || data == "" && i < len(segments)-1 {
			return true
		}
		for range layers {
			if hazard.MatchString(data) || overlong.MatchString(string(percent.Encode(data, percent.All))) {
				return true
			}
			if data == decode(data) {
				break
			}
			data = decode(data)
		}
	}
	return false
}

func checkTargetLaws(t *testing.T, s string) {
	target, err := uri.ParseTarget(s)
	forbidden := strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r == 0x7F || r == '#' })
	if err == nil && forbidden || err != nil && !forbidden && strings.HasPrefix(s, "/") {
		t.Fatalf("ParseTarget(%q): %v", s, err)
	}
	if err != nil {
		_ = asError(t, s, err)
		return
	}
	if path, query, _ := strings.Cut(s, "?"); target.String() != s || s[0] == '/' && (string(target.Path()) != path || string(target.Query()) != query) {
		t.Fatalf("%q has the path %q and the query %q", s, target.Path(), target.Query())
	}
	if err = target.Check(); err == nil && slowIsAmbiguous(target.Path(), 2) || err != nil && !slowIsAmbiguous(target.Path(), len(s)) {
		t.Fatalf("Check of %q: %v", s, err)
	} else if err != nil {
		_ = asError(t, s, err)
	}
	if err := target.CheckAllowing(^uri.Leeway(0)); err != nil {
		t.Fatalf("%q with no rules: %v", s, err)
	}
	if first := decodedSegments(target.Path()); len(first) > 1 && s[0] == '/' && first[0] != "" && !strings.Contains(first[0], "/") {
		if rest, ok := target.CutPrefix(first[0]); !ok || rest != mustTarget(t, s[1+strings.Index(s[1:], "/"):]) {
			t.Fatalf("%q less its first segment is %q, %v", s, rest, ok)
		}
	}
}

func TestLawsOfTargets(t *testing.T) {
	r := rand.New(rand.NewPCG(9112, 1))
	near := strings.Fields(`/ / / a . . ; % %25 %25 25 2e 2F 5c 00 c0 ae %32 %65 %2e %2F %3b %C3 %A9 é \ ?`)
	for range rounds {
		checkTargetLaws(t, randomText(r))
		s := "/"
		for range r.IntN(7) {
			s += near[r.IntN(len(near))]
		}
		checkTargetLaws(t, s)
	}
}

func FuzzTarget(f *testing.F) {
	for _, s := range []string{"/a/%252e%2e;x/é?q", "http://u@[::1]:80/a%2Fb", "h:443", "*", "/%25c0%25af"} {
		f.Add(s)
	}
	f.Fuzz(checkTargetLaws)
}

func TestCheckFindsAFaultAnywhereInALongPath(t *testing.T) {
	for hazard := range strings.FieldsSeq("%2e%2E ..;x a%2Fb a%5Cb a%00 50% caf%E9 %D0 %BA %252e%252e .") {
		var want *uri.Error
		if !errors.As(mustTarget(t, "/"+hazard).Check(), &want) {
			t.Fatalf("%q passes", hazard)
		}
		for n := range 300 {
			before := "/" + strings.Repeat("x", 1+n%10) + strings.Repeat("/%D0%BA%41", n/5)
			var got *uri.Error
			err := mustTarget(t, before+"/"+hazard+strings.Repeat("/%D0%BA", n%70)).Check()
			if !errors.As(err, &got) || !errors.Is(got.Err, want.Err) || got.Offset != len(before)+want.Offset {
				t.Fatalf("%q after %q: %v, want %v", hazard, before, err, want)
			}
		}
	}
}
