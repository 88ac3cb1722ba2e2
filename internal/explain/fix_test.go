package explain

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/percent/percent"
	"github.com/percent/percent/uri"
)

func fix(t *testing.T, link string) Repair {
	t.Helper()
	var r Repair
	err := r.Fix(link)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// checkRepair checks that Fix is idempotent, says what it did, and agrees with the full walk.
func checkRepair(t *testing.T, input string) {
	t.Helper()
	r := fix(t, input)
	if again := fix(t, r.Link); again.Link != r.Link || len(again.Applied) > 0 {
		t.Fatalf("%q is fixed to %q, and then to %q", input, r.Link, again.Link)
	}
	if (r.Link != input) != (len(r.Applied) > 0) {
		t.Fatalf("%q is fixed to %q by %v", input, r.Link, r.Applied)
	}
	checkPlainLink(t, input)
}

func TestFix(t *testing.T) {
	for input, want := range map[string]string{
		"https://l.example/in?c=web&amp;next=https%253A%252F%252Fa.example%252Fs%253Fq%253DR%252526D&n=Ada King": "https://l.example/in?c=web&next=https%3A%2F%2Fa.example%2Fs%3Fq%3DR%2526D&n=Ada%20King",

		" https://https://e.example/caf%2525C3%2525A9.html). ":   "https://e.example/caf%C3%A9.html",
		"https://e.example/?x=3D1&amp;y=3Dab":                    "https://e.example/?x=1&y=ab",
		`DB="postgres://app:Zq@Xw#Kv9@db.example/s?u=a@b.c" # x`: `DB="postgres://app:Zq%40Xw%23Kv9@db.example/s?u=a@b.c" # x`,
		"ht\u200btps://e.example:80\u200b80/a\n/b":               "https://e.example:8080/a/b",
		"Q3%2520report":                              "Q3%20report",
		"<https://e.example/a?b=1>.":                 "https://e.example/a?b=1",
		"<https:// e.example/a b?c=1>":               "https://e.example/a%20b?c=1",
		`https:\/\/e.example\/a\_b?c=1\u0026d=2`:     "https://e.example/a_b?c=1&d=2",
		"https://e.example/lo=\r\nng&utm_source=3Dx": "https://e.example/long?utm_source=x",
		"ttps://e.example/a&nbsp;":                   "https://e.example/a",
		"https: //e.example/a":                       "https://e.example/a",
		"https&#x3A;&#x2F;&#x2F;e.example":           "https://e.example",
		"[t](https://e.example/a?b=1)":               "[t](https://e.example/a?b=1)",
		"https://e.example/a\thttps://f.example/":    "https://e.example/a\thttps://f.example/",
		"/map?x=1?y=2?z=3":                           "/map?x=1&y=2&z=3",
		`http:\\e.example\a`:                         "http://e.example/a",
		"/?t=2031-05-06T07:08:09+02:00&off=30%":      "/?t=2031-05-06T07:08:09%2B02:00&off=30%25",

		"/a.html）": "/a.html", "/a.pdf»": "/a.pdf", "/東京.html。": "/東京.html", "/%C3%99%C2%88": "/%D9%88", "/Ùˆ": "/و", "/HÃ”TEL": "/HÔTEL",
		"/?a=1×tamp=5": "/?a=1&timestamp=5", "/?a=1%C2%A2er=0,0": "/?a=1&center=0,0",
	} {
		if got := fix(t, input); got.Link != want || len(got.Left) > 0 {
			t.Errorf("%q gives %+v", input, got)
		}
	}
}

func TestFixLeavesWhatIsUncertain(t *testing.T) {
	for input, code := range map[string]Code{
		"/r%E9sum%E9": InvalidUTF8, "/a%2": StrayPercent, "/?q=%s": StrayPercent, "/a%00": ControlCharacter, "/10%C2%A0kg": InvisibleCharacter,
		"example.com/a": MissingScheme, "/users/{id}": IllegalCharacter, "/a/%2e%2e/b": EncodedDotSegment, "http://0x7f.1/": BrowserDiffers,
		`https://good.example\@evil.example/`: BrowserDiffers, "/?id=12.": TrailingPunctuation, "git@host:a/b": SCPAddress,
		"/?to=ann+news@example.net": PlusAmbiguous, "/%D7%90%E2%80%8Fa": InvisibleCharacter, "100% sure": StrayPercent, "/?id=3D1207": QuotedPrintable,
		"/a<https://e.example/a>": IllegalCharacter, "/long\n> /path": ControlCharacter, "/?u=*|EMAIL|*&n=%FIRST%": StrayPercent, "/job/a%252Fb/1": DoubleEncoded,
		"/a%2520b?X-Amz-Signature=1": DoubleEncoded, "/a.pdf%20": TrailingPunctuation, "/a.html%23b": EncodedDelimiter, "/a%3Fp=1.html": EncodedDelimiter,
		`http://\xe4\xe5.example/`: BrowserDiffers, "/“ĐÃ”": Mojibake, "/IRM%C3%83%E2%80%A6": Mojibake, "/wiki/Tea）": TrailingPunctuation,
	} {
		got := fix(t, input)
		if got.Link != input || !slices.ContainsFunc(got.Left, func(f Finding) bool { return f.Code == code }) {
			t.Errorf("%q gives %+v, want %s left", input, got, code)
		}
	}
}

func TestFixLeavesSoundText(t *testing.T) {
	links := []string{"/?q=5%C3%972=10", "/?t=20°C=68°F", "/?q=a×b=c", "/?q=§5=old", "/（a.html）", "data:text/html,1&lt;2&amp;lt;3"}
	for _, text := range []string{"1\uFE0F\u20E3", "#\uFE0F\u20E3", "❤\uFE0F", "❤\uFE0F\u200D🔥", "👨\u200D👩", "می\u200Cخواهم", "ไทย\u200Bไทย"} {
		u := uri.MustParse("https://e.example/" + component(text) + "?q=" + component(text))
		links = append(links, u.String(), u.IRI())
	}
	for _, link := range links {
		if got := fix(t, link); got.Link != link || len(got.Left) > 0 || Lint(link) != nil {
			t.Errorf("%q gives %+v", link, got)
		}
	}
}

func TestLintAgreesWithExplain(t *testing.T) {
	for link, want := range map[string][]Code{
		"/?q=a%EF%B8%8Fb":         {InvisibleCharacter},
		"/s?q=a&#38;p=2&#38;l=cs": {HTMLEntity, HTMLEntity},
	} {
		for _, findings := range [][]Finding{Lint(link), explain(t, link, false).Findings} {
			if !slices.EqualFunc(findings, want, func(f Finding, code Code) bool { return f.Code == code }) {
				t.Errorf("%q has %+v, want %v", link, findings, want)
			}
		}
	}
}

// A builder makes sound links from data, with one of the usual encoders.
type builder struct {
	*rand.Rand
	encode func(string) string // a query's key or value
}

func component(s string) string { return string(percent.Encode(s, percent.Component)) }

// likeJavaScript leaves raw what encodeURIComponent does.
func likeJavaScript(s string) string {
	return strings.NewReplacer("%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(component(s))
}

var words = strings.Split("report,Q3 results,R&D,a+b,100%,50% off,C++,café,Müller,naïve façade,мир,Привет мир,東京,日本語,한국,مرحبا,שלום,"+
	"Ελλάδα,नमस्ते,🙂,x=1,a/b,what?,#1,ann@example.com,it's,(draft),2031-05-06,Ada King,\"quoted\",€5,Tiếng Việt,42,Inc.,wow!,:-),50%de,a&b=c,x?y=1,3D,a;b,/tmp/x,R&amp;D", ",")

func pick[T any](b builder, from ...T) T { return from[b.IntN(len(from))] }

func (b builder) value(depth int) string {
	switch n := b.IntN(10); {
	case depth > 0 && n < 2:
		return b.link(depth - 1)
	case depth > 0 && n < 3:
		text, _ := json.Marshal(map[string]any{"q": b.value(depth - 1), "n": []int{1}})
		return string(text)
	}
	return pick(b, words...)
}

func (b builder) link(depth int) string {
	link := pick(b, "https://", "http://") + pick(b, "example.com", "shop.example:8443", "a-1.example.org")
	for range 1 + b.IntN(3) {
		link += "/" + component(pick(b, words...))
	}
	for i := range b.IntN(4) {
		link += string("?&"[min(i, 1)]) + pick(b, "q", "next", "id", "lang", "state", "f") + "=" + b.encode(b.value(depth))
	}
	return link + pick(b, "", "", "#top")
}

// part applies damage to one of the pattern's first groups in the link.
func (b builder) part(link, pattern string, damage func(string) string) string {
	matches := compiled(pattern).FindAllStringSubmatchIndex(link, -1)
	if matches == nil {
		return link
	}
	m := pick(b, matches...)
	return link[:m[2]] + damage(link[m[2]:m[3]]) + link[m[3]:]
}

var patterns = map[string]*regexp.Regexp{}

func compiled(pattern string) *regexp.Regexp {
	if patterns[pattern] == nil {
		patterns[pattern] = regexp.MustCompile(pattern)
	}
	return patterns[pattern]
}

// eachText applies damage to each run of escaped characters outside ASCII.
func eachText(link string, damage func(string) string) string {
	return compiled(`(%[89A-F][0-9A-F])+`).ReplaceAllStringFunc(link, func(run string) string { return damage(decode(run, 0)) })
}

func again(s string) string { return strings.ReplaceAll(s, "%", "%25") }

var damages = []struct {
	name  string
	apply func(b builder, link string) string
}{
	{"mojibake", func(b builder, link string) string {
		table := pick(b, charmap.Windows1252, charmap.ISO8859_1)
		return eachText(link, func(text string) (out string) {
			for _, c := range []byte(text) {
				if r := table.DecodeByte(c); r != utf8.RuneError {
					out += string(r)
				} else {
					out += string(rune(c))
				}
			}
			return component(out)
		})
	}},
	{"%u", func(_ builder, link string) string {
		return eachText(link, func(text string) (out string) {
			for _, unit := range utf16.Encode([]rune(text)) {
				out += fmt.Sprintf("%%u%04X", unit)
			}
			return out
		})
	}},
	{"raw spaces", func(_ builder, link string) string { return strings.ReplaceAll(link, "%20", " ") }},
	{"a layer on a value", func(b builder, link string) string {
		return b.part(link, `=([^&#]*%[^&#]*)`, pick(b, b.encode, again))
	}},
	{"a layer on the path", func(b builder, link string) string { return b.part(link, `^\w+://[^/]*([^?#]*)`, again) }},
	{"entities", func(b builder, link string) string {
		return strings.ReplaceAll(link, "&", pick(b, "&amp;", "&#38;", "&amp;amp;"))
	}},
	{"an invisible character", func(b builder, link string) string {
		at := b.IntN(len(link) + 1)
		return link[:at] + pick(b, "\u200B", "\uFEFF", "\u00AD", "\u200E", "\u2060", "\u200D") + link[at:]
	}},
	{"a doubled scheme", func(b builder, link string) string { return pick(b, "http://", "https://") + link }},
	{"a layer on the link", func(b builder, link string) string { return pick(b, b.encode, again)(link) }},
}

func TestFixRestoresDamagedLinks(t *testing.T) {
	const links = 2000
	random := rand.New(rand.NewPCG(15, 98))
	var failures []string
	for n := 0; n < links; {
		b := builder{Rand: random}
		b.encode = pick(b, component, url.QueryEscape, likeJavaScript)
		sound := b.link(3)
		if got := fix(t, sound); got.Link != sound {
			t.Fatalf("the sound link\n%s\nis changed by %v to\n%s", sound, got.Applied, got.Link)
		}
		chosen := random.Perm(len(damages))[:1+random.IntN(2)]
		slices.Sort(chosen)
		damaged, how := sound, ""
		for _, i := range chosen {
			damaged, how = damages[i].apply(b, damaged), how+damages[i].name+"; "
		}
		if damaged == sound {
			continue
		}
		n++
		checkRepair(t, damaged)
		if got := fix(t, damaged).Link; got != sound {
			failures = append(failures, fmt.Sprintf("%s\n from %s\n  got %s\n want %s", how, damaged, got, sound))
		}
	}
	t.Logf("%d of %d restored", links-len(failures), links)
	if len(failures) > links/50 {
		slices.SortFunc(failures, func(a, b string) int { return len(a) - len(b) })
		t.Errorf("under 98%% restored; the shortest failures:\n%s", strings.Join(failures[:10], "\n"))
	}
}

func FuzzFix(f *testing.F) {
	for _, c := range findingCases {
		f.Add(unmark.Replace(c.marked))
	}
	f.Fuzz(func(t *testing.T, input string) {
		if len(input) <= MaxInput/len("%20") {
			checkRepair(t, input)
			Lint(input)
		}
	})
}

// BenchmarkFixRepeats shows that the time for a byte does not grow with the link.
func BenchmarkFixRepeats(b *testing.B) {
	for _, unit := range []string{
		"[", ")", "http://", "@", "password=", "%", "%a", "%25", "a=%&", "&amp;", "=3D", "?a=1", "a\u200b", "a%E2%80%8E", "%u0416a", "Ã©a", "Ã", "x://a ", "#", "{", "/", "a b/",
	} {
		for _, size := range []int{1e4, 1e6} {
			for _, start := range []string{"", "https://e.example/?q="} {
				link := start + strings.Repeat(unit, size/len(unit))
				b.Run(fmt.Sprintf("%.1s%q/%d", start, unit, size), func(b *testing.B) {
					b.SetBytes(int64(len(link)))
					for b.Loop() {
						_ = new(Repair).Fix(link)
					}
				})
			}
		}
	}
}
