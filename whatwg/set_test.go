package whatwg_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent/uri"
	"github.com/percent/percent/whatwg"
)

var setters = map[string]func(whatwg.URL, string) (whatwg.URL, error){
	"protocol": whatwg.URL.WithProtocol, "username": whatwg.URL.WithUsername, "password": whatwg.URL.WithPassword,
	"host": whatwg.URL.WithHost, "hostname": whatwg.URL.WithHostname, "port": whatwg.URL.WithPort,
	"pathname": whatwg.URL.WithPathname, "search": whatwg.URL.WithSearch, "hash": whatwg.URL.WithHash,
}

func TestSetters(t *testing.T) {
	const full, unchanged = "http://u:p@a.example:443/b?q#f", "="
	// An error is at the '→', which is not part of the value, or else at 0.
	for _, c := range []struct{ url, part, value, want, fault string }{
		{full, "protocol", "HTTPS:", "https://u:p@a.example/b?q#f", ""},
		{full, "protocol", "ws:→//", "ws://u:p@a.example:443/b?q#f", "text-ignored"},
		{full, "protocol", "h\tt→ p", unchanged, "scheme-invalid"},
		{full, "protocol", "app", unchanged, "scheme-incompatible"},
		{full, "protocol", "file", unchanged, "scheme-incompatible"},
		{"file:///a", "protocol", "http", unchanged, "scheme-incompatible"},
		{"app:/.//a", "protocol", "other", "other:/.//a", ""},
		{full, "username", "", "http://:p@a.example:443/b?q#f", ""},
		{full, "password", "@\t%", "http://u:%40%09%@a.example:443/b?q#f", ""},
		{"http://u@a.example/", "username", "", "http://a.example/", ""},
		{"file://nas/a", "password", "p", unchanged, "credentials-not-allowed"},
		{full, "host", "Bücher.example", "http://u:p@xn--bcher-kva.example:443/b?q#f", ""},
		{full, "host", "[0::1]:080", "http://u:p@[::1]/b?q#f", ""},
		{full, "host", "c:", "http://u:p@c:443/b?q#f", ""},
		{full, "host", "c:1→/d", "http://u:p@c:1/b?q#f", "text-ignored"},
		{full, "host", "c:→65536", "http://u:p@c:443/b?q#f", "port-out-of-range"},
		{full, "host", "v→@c", unchanged, "domain-to-ASCII"},
		{full, "host", "", unchanged, "host-missing"},
		{"app:/.//a", "host", "h", "app://h//a", ""},
		{"file://nas/a", "host", "LOCALHOST", "file:///a", ""},
		{"mailto:a", "host", "h", unchanged, "opaque-path"},
		{full, "hostname", "0x7f.1→?", "http://u:p@127.0.0.1:443/b?q#f", "text-ignored"},
		{full, "hostname", "c→:1", unchanged, "port-in-hostname"},
		{full, "port", "", "http://u:p@a.example/b?q#f", ""},
		{full, "port", "08→x", "http://u:p@a.example:8/b?q#f", "text-ignored"},
		{full, "port", ":8", unchanged, "port-invalid"},
		{"app:///a", "port", "8", unchanged, "port-not-allowed"},
		{full, "pathname", `c\..\d?e#`, "http://u:p@a.example:443/d%3Fe%23?q#f", ""},
		{"app:/a?q", "pathname", "//b", "app:/.//b?q", ""},
		{"app:/.//b", "pathname", "", "app:/", ""},
		{"app://h/a", "pathname", "", "app://h", ""},
		{"data:,a", "pathname", "/", unchanged, "opaque-path"},
		{full, "search", "??'#", "http://u:p@a.example:443/b??%27%23#f", ""},
		{full, "search", "?", "http://u:p@a.example:443/b?#f", ""},
		{full, "search", "", "http://u:p@a.example:443/b#f", ""},
		{full, "hash", "#a b ", "http://u:p@a.example:443/b?q#a%20b%20", ""},
		{full, "hash", "", "http://u:p@a.example:443/b?q", ""},
	} {
		if c.want == unchanged {
			c.want = c.url
		}
		got, err := setters[c.part](whatwg.MustParse(c.url), strings.Replace(c.value, "→", "", 1))
		fault := whatwg.Error{}
		if e, ok := errors.AsType[*whatwg.Error](err); ok {
			fault = *e
		}
		if got != whatwg.MustParse(c.want) || fault != (whatwg.Error{Name: c.fault, Offset: max(0, strings.Index(c.value, "→"))}) {
			t.Errorf("%s with the %s %q = %#v, %v; want %s, %s", c.url, c.part, c.value, got, err, c.want, c.fault)
		}
	}
}

func TestTheZeroURLTakesNoPart(t *testing.T) {
	for part, set := range setters {
		if u, err := set(whatwg.URL{}, "a"); u != (whatwg.URL{}) || err == nil {
			t.Errorf("%s: got %q, %v", part, u, err)
		}
	}
}

// alsoChanged lists the getters besides its own that each setter may change.
var alsoChanged = map[string]string{"protocol": "host port", "host": "hostname port", "hostname": "host", "port": "host"}

// checkSetterLaws checks that a setter changes no other part, and that its
// result parses back to the same URL, offsets and all.
func checkSetterLaws(t *testing.T, u whatwg.URL, value string) {
	t.Helper()
	before := getters(u)
	for part, set := range setters {
		got, err := set(u, value)
		if e, ok := errors.AsType[*whatwg.Error](err); err != nil && (!ok || e.Offset < 0 || e.Offset > len(value)) {
			t.Fatalf("%q with the %s %q: %v", u, part, value, err)
		}
		for name, after := range getters(got) {
			if after != before[name] && !strings.Contains(" href origin "+part+" "+alsoChanged[part]+" ", " "+name+" ") {
				t.Fatalf("%q with the %s %q = %q, which has another %s", u, part, value, got, name)
			}
		}
		// The standard does not read the host and the path again under a new scheme.
		becameFile := got.Protocol() == "file:" && u.Protocol() != "file:"
		if again, err := whatwg.Parse(got.String()); again != got && !becameFile {
			t.Fatalf("%q with the %s %q = %#v, which parses as %#v, %v", u, part, value, got, again, err)
		}
	}
}

func TestRandomValuesObeyTheSetterLaws(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 3))
	for range 3000 {
		if u, err := whatwg.Parse(randomURL(random)); err == nil {
			checkSetterLaws(t, u, randomPieces(random, 4))
		}
	}
}

func FuzzSetters(f *testing.F) {
	for _, base := range bases[1:] {
		f.Add(base, "https")
		f.Add(base, "H.example:80/../a b?#")
	}
	f.Fuzz(func(t *testing.T, url, value string) {
		if u, err := whatwg.Parse(url); err == nil {
			checkSetterLaws(t, u, value)
		}
	})
}

func TestParamsChangeAndTheOtherBytesStay(t *testing.T) {
	const base = "https://a.example/b|c"
	u := whatwg.MustParse(base + "?x={5%}&utm_a=1&a+b=%7e&ids[]=1&utm_a=2#f")
	isTracking := func(key string) bool { return strings.HasPrefix(key, "utm_") }
	for want, got := range map[string]whatwg.URL{
		"?x={5%}&a+b=%7e&ids[]=1#f":                    u.EditParams(uri.Builder{}.DropParamsFunc(isTracking)),
		"?x={5%}&utm_a=1&ids[]=1&utm_a=2#f":            u.WithoutParam("a b"),
		"?x={5%}&utm_a=%27%26%25&a+b=%7e&ids[]=1#f":    u.WithParam("utm_a", "'&%"),
		"?x={5%}&utm_a=1&a+b=%7e&ids[]=1&utm_a=2&n=#f": u.WithParam("n", ""),
		"#f":     whatwg.MustParse(base + "?a#f").WithoutParam("a"),
		"?":      whatwg.MustParse(base + "?").WithoutParam("a"),
		"":       whatwg.MustParse(base).WithoutParam("a"),
		"?a=1#f": whatwg.MustParse(base+"#f").WithParam("a", "1"),
	} {
		if got != whatwg.MustParse(base+want) {
			t.Errorf("got %#v, want %s", got, base+want)
		}
	}
	if got := (whatwg.URL{}).WithParam("a", "1"); got != (whatwg.URL{}) {
		t.Errorf("the zero URL became %q", got)
	}
}
