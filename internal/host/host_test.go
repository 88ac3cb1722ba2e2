package host

import (
	"errors"
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"

	"golang.org/x/net/idna"
)

// outcome is the result, or the name of the error.
func outcome(result string, err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Name
	}
	return result
}

func TestToASCII(t *testing.T) {
	for domain, want := range map[string]string{
		"WWW.Example":                      "www.example",
		"XN--not-punycode-.example":        "xn--not-punycode-.example",
		"Bücher。example":                   "xn--bcher-kva.example",
		"STRA\u1e9eE.example":              "xn--strae-oqa.example",
		"a\u2135.example":                  "domain-to-ASCII", // Latin beside what maps to Hebrew
		"caf\xe9.example":                  "domain-to-ASCII",
		"\u00ad":                           "domain-to-ASCII",
		"a" + strings.Repeat("\u0316", 31): "domain-to-ASCII",
		strings.Repeat("é", 257):           "domain-to-ASCII",
		"a\uff0fb":                         "domain-to-ASCII",
		strings.Repeat("é.", 1400):         "domain-too-long",

		// Punycode is ASCII, however its prefix is spelled.
		"xn--bücher-.example": "domain-to-ASCII",
		"a。ＸN\u00ad－-ü-":      "domain-to-ASCII",
		"ｘｎ--bcher-kva.é":     "xn--bcher-kva.xn--9ca",
		"xn--ab-.é":           "domain-to-ASCII",

		// A joiner needs a virama before it, or a non-joiner letters that join around it.
		"a\u200db":            "domain-to-ASCII",
		"a\u200cب":            "domain-to-ASCII",
		"\u1820a\u200c\u1820": "domain-to-ASCII",
		"ب\u200c1":            "domain-to-ASCII",
		"ب\u200c\u064eء":      "domain-to-ASCII",
		"ب\u200cبب\u200cא":    "domain-to-ASCII",
		"ب\u200cب":            "xn--ngba799q",
		"ب\u200c\u064eا":      "xn--mgbb8i511i",
		"क्\u200c1":           "xn--1-tud2ow90g",

		// In a name with a right-to-left label, every label obeys the bidi rule.
		"א\u1b3a":        "domain-to-ASCII",
		"א\U0001171eא":   "domain-to-ASCII",
		"1a.א":           "domain-to-ASCII",
		"a1..א.":         "a1..xn--4db.",
		"\u1b13\u1b3a.א": "xn--ntf8e.xn--4db",

		"a b": "domain-to-ASCII",
	} {
		if got := outcome(ToASCII(domain)); got != want {
			t.Errorf("ToASCII(%q) = %s, want %s", domain, got, want)
		}
	}
}

func TestNamesTakenAsMappedAre(t *testing.T) {
	var letters []rune
	for r := range rune(0x10000) {
		if isMapped(string(r)) {
			letters = append(letters, r)
		}
	}
	random := rand.New(rand.NewPCG(3, 492))
	for _, r := range letters {
		name := string([]rune{r, letters[random.IntN(350)], r, letters[random.IntN(len(letters))]})
		if got := mapAndCheck(name); got != name {
			t.Fatalf("%+q maps to %+q", name, got)
		}
	}
}

func TestPunycodeAgreesWithXNet(t *testing.T) {
	random := rand.New(rand.NewPCG(34, 92))
	for range 3000 {
		label := make([]rune, random.IntN(1+random.IntN(maxLabel)))
		for i := range label {
			label[i] = []rune{'a', 0x80, 0x430, 0x4E00, 0x10FF00}[random.IntN(5)] + random.Int32N(20)
		}
		want, err := idna.Punycode.ToASCII(string(label))
		if got, ok := appendLabel(nil, string(label)); string(got) != want || !ok || err != nil {
			t.Fatalf("%+q gives %s, want %s, %v", string(label), got, want, err)
		}
	}
}

func TestToUnicode(t *testing.T) {
	for domain, want := range map[string]string{
		"xn--bcher-kva.example": "bücher.example",
		"xn--a.example":         "xn--a.example",
		"xn--ab-.example":       "xn--ab-.example",
	} {
		if got := ToUnicode(domain); got != want {
			t.Errorf("ToUnicode(%q) = %s, want %s", domain, got, want)
		}
	}
}

func TestParseIPv4(t *testing.T) {
	for s, want := range map[string]string{
		"192.0.2.1.":              "192.0.2.1",
		"0300.0x.513":             "192.0.2.1",
		"0xc0000201":              "192.0.2.1",
		"1.2.3.4.5":               "IPv4-too-many-parts",
		"1.09":                    "IPv4-non-numeric-part",
		"256.1":                   "IPv4-out-of-range-part",
		"18446744073709551617000": "IPv4-out-of-range-part",
	} {
		addr, err := ParseIPv4(s)
		if got := outcome(addr.String(), err); got != want || !EndsInNumber(s) {
			t.Errorf("ParseIPv4(%q) = %s, want %s; EndsInNumber = %v", s, got, want, EndsInNumber(s))
		}
	}
}

func TestIPv6AgreesWithNetip(t *testing.T) {
	pieces := []string{"0", "0", "0", "1", "aB", "ffff", "00000", "", "", "g", "1.2.3.4", "1.02.3.4", "1.2.3", "1.2.3.256"}
	random := rand.New(rand.NewPCG(1, 6))
	for range 200_000 {
		parts := make([]string, 2+random.IntN(8))
		choices := 5 + random.IntN(len(pieces)-4)
		for i := range parts {
			parts[i] = pieces[random.IntN(choices)]
		}
		s := strings.Join(parts, ":")
		got, err := ParseIPv6(s)
		want, wantErr := netip.ParseAddr(s)
		if (err == nil) != (wantErr == nil) {
			t.Fatalf("ParseIPv6(%q): %v; netip: %v", s, err, wantErr)
		}
		// netip ends an IPv4-mapped address in decimal.
		if text := string(got.Append(nil)); err == nil && !want.Is4In6() && text != want.String() {
			t.Fatalf("ParseIPv6(%q) = %s, want %s", s, text, want)
		}
	}
}
