package explain

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/render"
)

// outline lists the named and the innermost nodes with the input that each spans.
func outline(input string, n Node, depth int) (lines []string) {
	if n.Name != "" || len(n.Children) == 0 {
		lines = append(lines, fmt.Sprintf("%d %s %s=%s from %s", depth, n.Kind, n.Name, n.Text, input[n.Start:n.End]))
	}
	for _, child := range n.Children {
		lines = append(lines, outline(input, child, depth+1)...)
	}
	return lines
}

func TestTreeDecodesEachValueOnce(t *testing.T) {
	const input = `app://h:1/a%2Fb?on&j=%7B%22u%22:+[%22\/%3Fq=x%2520y%22]%7D#k=%FF`
	want := []string{
		"1 scheme =app from app",
		"1 host =h from h",
		"1 port =1 from 1",
		"2 segment =a/b from a%2Fb",
		"2 flag on= from on",
		`2 param j={"u":+["\/?q=x%20y"]} from j=%7B%22u%22:+[%22\/%3Fq=x%2520y%22]%7D`,
		`4 field /u/0=/?q=x%20y from \/%3Fq=x%2520y`,
		"7 segment = from ",
		"7 param q=x y from q=x%2520y",
		"2 param k=<FF> from k=%FF",
	}
	if got := outline(input, explain(t, input, false).Tree, 0); !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestBrowserServerAndSizes(t *testing.T) {
	r := explain(t, "https://u@Example.net:443/x/../é%2F?a=1+2%2B3#top", false)
	if want := "https://u@example.net/%C3%A9%2F?a=1+2%2B3#top"; r.Browser.URL != want {
		t.Errorf("browser: %+v", r.Browser)
	}
	if want := (&Server{"example.net", "/%C3%A9%2F?a=1+2%2B3", "/é/", []Pair{{"a", "1 2+3"}}}); !reflect.DeepEqual(r.Server, want) {
		t.Errorf("server: %+v", r.Server)
	}
	if want := (Sizes{Size{50, 49}, Size{46, 45}, Size{45, 45}, 2}); r.Sizes != want {
		t.Errorf("sizes: %+v", r.Sizes)
	}
}

func TestLimits(t *testing.T) {
	if _, err := Explain(strings.Repeat("a", MaxInput+1), false); !errors.Is(err, ErrTooLong) {
		t.Errorf("over the limit: %v", err)
	}

	r := explain(t, "/?"+strings.Repeat("a=%&", 2*maxNodes)+"password=late", false)
	if params := r.Tree.Children[1].Children; len(params) > maxNodes || len(r.Findings) != maxFindings || len(r.Notes) != 3 || !r.Masked {
		t.Errorf("%d params, %d findings, masked %v, notes %q", len(params), len(r.Findings), r.Masked, r.Notes)
	}
	if text := marshal(t, explain(t, "/?"+strings.Repeat("a=b=c&", 4*maxNodes), false)); strings.Count(text, `"kind"`) > maxNodes+50 {
		t.Errorf("%d nodes", strings.Count(text, `"kind"`))
	}

	nested := "/?q=1"
	for depth := range maxDepth + 2 {
		if notes := explain(t, nested, false).Notes; (len(notes) > 0) != (depth > maxDepth) {
			t.Errorf("at depth %d the notes are %q", depth, notes)
		}
		nested = "/?n=" + string(percent.Encode(nested, percent.Component))
	}
}

func TestTextMarksTheSpanUnderWideCharacters(t *testing.T) {
	input := "/" + strings.Repeat("x", 100) + "?q=日本%&" + strings.Repeat("y", 100)
	r := explain(t, input, false)
	want := "\n  …xxxxxxxxxx?q=日本%&yyyyyyyyyyyyyyyyy…\n" + strings.Repeat(" ", 20) + "^\n"
	if text := string(r.AppendText(nil, render.Style{Width: 40})); !strings.Contains(text, want) {
		t.Errorf("got\n%s", text)
	}
	if text := string(r.AppendText(nil, render.Style{Color: true, Width: 40})); !strings.Contains(text, "日本\x1b[31m%\x1b[0m&") {
		t.Errorf("got %q", text)
	}
}

func TestValuesAreSplitAsMeant(t *testing.T) {
	for input, want := range map[string]string{
		"?f=%7B%22name%22%3A%22Ada+Lovelace%22%7D": "4 field /name=Ada Lovelace from Ada+Lovelace",
		" a=1&b=2":       "1 param b=2 from b=2",
		"dc:title=x&b=2": "1 param dc:title=x from dc:title=x",
		"?scope=https%3A%2F%2Fa.example%2Fx+https%3A%2F%2Fb.example": "4 item =https://b.example from https%3A%2F%2Fb.example",
		`{"a":[],"b":{}}`:        "1 field /b={} from {}",
		"mongodb://h1:1,h2:2/db": "1 host =h2 from h2",
		"GET /a?b=1 HTTP/1.1":    "3 param b=1 from b=1",
	} {
		if got := outline(input, explain(t, input, false).Tree, 0); !slices.Contains(got, want) {
			t.Errorf("%q gives\n%s", input, strings.Join(got, "\n"))
		}
	}
}

func TestFixedAndRedacted(t *testing.T) {
	const input = "https://u:pw@example.net/a b?token=abc"
	if r := explain(t, input, false); r.Fixed != "" || !r.FixedMasked || r.Redacted != "https://u:xxxxx@example.net/a b?token=xxxxx" {
		t.Errorf("masked: %+v", r)
	}
	if r := explain(t, input, true); r.Fixed != "https://u:pw@example.net/a%20b?token=abc" || r.FixedMasked {
		t.Errorf("shown: %+v", r)
	}
}

func TestLint(t *testing.T) {
	for link, want := range map[string]Code{
		"https://example.net/café?f=A|B&ids[]={id}#a#b": "", "../b.md#top": "", "go.mod": "", "v1.x/doc": "", "javascript:f(1 % 2)": "",
		"https://example.net/new?body=a%0Ab": "", "https://example.net/?id=12.": "", "": "",
		"Q3%2520report": DoubleEncoded, "a b.md": IllegalCharacter, `img\a.png`: BrowserDiffers, "www.example.net/a": MissingScheme, "/a?b=1&amp;c=2": HTMLEntity,
		"s3://arn:aws:s3:::b": "", "/a#\uFE0F-start": "", "/#?x=1?y=2": "", "/m?q=http%3A%2Fwww": "", "/?code=%23a%0Ab%253%5D": "",
	} {
		if found := Lint(link); want == "" && len(found) > 0 || want != "" && (len(found) != 1 || found[0].Code != want) {
			t.Errorf("%q has %+v, want %q", link, found, want)
		}
	}
	if found := Lint("/?token=a b"); len(found) != 1 || found[0].Fix != nil && strings.Contains(*found[0].Fix, "a") {
		t.Errorf("a fix shows a token: %+v", found)
	}
}
