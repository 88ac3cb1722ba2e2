package uri_test

import (
	"errors"
	"math/rand/v2"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/uri"
)

var (
	starts = []string{
		"", "", "", "/", "//", "x:", "x:/", "x://", "http://", "HTTPS://", "ws://h", "http://Ex.com/", "ftp://u:p@h:021",
		"http://[::1]", "//[fe80::A%25En1]", "//[v1.A]", "//[", "mailto:", "data:", "data:;base64,", "http://h?", "https://é",
	}
	pieces = strings.Fields(`a b Z 0 8 80 443 - _ ~ . . .. / / / // /. /.. : :: @ ? # & & = + ; , ! ' * [ ] ::1 1.2.3.4 v1.
		% %2 %25 %2e %2E %2f %2F %41 %7e %3a %20 %2B %22 %C3%A9 %c3 %A9 %E2%80%AE %EF%BC%8F %F0%9F%98%80 %FF
		" < { | \ ^ é ß ẞ Ü 。 ／ 😀 xn-- xn--bcher-kva`)
	oddPieces = []string{" ", "\x00", "\n", "\x7f", "\xff", "\xc3", "\u202e", "\u200b", "\ue000", "\ufffd", "\u0085", "\U000e0001"}
)

// rounds is how many texts the laws are tried on.
var rounds = 10_000

func randomData(r *rand.Rand) string {
	var s strings.Builder
	for range r.IntN(9) {
		from := pieces
		if r.IntN(25) == 0 {
			from = oddPieces
		}
		s.WriteString(from[r.IntN(len(from))])
	}
	return s.String()
}

func randomText(r *rand.Rand) string { return starts[r.IntN(len(starts))] + randomData(r) }

func TestLawsOfText(t *testing.T) {
	r := rand.New(rand.NewPCG(3986, 1))
	for range rounds {
		checkTextLaws(t, randomText(r), randomText(r))
	}
}

func FuzzText(f *testing.F) {
	for _, start := range starts {
		f.Add(start+"a/%2e./b c?k=%7e+&é#[", "../"+start)
	}
	f.Fuzz(checkTextLaws)
}

func checkTextLaws(t *testing.T, s, other string) {
	checkValidators(t, s)
	u, err := uri.Sanitize(s)
	var appendErr error
	text := appended(t, func(dst []byte) []byte {
		dst, appendErr = uri.AppendSanitize(dst, s)
		return dst
	})
	if text != u.String() || (err == nil) != (appendErr == nil) {
		t.Fatalf("AppendSanitize(%q) = %q, %v; Sanitize gives %q, %v", s, text, appendErr, u, err)
	}
	if err != nil {
		if e := asError(t, s, err); e.Part != uri.PartHost && e.Part != uri.PartPort && !errors.Is(e, uri.ErrSCP) || zonedReference.MatchString(s) {
			t.Fatalf("Sanitize(%q): %v", s, err)
		}
		return
	}
	checkSanitized(t, s, u)
	checkNormalize(t, u, uri.BySyntax)
	checkNormalize(t, u, uri.ByScheme)
	checkIRI(t, u)
	checkNetURL(t, u)
	if v, err := uri.Sanitize(other); err == nil {
		checkResolve(t, u, v)
		if u.Equal(v) != v.Equal(u) {
			t.Fatalf("Equal(%q, %q) depends on the order", u, v)
		}
	}
}

func asError(t *testing.T, s string, err error) *uri.Error {
	t.Helper()
	e, ok := errors.AsType[*uri.Error](err)
	if !ok || e.Offset < 0 || e.Offset > len(s) {
		t.Fatalf("%q: the error %#v has no offset in the text", s, err)
	}
	return e
}

func checkValidators(t *testing.T, s string) {
	u, parseErr := uri.Parse(s)
	_, iriErr := uri.ParseIRI(s)
	for name, c := range map[string]struct {
		err   error
		valid bool
	}{
		"Parse":             {parseErr, zonedReference.MatchString(s)},
		"Check":             {uri.Check(s, 0), uriReference.MatchString(s)},
		"Check(AllowIRI)":   {uri.Check(s, uri.AllowIRI), isIRIReference(s)},
		"Check(NeedScheme)": {uri.Check(s, uri.NeedScheme), uriReference.MatchString(s) && slowSplit(s).scheme != ""},
	} {
		if (c.err == nil) != c.valid {
			t.Fatalf("%s of %q: %v, but the grammar says %v", name, s, c.err, c.valid)
		}
		if c.err != nil {
			_ = asError(t, s, c.err)
		}
	}
	if !errors.Is(iriErr, uri.ErrDomain) && !strings.Contains(s, "%25") && (iriErr == nil) != isIRIReference(s) {
		t.Fatalf("ParseIRI(%q): %v", s, iriErr)
	}
	if parseErr == nil && u.String() != s {
		t.Fatalf("Parse(%q) = %q", s, u)
	}
}

// checkValid checks that u is what the grammar makes of its text.
func checkValid(t *testing.T, u uri.URI) {
	t.Helper()
	optional := func(before string, p uri.Part, text, after string) string {
		if !u.Has(p) {
			return text
		}
		return before + text + after
	}
	authority := optional("", uri.PartUserinfo, string(u.Userinfo()), "@") + string(u.Host()) + optional(":", uri.PartPort, u.Port(), "")
	got := reference{
		optional("", uri.PartScheme, u.Scheme(), ":"), optional("//", uri.PartHost, authority, ""), u.Path().String(),
		optional("?", uri.PartQuery, u.Query().String(), ""), optional("#", uri.PartFragment, string(u.Fragment()), ""),
	}
	if !zonedReference.MatchString(u.String()) || got != slowSplit(u.String()) || u.Layout() != uri.Split(u.String()) {
		t.Fatalf("%q is not valid, or its parts are not %q", u, got)
	}
}

func decode[T ~string](text T) string {
	data, _ := percent.Decode(percent.Encoded(text), percent.Lenient)
	return data
}

func checkSanitized(t *testing.T, s string, u uri.URI) {
	checkValid(t, u)
	if again, err := uri.Sanitize(u.String()); again != u || err != nil {
		t.Fatalf("sanitizing %q again gives %q, %v", u, again, err)
	}
	if zonedReference.MatchString(s) && u.String() != s {
		t.Fatalf("Sanitize changed the valid %q to %q", s, u)
	}
	for p := uri.PartScheme; p <= uri.PartFragment; p++ {
		before, was := uri.Split(s).Text(p)
		after, is := u.Layout().Text(p)
		if was != is || p != uri.PartHost && decode(after) != decode(before) && decode(after) != "./"+decode(before) {
			t.Fatalf("Sanitize(%q) = %q changed the data of the %v", s, u, p)
		}
	}
}

type pair struct {
	key, value string
	hasValue   bool
}

func decodedParams(q uri.Query, mode percent.Mode) (pairs []pair) {
	for param := range q.Params() {
		key, _ := percent.Decode(param.Key, mode)
		value, _ := percent.Decode(param.Value, mode)
		pairs = append(pairs, pair{key, value, param.HasValue})
	}
	return pairs
}

func decodedSegments(p uri.Path) (segments []string) {
	for segment := range p.Segments() {
		segments = append(segments, decode(segment))
	}
	return segments
}

var anyEscape = regexp.MustCompile(pctEncoded)

func slowNormalEscapes(s string) string {
	return anyEscape.ReplaceAllStringFunc(s, func(escape string) string {
		if c := decode(escape); percent.IsUnreserved(c[0]) {
			return c
		}
		return strings.ToUpper(escape)
	})
}

func slowNormalize(s string) string {
	if r := slowSplit(s); strings.EqualFold(r.scheme, "data:") && r.authority == "" && strings.Contains(r.path+r.query, ",") {
		header, body, _ := strings.Cut(s[len("data:"):], ",")
		return "data:" + header + "," + slowNormalEscapes(body)
	}
	r := slowSplit(slowNormalEscapes(s))
	host := strings.LastIndex(r.authority, "@") + 1
	name, zone := r.authority[host:], ""
	if i := strings.Index(name, "%25"); i >= 0 && strings.Contains(name, "[") {
		name, zone = name[:i], name[i:]
	}
	r.authority = r.authority[:host] + slowNormalEscapes(strings.ToLower(name)) + zone
	if strings.HasPrefix(r.path, "/") {
		if r.path = slowRemoveDots(r.path); r.authority == "" && strings.HasPrefix(r.path, "//") {
			r.path = "/." + r.path
		}
	}
	return strings.ToLower(r.scheme) + r.authority + r.path + r.query + r.fragment
}

func checkNormalize(t *testing.T, u uri.URI, level uri.Level) {
	normal := u.Normalize(level)
	checkValid(t, normal)
	switch {
	case level == uri.BySyntax && normal.String() != slowNormalize(u.String()):
		t.Fatalf("%q normalizes to %q, want %q", u, normal, slowNormalize(u.String()))
	case appended(t, func(dst []byte) []byte { return u.AppendNormalize(dst, level) }) != normal.String():
		t.Fatalf("AppendNormalize of %q is not %q", u, normal)
	case normal.Normalize(level) != normal, normal.Normalize(uri.BySyntax) != normal:
		t.Fatalf("%q normalizes to %q, and that changes again", u, normal)
	case !normal.Equal(u):
		t.Fatalf("%q is not equal to its normal form %q", u, normal)
	}
	for _, mode := range []percent.Mode{percent.Strict, percent.Plus} {
		if !slices.Equal(decodedParams(u.Query(), mode), decodedParams(normal.Query(), mode)) {
			t.Fatalf("normalizing %q to %q changed a parameter", u, normal)
		}
	}
}

func checkIRI(t *testing.T, u uri.URI) {
	for _, iri := range []string{u.IRI(), appended(t, func(dst []byte) []byte { return u.AppendIRI(dst, uri.UnicodeHost) })} {
		if back, err := uri.ParseIRI(iri); err != nil || !back.Equal(u) {
			t.Fatalf("%q became the IRI %q, and that %q, %v", u, iri, back, err)
		}
	}
}

func checkNetURL(t *testing.T, u uri.URI) {
	converted, err := u.URL()
	if err != nil {
		_ = asError(t, u.String(), err)
		return
	}
	if parsed, err := url.Parse(u.String()); err != nil || !reflect.DeepEqual(converted, parsed) {
		t.Fatalf("%q became %#v, where net/url makes %#v, %v", u, converted, parsed, err)
	}
	back, err := uri.FromURL(converted)
	if errors.Is(err, uri.ErrDomain) {
		return // net/url holds the decoded name, which need not be a domain
	}
	anonymous := func(u uri.URI) uri.URI {
		if login, ok := u.Layout().Span(uri.PartUserinfo); ok {
			return uri.MustParse(u.String()[:login.Start] + u.String()[login.End+1:])
		}
		return u
	}
	if err != nil || decode(back.Userinfo()) != decode(u.Userinfo()) || !anonymous(back).Equal(anonymous(u)) {
		t.Fatalf("%q came back from net/url as %q, %v", u, back, err)
	}
}

func checkResolve(t *testing.T, base, ref uri.URI) {
	target, err := base.Resolve(ref)
	if !base.Has(uri.PartScheme) && !ref.Has(uri.PartScheme) {
		if !errors.Is(err, uri.ErrRelative) {
			t.Fatalf("the relative base %q gave %q, %v", base, target, err)
		}
		return
	}
	checkValid(t, target)
	want := slowResolve(base.String(), ref.String())
	text := appended(t, func(dst []byte) []byte {
		dst, _ = base.AppendResolve(dst, ref)
		return dst
	})
	if err != nil || target.String() != want || text != want {
		t.Fatalf("%q against %q gives %q and %q, %v; want %q", ref, base, target, text, err, want)
	}
}
