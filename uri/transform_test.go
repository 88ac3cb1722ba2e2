package uri_test

import (
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
	"unicode"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

func TestSanitize(t *testing.T) {
	for text, want := range map[string]string{
		"https://h/m[2]?f[a]=1#[":        "https://h/m%5B2%5D?f%5Ba%5D=1#%5B",
		"https://h/v%3a2%7e?to=%2f x":    "https://h/v%3a2%7e?to=%2f%20x",
		"x://a@b:c@d@h#e#f":              "x://a%40b:c%40d@h#e%23f",
		"/%%34%31\xff":                   "/%25%34%31%FF",
		"Dune:_Part_Two":                 "Dune:_Part_Two",
		"2001:_A_Space_Odyssey":          "./2001:_A_Space_Odyssey",
		"HTTP://Straße.example/ß":        "HTTP://xn--strae-oqa.example/%C3%9F",
		"wss://STRAẞE.example":           "wss://xn--strae-oqa.example",
		"http://m%C3%BCn。ü":              "http://xn--mn-xka.xn--tda",
		"git://ü.example":                "git://%C3%BC.example",
		"//ü.example":                    "//%C3%BC.example",
		"http://[fe80::1%Eth0]:80/":      "http://[fe80::1%25Eth0]:80/",
		"http://[fe80::1%25Ethernet 2]/": "http://[fe80::1%25Ethernet%202]/",
	} {
		if got, err := uri.Sanitize(text); got.String() != want {
			t.Errorf("Sanitize(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]uri.Error{
		"http://h:port/":               {uri.PartPort, 9, uri.ErrPort},
		"http://2001:db8::1":           {uri.PartPort, 12, uri.ErrPort},
		"git@git.example:team/app.git": {uri.PartScheme, 0, uri.ErrSCP},
		"http://[h]/":                  {uri.PartHost, 8, uri.ErrIPLiteral},
		"http://a／b/":                  {uri.PartHost, 7, uri.ErrDomain},
		"http://\xff/":                 {uri.PartHost, 7, uri.ErrDomain},
	} {
		_, err := uri.Sanitize(text)
		wantError(t, text, err, want)
	}
}

func TestNormalize(t *testing.T) {
	for _, c := range []struct{ text, bySyntax, byScheme string }{
		{"HTTPS://U%7e@%45x.COM:443", "https://U~@ex.com:443", "https://U~@ex.com/"},
		{"http://h:0080/", "http://h:0080/", "http://h/"},
		{"http://h:443/", "", ""},
		{"x://h:/", "x://h:/", "x://h/"},
		{"x://h:080/", "", ""},
		{"ftp://h?z&y=&x+w&z#", "ftp://h?z&y=&x+w&z#", "ftp://h/?z&y=&x+w&z#"},
		{"http://h/c%23%3a%7e//a/%2e%2E/b", "http://h/c%23%3A~//b", ""},
		{"http://h/e%cc%81", "http://h/e%CC%81", ""},
		{"http://Ma%c3%9f.example/", "http://ma%C3%9F.example/", "http://xn--ma-hia.example/"},
		{"http://%ff.example/", "http://%FF.example/", ""},
		{"//[FE80::0A%25En%30]/", "//[fe80::0a%25En0]/", ""},
		{"x:/a/..//b", "x:/.//b", ""},
		{"./a/../%62:c", "./a/../b:c", ""},
		{"x:a/../b", "", ""},
		{"mailto:Jo@Ex.COM,Al@Ex.ORG?Cc=B@C", "mailto:Jo@Ex.COM,Al@Ex.ORG?Cc=B@C", "mailto:Jo@ex.com,Al@ex.org?Cc=B@C"},
		{"mailto:%22A@B,C%22@d", "", ""},
		{"mailto:A@B@C", "", "mailto:A@B@c"},
	} {
		want := c.text
		for level, text := range []string{uri.BySyntax: c.bySyntax, uri.ByScheme: c.byScheme} {
			if text != "" {
				want = text
			}
			if got := mustParse(t, c.text).Normalize(uri.Level(level)); got.String() != want {
				t.Errorf("%q at level %d is %q, want %q", c.text, level, got, want)
			}
		}
	}
}

func TestDiff(t *testing.T) {
	for _, c := range []struct {
		a, b string
		plus uri.Plus
		want string
	}{
		{"HTTP://h:80", "http://H/a/..", uri.PlusLiteral, ""},
		{"http://h/", "https://h/", uri.PlusLiteral, "scheme"},
		{"http://h/", "http://@h/", uri.PlusLiteral, "userinfo"},
		{"http://h/", "http://h./", uri.PlusLiteral, "host"},
		{"http://h/", "http://h:81/", uri.PlusLiteral, "port"},
		{"http://h/o'neil", "http://h/o%27neil", uri.PlusLiteral, "path"},
		{"/a+b", "/a%20b", uri.PlusEither, "path"},
		{"?a&b", "?b&a", uri.PlusLiteral, "query"},
		{"?a", "?a=", uri.PlusLiteral, "query"},
		{"p", "p#", uri.PlusLiteral, "fragment"},
		{"?+", "?%2B", uri.PlusLiteral, "query"},
		{"?+", "?%2B", uri.PlusSpace, "query"},
		{"?+a%20", "?%20a+", uri.PlusSpace, ""},
		{"?+%2b", "?%20+", uri.PlusEither, ""},
		{"?%20", "?%2B", uri.PlusEither, "query"},
		{"data:,1/2?;", "DATA:,1%2f2%3F%3B", uri.PlusLiteral, ""},
		{"data:,Hi", "data:Text/Plain;Charset=us-ascii;BASE64,SGk=", uri.PlusLiteral, ""},
		{"data:,Hi", "data:;base64,SGk", uri.PlusLiteral, ""},
		{"data:,Hi", "data:text/html,Hi", uri.PlusLiteral, "path"},
		{"data:a/b;k=V,", "data:a/b;k=v,", uri.PlusLiteral, "path"},
		{"data:,a?+", "data:,a?%20", uri.PlusEither, "path"},
		{"data:,/#a", "data:,%2F#b", uri.PlusLiteral, "fragment"},
	} {
		got := ""
		if part, differ := mustParse(t, c.a).Diff(mustParse(t, c.b), c.plus); differ {
			got = part.String()
		}
		if got != c.want {
			t.Errorf("%q and %q differ in %q, want %q", c.a, c.b, got, c.want)
		}
	}
}

// The examples of RFC 3986 section 5.4, as reference and target.
const resolutionExamples = `
	g:h g:h  g http://a/b/c/g  ./g http://a/b/c/g  g/ http://a/b/c/g/  /g http://a/g  //g http://g
	?y http://a/b/c/d;p?y  g?y http://a/b/c/g?y  #s http://a/b/c/d;p?q#s  g#s http://a/b/c/g#s
	g?y#s http://a/b/c/g?y#s  ;x http://a/b/c/;x  g;x http://a/b/c/g;x  g;x?y#s http://a/b/c/g;x?y#s
	. http://a/b/c/  ./ http://a/b/c/  .. http://a/b/  ../ http://a/b/  ../g http://a/b/g
	../.. http://a/  ../../ http://a/  ../../g http://a/g
	../../../g http://a/g  ../../../../g http://a/g  /./g http://a/g  /../g http://a/g
	g. http://a/b/c/g.  .g http://a/b/c/.g  g.. http://a/b/c/g..  ..g http://a/b/c/..g
	./../g http://a/b/g  ./g/. http://a/b/c/g/  g/./h http://a/b/c/g/h  g/../h http://a/b/c/h
	g;x=1/./y http://a/b/c/g;x=1/y  g;x=1/../y http://a/b/c/y
	g?y/./x http://a/b/c/g?y/./x  g?y/../x http://a/b/c/g?y/../x
	g#s/./x http://a/b/c/g#s/./x  g#s/../x http://a/b/c/g#s/../x  http:g http:g`

func TestResolve(t *testing.T) {
	check := func(base, ref, want string) {
		t.Helper()
		if got, err := mustParse(t, base).Resolve(mustParse(t, ref)); got.String() != want {
			t.Errorf("%q against %q is %q, %v; want %q", ref, base, got, err, want)
		}
	}
	for examples := strings.Fields(resolutionExamples); len(examples) > 0; examples = examples[2:] {
		check("http://a/b/c/d;p?q", examples[0], examples[1])
	}
	check("http://a/b/c/d;p?q#f", "", "http://a/b/c/d;p?q")
	check("http://a/web/2020/http://b/c", "d//e%2F", "http://a/web/2020/http://b/d//e%2F")
	check("http://a?q", "b", "http://a/b")
	check("x:/a", "..//b", "x:/.//b")
}

func TestIRI(t *testing.T) {
	for _, c := range []struct{ text, ascii, unicode string }{
		{"/%d0%af%41%f0%9f%98%80", "/ЯA😀", ""},
		{"/%2f%25%20%3C%00", "/%2f%25%20%3C%00", ""},
		{"/%fc%C3%C3%A9%ED%A0%80%C0%AF", "/%FC%C3é%ED%A0%80%C0%AF", ""},
		{"/cv%e2%80%aefdp.exe%E2%81%A6%E2%80%8B%C2%A0%C2%85", "/cv%E2%80%AEfdp.exe%E2%81%A6%E2%80%8B%C2%A0%C2%85", ""},
		{"?%EF%BF%BD%EE%80%80", "?%EF%BF%BD%EE%80%80", ""},
		{"x://bank%EF%BC%8F%C3%A9@%C3%A9/%EF%BC%8F", "x://bank%EF%BC%8Fé@é/／", ""},
		{"https://xn--mnchen-3ya.example:8/", "https://xn--mnchen-3ya.example:8/", "https://münchen.example:8/"},
		{"https://m%C3%BCnchen.example/", "https://m%C3%BCnchen.example/", "https://münchen.example/"},
		{"https://xn--a.example/", "https://xn--a.example/", ""},
	} {
		u := mustParse(t, c.text)
		if c.unicode == "" {
			c.unicode = c.ascii
		}
		if ascii, unicode := u.IRI(), string(u.AppendIRI(nil, uri.UnicodeHost)); ascii != c.ascii || unicode != c.unicode {
			t.Errorf("%q gives %q and %q, want %q and %q", c.text, ascii, unicode, c.ascii, c.unicode)
		}
	}
}

func TestURL(t *testing.T) {
	const exact = "https://u:p%40@[fe80::1%25en0]:8/a%2Fb/%7e?z&y=+#f%2f"
	if got, err := mustParse(t, exact).URL(); err != nil || got.String() != exact {
		t.Errorf("got %v, %v", got, err)
	}
	for text, want := range map[string]uri.Error{
		"http://h/#":           {uri.PartFragment, 10, uri.ErrLossy},
		"http://u:secret@%41/": {uri.PartHost, 16, uri.ErrLossy},
		"///p":                 {uri.PartPath, 2, uri.ErrLossy},
	} {
		_, err := mustParse(t, text).URL()
		wantError(t, text, err, want)
	}
}

func TestFromURL(t *testing.T) {
	parsed, _ := url.Parse("https://ü.example/a%2Fb c?q=a b#%2F é")
	for from, want := range map[*url.URL]string{
		nil:    "",
		parsed: "https://xn--tda.example/a%2Fb%20c?q=a%20b#%2F%20%C3%A9",
		{Scheme: "http", Host: "h", Opaque: "/a%2Fb|c"}: "http://h/a%2Fb%7Cc",
		{Path: "//not-a-host"}:                          "/.//not-a-host",
		{Path: "/100%", RawQuery: "not#there"}:          "/100%25?not%23there",
	} {
		if got, err := uri.FromURL(from); err != nil || got.String() != want {
			t.Errorf("FromURL(%v) = %q, %v; want %q", from, got, err, want)
		}
	}
}

// On the portable tier each character is looked at in turn.
func TestIRIIsTheSameOnEachTier(t *testing.T) {
	var inputs []string
	for r := rune(0x80); r <= unicode.MaxRune; r++ {
		if escape.Printable(r) || r%97 == 0 {
			inputs = append(inputs, "/"+string(percent.Encode(string(r), percent.Component)))
		}
	}
	pieces := strings.Fields("a / ? %41 %2f %25 %20 %d0%ba %E6%9D%B1 %F0%9F%98%80 %d0 %80 %E2%80%AE %EF%BF%BD")
	rng := rand.New(rand.NewPCG(9, 9))
	for range 3000 {
		text, kinds := "/x", 1+rng.IntN(len(pieces))
		for range rng.IntN(300) {
			text += pieces[rng.IntN(kinds)]
		}
		inputs = append(inputs, text)
	}
	iris := func(tier kernel.Tier) (iris []string) {
		defer kernel.Use(tier)()
		for _, text := range inputs {
			iris = append(iris, mustParse(t, text).IRI())
		}
		return iris
	}
	want := iris(kernel.Portable)
	for i, got := range iris(kernel.Tiers()[0]) {
		if got != want[i] {
			t.Fatalf("the IRI of %q is %q, want %q", inputs[i], got, want[i])
		}
	}
}

func TestNormalizeInAnotherScript(t *testing.T) {
	rng, rare := rand.New(rand.NewPCG(9, 9)), strings.Fields("%d0 %Ba %7E %2e %41 /.. /. ? # /..? /.# .")
	for range 5000 {
		text := "https://h/"
		for range rng.IntN(100) {
			text += []string{"%D0", "%BA", "%8F", "a", "/"}[rng.IntN(5)]
		}
		text += rare[rng.IntN(len(rare))] + strings.Repeat("%E0", rng.IntN(3))
		checkNormalize(t, uri.MustParse(text), uri.BySyntax)
	}
}
