package uri_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/uri"
)

func TestLawsOfData(t *testing.T) {
	r := rand.New(rand.NewPCG(3986, 2))
	for range rounds / 3 {
		checkDataLaws(t, randomText(r), randomData(r), randomData(r))
	}
}

func FuzzData(f *testing.F) {
	for _, start := range starts {
		f.Add(start+"?a=1&&k&%6B=2", "k", "a/b c&%41")
	}
	f.Fuzz(checkDataLaws)
}

func checkDataLaws(t *testing.T, s, a, b string) {
	checkBuild(t, a, b)
	checkPartSanitizers(t, a)
	if u, err := uri.Sanitize(s); err == nil {
		checkEdits(t, u, a, b)
		for param := range u.Query().Params() {
			checkEdits(t, u, decode(param.Key), b)
			break
		}
	}
}

func checkBuild(t *testing.T, a, b string) {
	host := strings.NewReplacer(":", "", "[", "").Replace(b)
	u, err := uri.Builder{}.Scheme("x").User(a).Password(b).Host(host).Segment(a).Segment(b).Param(a, b).Param(b, a).Fragment(a).URI()
	if noData := []string{"", ".", ".."}; slices.Contains(noData, a) || slices.Contains(noData, b) {
		if !errors.Is(err, uri.ErrDotSegment) && !errors.Is(err, uri.ErrEmptySegment) {
			t.Fatalf("the segments %q and %q gave %q, %v", a, b, u, err)
		}
		return
	}
	checkValid(t, u)
	user, password, _ := u.Userinfo().Cut(':')
	if err != nil || decode(user) != a || decode(password) != b || decode(u.Host()) != host || decode(u.Fragment()) != a ||
		!slices.Equal(decodedSegments(u.Path()), []string{a, b}) ||
		!slices.Equal(decodedParams(u.Query(), percent.Plus), []pair{{a, b, true}, {b, a, true}}) {
		t.Fatalf("%q and %q were built into %q, %v", a, b, u, err)
	}
	if u, err := (uri.Builder{}).Path(a).URI(); err == nil {
		checkValid(t, u)
		if got := decode(u.Path()); got != a && got != "/."+a && got != "./"+a {
			t.Fatalf("the path %q was built into %q", a, u)
		}
	}
	if u, err := (uri.Builder{}).Scheme("https").Host(a).URI(); err != nil {
		_ = asError(t, a, err)
	} else if checkValid(t, u); u.String() != "https://"+string(u.Host()) {
		t.Fatalf("the host %q was built into %q", a, u)
	}
}

// checkPartSanitizers puts the text in every place at once, and looks for it there.
func checkPartSanitizers(t *testing.T, s string) {
	var parts []string
	for _, z := range []uri.Sanitizer{
		uri.UserinfoSanitizer, uri.HostSanitizer, uri.SegmentSanitizer, uri.PathSanitizer,
		uri.ParamSanitizer, uri.QuerySanitizer, uri.FragmentSanitizer, uri.PercentSanitizer, uri.ParamSanitizer.Escape("a2%"),
	} {
		part := string(z.Sanitize(s))
		if string(z.Sanitize(part)) != part || appended(t, func(dst []byte) []byte { return z.AppendSanitize(dst, s) }) != part ||
			!strings.HasPrefix(part, "[") && decode(part) != decode(s) {
			t.Fatalf("sanitizer %d makes %q of %q", len(parts), part, s)
		}
		parts = append(parts, part)
	}
	path, query := "/"+parts[2]+"/"+parts[3], parts[4]+"="+parts[4]+"&"+parts[5]
	u, err := uri.Parse("x://" + parts[0] + "@" + parts[1] + path + "?" + query + "#" + parts[6])
	got := []string{string(u.Userinfo()), string(u.Host()), u.Path().String(), u.Query().String(), string(u.Fragment())}
	if err != nil || !slices.Equal(got, []string{parts[0], parts[1], path, query, parts[6]}) ||
		decodedSegments(u.Path())[0] != decode(s) || decodedParams(u.Query(), percent.Plus)[0] != (pair{decode(s), decode(s), true}) {
		t.Fatalf("%q, sanitized for each part, parses as %q, %v", s, got, err)
	}
}

var webScheme = regexp.MustCompile(`(?i)^(https?|wss?|ftp)$`)

func checkEdits(t *testing.T, u uri.URI, key, value string) {
	pieces := func(u uri.URI, keep func(key string) bool) []string {
		return slices.DeleteFunc(strings.Split(u.Query().String(), "&"), func(piece string) bool {
			k, _, _ := strings.Cut(piece, "=")
			return piece == "" || !keep(decode(k))
		})
	}
	isKey, isOther := func(k string) bool { return k == key }, func(k string) bool { return k != key }
	literal := u.Edit().Plus(uri.PlusLiteral)
	before, had := slowSplit(u.String()), len(pieces(u, isKey))

	for name, c := range map[string]struct {
		edit  uri.Builder
		count int
	}{
		"Param":          {literal.Param(key, value), had + 1},
		"SetParam":       {literal.SetParam(key, value), 1},
		"DropParam":      {literal.DropParam(key), 0},
		"DropParamsFunc": {literal.Param(key, value).DropParamsFunc(isKey), 0},
	} {
		edited, err := c.edit.URI()
		checkValid(t, edited)
		after := slowSplit(edited.String())
		after.query = before.query
		param, found := edited.Query().Lookup(key, uri.PlusLiteral)
		if err != nil || after != before || !slices.Equal(pieces(edited, isOther), pieces(u, isOther)) ||
			len(pieces(edited, isKey)) != c.count || found != (c.count > 0) || c.count == 1 && decode(param.Value) != value {
			t.Fatalf("%s(%q, %q) made %q of %q, %v", name, key, value, edited, u, err)
		}
	}

	for p := uri.PartScheme; p <= uri.PartFragment; p++ {
		dropped, err := u.Edit().Drop(p).URI()
		text := appended(t, func(dst []byte) []byte {
			dst, _ = uri.Builder{}.Drop(p).AppendEdit(dst, u)
			return dst
		})
		if text != dropped.String() {
			t.Fatalf("dropping the %v of %q appends %q, but returns %q", p, u, text, dropped)
		}
		if p == uri.PartHost && errors.Is(err, uri.ErrNoHost) && webScheme.MatchString(u.Scheme()) {
			continue
		}
		if (p == uri.PartUserinfo || p == uri.PartHost) && strings.Contains(before.path+before.query+before.fragment, "@") {
			checkValid(t, dropped) // the login may reach that far
			continue
		}
		if checkValid(t, dropped); err != nil || p != uri.PartPath && dropped.Has(p) || p != uri.PartQuery && dropped.Query() != u.Query() {
			t.Fatalf("dropping the %v of %q gave %q, %v", p, u, dropped, err)
		}
	}
	if same, err := u.Edit().URI(); same != u || err != nil {
		t.Fatalf("no edit made %q of %q, %v", same, u, err)
	}
}
