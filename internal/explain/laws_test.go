package explain

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/render"
	"github.com/percent/percent/internal/testdata"
)

// marshal fails on text that is not UTF-8.
func marshal(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatalf("%+v: %v", v, err)
	}
	return string(text)
}

// checkLaws checks that spans nest, and that the report is fit for JSON and for a terminal.
func checkLaws(t *testing.T, input string) {
	t.Helper()
	for _, showSecrets := range []bool{false, true} {
		r := explain(t, input, showSecrets)
		marshal(t, r)
		checkSpans(t, input, r.Tree, 0, len(input))
		for _, f := range r.Findings {
			if f.Start < 0 || f.Start > f.End || f.End > len(input) || f.Message == "" {
				t.Fatalf("%q has %+v", input, f)
			}
		}
		text := string(r.AppendText(nil, render.Style{Width: 60}))
		if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !escape.Printable(r) }) {
			t.Fatalf("%q is rendered as %q", input, text)
		}
		if !r.Masked {
			return
		}
	}
}

func checkSpans(t *testing.T, input string, n Node, start, end int) {
	t.Helper()
	if n.Start < start || n.Start > n.End || n.End > end {
		t.Fatalf("%q: %+v is not within %d to %d", input, n, start, end)
	}
	start = n.Start
	for _, child := range n.Children {
		checkSpans(t, input, child, start, n.End)
		start = child.End
	}
}

// checkFixes checks that each fix removes its finding, and returns how many there are.
func checkFixes(t *testing.T, input string) (fixes int) {
	t.Helper()
	for _, f := range explain(t, input, true).Findings {
		var options []string
		if f.Fix != nil {
			options = append(options, *f.Fix)
		}
		for _, c := range f.Candidates {
			options = append(options, c.Fix)
		}
		for _, fix := range options {
			fixed := input[:f.Start] + fix + input[f.End:]
			for _, g := range explain(t, fixed, true).Findings {
				// These fixes take off one layer, and there may be another.
				isLayer := (f.Code == DoubleEncoded || f.Code == EncodedDelimiter || f.Code == QuotedPrintable || f.Code == Mojibake) && len(fixed) < len(input)
				if !isLayer && g.Code == f.Code && g.Message == f.Message && f.Start <= g.Start && g.End <= f.Start+len(fix) {
					t.Fatalf("%q still has %s at %d as %q", input, f.Code, g.Start, fixed)
				}
			}
		}
		fixes += len(options)
	}
	return fixes
}

func TestRandomInputsObeyTheLaws(t *testing.T) {
	starts := []string{"", "https://example.net/", "https://", "app://u:", "/?a=", "data:,", `{"a":"`, "k=", "/?u=http%3A%2F%2F"}
	pieces := strings.Fields(`/ ? # & = + @ : . \ % %25 %2F %2e %3F %3D %26 %20 %0A %E9 %c3%a9 %u00e9 %E2%80%8B &amp; a b.com 41 é [ ] "} \u00e9 pwd=`)
	pieces = append(pieces, " ", "\n", "\xff", "\u202e", "\x1b")
	random := rand.New(rand.NewPCG(6, 18))
	for range 2000 {
		input := starts[random.IntN(len(starts))]
		for range random.IntN(10) {
			input += pieces[random.IntN(len(pieces))]
		}
		checkLaws(t, input)
		checkFixes(t, input)
		checkRepair(t, input)
	}
}

func TestFixesWorkOnTheCorpora(t *testing.T) {
	for _, name := range []string{"fsst/urls2.txt", "elastic/referrers.txt", "elastic/request-targets.txt"} {
		fixes := 0
		for _, line := range testdata.Lines(t, "corpus/"+name) {
			fixes += checkFixes(t, line)
		}
		if fixes == 0 {
			t.Errorf("%s needs no fix at all", name)
		}
	}
}

func FuzzExplain(f *testing.F) {
	for _, c := range findingCases {
		f.Add(unmark.Replace(c.marked))
	}
	f.Fuzz(func(t *testing.T, input string) {
		if len(input) > 2000 {
			t.Skip("checkFixes is quadratic")
		}
		checkLaws(t, input)
		checkFixes(t, input)
	})
}
