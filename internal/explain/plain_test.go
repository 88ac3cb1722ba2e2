package explain

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent/internal/testdata"
)

// nearlyPlain returns text that is mostly what the quick tests accept, with what lies just past that.
func nearlyPlain(random *rand.Rand) string {
	pieces := strings.Fields(`/ / / ? # ; & & = = + + , ( ) ! * ' @ $ : . .. a Z 7 3D ion html http mailto: git@h tcp( b.com aB3xY9kQ2mZ7 15551234567 utm_
		%20 %2C %27 %29 %2E %2F %25 %3D %3F %41 %C3%A9 %c3%a9 %C3%83 %C2%A9 %C2%AE %C3%97 %C3%B0 %C3%90 %C5%A1 %C3%A2 %E2%82%AC %E2%84%A2
		%D0%B6 %E6%9D%B1 %E2%80%8B %E2%80%A6 %E3%80%82 %EF%BF%BD %F0%9F%98%80 %C3 %A9
		é Ã © ® š ж 東 。 ） … 😀`)
	pieces = append(pieces, "\xC3", "\xA9", "\u200D", "\u00A0", "\u3000")
	var text strings.Builder
	for range 1 + random.IntN(8) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

// checkPlainLink holds isPlain against the walk, and reports whether link is plain.
func checkPlainLink(t *testing.T, link string) bool {
	t.Helper()
	if !isPlain(link) {
		return false
	}
	for _, inDocument := range []bool{false, true} {
		w := walker{checker: checker{input: link, limit: maxFindings, skipsInfo: true, inDocument: inDocument}}
		if w.root(); len(w.findings) > 0 {
			t.Fatalf("%q passes for plain, but has %s", link, w.findings[0].Code)
		}
	}
	return true
}

func TestPlainLinksHaveNoFault(t *testing.T) {
	random, plain := rand.New(rand.NewPCG(17, 4)), 0
	starts := []string{"/", "/?", "/?k=", "https://example.com/", "http://example.com/a.html?k="}
	for range 100_000 {
		if checkPlainLink(t, starts[random.IntN(len(starts))]+nearlyPlain(random)) {
			plain++
		}
	}
	if plain < 5000 {
		t.Errorf("only %d links were plain", plain)
	}
}

func TestPlainLinksOfTheCorporaHaveNoFault(t *testing.T) {
	for _, name := range []string{"fsst/urls2.txt", "elastic/referrers.txt", "elastic/request-targets.txt"} {
		for _, line := range testdata.Lines(t, "corpus/"+name) {
			checkPlainLink(t, line)
		}
	}
}

func TestOrdinaryLeavesHaveNoStructureAndNoFault(t *testing.T) {
	random, ordinary := rand.New(rand.NewPCG(17, 5)), 0
	for range 50_000 {
		p := piece{text: nearlyPlain(random)}
		if !isOrdinaryLeaf(p.text) {
			continue
		}
		ordinary++
		value := decode(p.text, 0)
		for _, r := range []role{inHost, inSegment, inQuery, inFragment, inData, inForm, inText} {
			c := checker{input: p.text, limit: maxFindings}
			c.checkValue(p, value, nestedKind(value, true), r)
			for _, f := range c.findings {
				if f.Code != LowercaseHex {
					t.Fatalf("%q passes for ordinary, but has %s", p.text, f.Code)
				}
			}
		}
		if kind := nestedKind(value, true); kind != "" {
			t.Fatalf("%q passes for ordinary, but is a %s", p.text, kind)
		}
	}
	if ordinary < 1000 {
		t.Errorf("only %d leaves were ordinary", ordinary)
	}
}
