package whatwg_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent/whatwg"
)

// checkLaws holds the parser to the oracle, and checks that a serialization
// parses back to the same URL, offsets and all.
func checkLaws(t *testing.T, input, base string) {
	t.Helper()
	baseRecord := oracle(base, nil)
	if baseRecord == nil {
		base = ""
	}
	u, err := parseAgainst(input, base)
	want := oracle(input, baseRecord)
	if want == nil {
		if e, ok := errors.AsType[*whatwg.Error](err); !ok || e.Offset < 0 || e.Offset > len(input) {
			t.Fatalf("%q against %q = %q, %v; want an error with an offset in the input", input, base, u, err)
		}
		return
	}
	if err != nil || u.String() != want.String() {
		t.Fatalf("%q against %q = %q, %v; want %q", input, base, u, err, want)
	}
	if u.Username() != want.user || u.Password() != want.password || u.Host() != u.Hostname()+want.port {
		t.Fatalf("%q against %q has the parts %q; want %#v", input, base, getters(u), want)
	}
	if again, err := whatwg.Parse(u.String()); again != u {
		t.Fatalf("%q against %q = %#v, which parses as %#v, %v", input, base, u, again, err)
	}
}

var bases = []string{
	"", "https://u:p@example.com:8/a/b?q#f", "file://server/C:/a/b?q", "file:///C:", "file:///",
	"app://h", "app:/.//a/b", "app:/a", "app:opaque?q",
}

var (
	starts = []string{
		"", "", "https://example.com/", "http://", "http://h.example:8", "http://192.0.2.", "https:", "HTTPS://H.", "file:", "file://", "file:///",
		"app:", "app:/", "app://", "WS://",
	}
	pieces = append(strings.Fields(`/ / / // \ . .. %2e %2E % : @ ? # [ ] [::1] [0:0::1.2.3.4] a B h.example localhost file wss C: c| 0 1 0x7f 0X :443 65535 :080 é ^ ' { %41`),
		" ", "\t", "\x00", "\xff")
)

func randomPieces(random *rand.Rand, most int) (text string) {
	for range random.IntN(most + 1) {
		text += pieces[random.IntN(len(pieces))]
	}
	return text
}

func randomURL(random *rand.Rand) string {
	return starts[random.IntN(len(starts))] + randomPieces(random, 8)
}

func TestRandomURLsObeyTheLaws(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 891))
	for range 60_000 {
		checkLaws(t, randomURL(random), bases[random.IntN(len(bases))])
	}
}

func FuzzParse(f *testing.F) {
	for _, base := range bases {
		f.Add("../x y/%2e?'#`", base)
		f.Add(base, "")
	}
	f.Add(" HTTP:\\\\a:b@Bücher.example:80\\x\n", "")
	f.Add("ws://[::ffff:1.2.3.4]:1/", "")
	f.Add("http://0x7f.1/", "")
	f.Fuzz(func(t *testing.T, input, base string) {
		if len(input)+len(base) > 1000 {
			t.Skip("the oracle is quadratic")
		}
		checkLaws(t, input, base)
	})
}
