package explain

import (
	"slices"
	"strings"
	"testing"
)

func explain(t *testing.T, input string, showSecrets bool) *Report {
	t.Helper()
	r, err := Explain(input, showSecrets)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

const noFix = "(none)"

// Each input has its span between « and », and no other finding of the code.
var findingCases = []struct {
	code        Code
	marked, fix string
}{
	{StrayPercent, "https://example.net/sale/30«%»-off", "%25"},
	{StrayPercent, "/go?to=https%3A%2F%2Fexample.net%2F9«%25»", "%2525"},
	{StrayPercent, "100«%» sure", "%25"},
	{DoubleEncoded, "https://example.net/cb?redirect_uri=«http%253A%252F%252Fapp.example%252F»&x=1", "http%3A%2F%2Fapp.example%2F"},
	{DoubleEncoded, "/«caf%2525C3%2525A9»", "caf%25C3%25A9"},
	{DoubleEncoded, "?next=«https%253A%252F%252Fa.example%252F%253Fq%253DR%252526D»", "https%3A%2F%2Fa.example%2F%3Fq%3DR%2526D"},
	{DoubleEncoded, "«Q3%2520r t.pdf»", "Q3%20r t.pdf"},
	{IllegalCharacter, "Q3%2520r« »t.pdf", "%20"},
	{Mojibake, "/«%C3%90%C2%BC%C3%90%C2%B8%C3%91%C2%80»", "%D0%BC%D0%B8%D1%80"},
	{Mojibake, "caf«%C3%83%C2%A9»", "%C3%A9"},
	{Mojibake, "https://example.net/it«â€™»s", "’"},
	{QuotedPrintable, "https://example.net/?a«=3D1&lo=\r\nng=3D»2", "=1&long="},
	{QuotedPrintable, "https://example.net/?id«=3D»1207", "="},
	{DoubledScheme, "«http://»https://example.net/", ""},
	{DoubledScheme, "«https://»mailto:ann@example.net", ""},
	{SecondQuestionMark, "/a?id=7«?»utm_source=x", "&"},
	{SecondQuestionMark, "/a?«?»id=7", ""},
	{EncodedDelimiter, "/page«%3F»id=1", "?"},
	{EncodedDelimiter, "/page.php«%3Fid%3D1»", "?id=1"},
	{EncodedDelimiter, "/page?«a%3D1%26b%3D2»", "a=1&b=2"},
	{EncodedDelimiter, "«https%3A%2F%2Fexample.net%2Fa%2520b»", "https://example.net/a%20b"},
	{EncodedDelimiter, "https://«example.net%2Fa»", "example.net/a"},
	{TrailingPunctuation, "https://example.net/a_(b)«).»", ""},
	{TrailingPunctuation, "https://example.net/a.html«,»", ""},
	{SCPAddress, "«git@host:a/b»", "ssh://git@host/a/b"},
	{HTMLEntity, "?a=1«®»ion=eu", "&reg"},
	{HTMLEntity, "?a=1«%C3%97»tamp=5", "&times"},
	{HashInData, "tel:*123«#»", "%23"},
	{HashInData, `/?f={"c":"«#»fff"}&a=1`, "%23"},
	{EncodedDotSegment, "/pub/«..;x»/admin", noFix},
	{JSEscape, "/s?q=«%E9t%u0416»", "%C3%A9t%D0%96"},
	{InvisibleCharacter, "/a%C«\u200b»3%A9", ""},
	{UnescapedUserinfo, "DATABASE_URL=postgres://app:«Zq@Xw#Kv9»@db.example/s", "Zq%40Xw%23Kv9"},
	{UnescapedUserinfo, `export DB="postgres://app:«Zq@Xw#Kv9»@db.example/s"`, "Zq%40Xw%23Kv9"},
	{UnescapedUserinfo, "psql 'postgres://app:«Zq@Xw#Kv9»@db.example/s?user=ann@example.com' -c x", "Zq%40Xw%23Kv9"},
	{UnescapedUserinfo, "jdbc:postgresql://app:«Zq@Xw#Kv9»@db.example/s", "Zq%40Xw%23Kv9"},
	{UnescapedUserinfo, "https://elastic:«Zq@Xw.Jj#Kv9»@es.example:9200/i", "Zq%40Xw.Jj%23Kv9"},
	{UnescapedUserinfo, "http://admin:«2024#Zq@Kv9»@db.example/", "2024%23Zq%40Kv9"},
	{DoubleEncoded, "/a/«%252e%252e»/b", "%2e%2e"},
	{DoubleEncoded, `{"link":"https:\/\/example.net\/«a%2520b»"}`, "a%20b"},
	{PlusAmbiguous, "/s?q=Age«+of+the+rhythmic+»gymnast", "%20of%20the%20rhythmic%20"},
	{PlusAmbiguous, "/s?to=ann«+»news@example.net", "%2B"},
	{PlusAmbiguous, "at=2031-05-06T07:08:09«+»02:00", "%2B"},
	{PlusInBase64, "/confirm?key=Zm9vYmF«+»c2VjcmV0S2V5MDE=", "%2B"},
	{PlusInBase64, "/confirm?key=u7Gk«+»P2xQ9mWv4Lz8RtYb1Nc", "%2B"},
	{EncodedSlash, "https://example.net/repos/org«%2F»name/tags", noFix},
	{EncodedDotSegment, "https://example.net/static/«.%2E»/env", ".."},
	{EncodedDotSegment, "/static/«..%2Fenv»", noFix},
	{InvalidUTF8, "https://example.net/men«%FC».html", noFix},
	{InvalidUTF8, "/s?q=%D0%9C%D0%B8«%D1»", noFix},
	{InvalidUTF8, "/caf«\xe9»", noFix},
	{JSEscape, "/s?q=«%uD83D%uDE00»!", "%F0%9F%98%80"},
	{JSEscape, "/s?q=«%uD83D»", noFix},
	{LowercaseHex, "/na«%c3%afve%20caf%C3%a9»s", "%C3%AFve%20caf%C3%A9"},
	{NeedlessEscape, "/«%7e»ann", "~"},
	{IllegalCharacter, "https://example.net/my« first »file", "%20first%20"},
	{IllegalCharacter, "/?ids«[0]»=7", "%5B0%5D"},
	{IllegalCharacter, "https://example.net/a#b«#»c", "%23"},
	{IllegalCharacter, "«  »https://example.net/", ""},
	{IllegalCharacter, "https://example.net/«日本»", "%E6%97%A5%E6%9C%AC"},
	{IllegalCharacter, "https://«bücher.example»/", "xn--bcher-kva.example"},
	{ControlCharacter, "/avatar.php«%00».png", ""},
	{ControlCharacter, "https://example.net/a«\r\n»", ""},
	{InvisibleCharacter, "https://example.net/item/7«%E2%80%8B»", ""},
	{InvisibleCharacter, "«\ufeff»https://example.net/", ""},
	{InvisibleCharacter, "/s?q=10«%C2%A0»kg", "%20"},
	{InvisibleCharacter, "/gpj.«%E2%80%AE»exe", ""},
	{HTMLEntity, "https://example.net/list?sort=new«&amp;»page=3", "&"},
	{HTMLEntity, "/list?a=1«&amp;amp%3B»b=3", "&"},
	{HTMLEntity, "/list?a=1«&#038;»b=3", "&"},
	{HTMLEntity, "/go?to=%2Flist%3Fa%3D1«%26amp%3B»b%3D2", "%26"},
	{UnescapedUserinfo, "redis://app:«a/b#c@d»@cache.example:6379/0", "a%2Fb%23c%40d"},
	{UnescapedUserinfo, "smtp://«ann@example.net»:pw@mail.example", "ann%40example.net"},
	{UnescapedUserinfo, "https://app:«5%x»@example.net", "5%25x"},
	{MissingScheme, "«example.net»/a", "https://example.net"},
	{MissingScheme, "«build-7»:8080/x", "https://build-7"},
	{MissingScheme, "«http//»example.net", "http://"},
	{MissingScheme, "«app»:pw@db.example/shop", noFix},
	{MissingScheme, "«app%2B1»:pw@db.example", noFix},
	{StrayPercent, "a«%».%3F=", "%25"},
	{StrayPercent, "page?«%»=", "%25"},
	{HashInData, "data:text/css,a%7Bcolor:«#»f00%7D", "%23"},
	{HashInData, "https://example.net/badge?color=«#»ff8800", "%23"},
	{HashInData, "/jobs?lang=C«#»&page=2", "%23"},
	{BrowserDiffers, `https://good.example«\»@evil.example/`, "/"},
	{BrowserDiffers, "https«:/»example.net/", "://"},
	{BrowserDiffers, "http://«3221225985»/", "192.0.2.1"},
	{BrowserDiffers, "http://«ｅxample.net»/", "example.net"},
	{BrowserDiffers, "http://example.net:«80a»/", noFix},
	{BrowserDiffers, "/go?to=https%3A%2F%2Fgood.example«%5C»%40evil.example", "%2F"},
}

var unmark = strings.NewReplacer("«", "", "»", "")

func TestFindings(t *testing.T) {
	for _, c := range findingCases {
		input := unmark.Replace(c.marked)
		found := slices.DeleteFunc(explain(t, input, true).Findings, func(f Finding) bool { return f.Code != c.code })
		if len(found) != 1 {
			t.Errorf("%q has %d findings of %s", c.marked, len(found), c.code)
			continue
		}
		f, fix := found[0], noFix
		if f.Fix != nil {
			fix = *f.Fix
		}
		if marked := input[:f.Start] + "«" + input[f.Start:f.End] + "»" + input[f.End:]; marked != c.marked || fix != c.fix {
			t.Errorf("%s: got %q with the fix %q, want %q with %q", c.code, marked, fix, c.marked, c.fix)
		}
		checkLaws(t, input)
		checkFixes(t, input)
	}
}

func TestNoFalseAlarms(t *testing.T) {
	for _, input := range []string{
		"", "hello, world", "Note: 1 + 1 = 2", "report.pdf", "12:30", `C:\Users\ann`, "dGVzdA==", "a=1&b=x%0D%0Ay",
		"https://example.net/a+b/c;v=1/@ann?x=a/b?c&flag#top",
		"https://example.net/in?next=%2Fs%3Fq%3Da%2520b%26r%3Dc%2Bd",
		"https://example.net/in?next=%2Fdocs%2Fa%2520b",
		"https://example.net/s?q=100%25&like=%25de%25&fr=50%25de%20rabais&id=7%2541",
		"https://example.net/s?f=%7B%0A%22a%22%3A%2250%25%22%7D",
		"https://example.net/%D9%85%DB%8C%E2%80%8C%D8%B1%D9%88%D9%85", // Persian needs its non-joiner
		"https://example.net/?e=%E2%9D%A4%EF%B8%8F%E2%80%8D%F0%9F%94%A5",
		"https://example.net/#:~:text=well%2Dknown",
		"https://example.net/?q=#results", "https://archive.example/2031/http://example.net/",
		"http://[2001:DB8:0::1]:8080/", "HTTP://Example.NET", "http://192.0.2.1/a/../b",
		"postgres://db.example:5432/shop?user=ann@example.net", "postgres://db.example:5432?user=ann@example.com",
		"name=Ada+King&city=New+York", "mongodb://h1:1,h2:1/db", "jdbc:sqlserver://db:1433;user=ann", "jdbc:oracle:thin:@db.example:1521/shop",
		"app:pw@tcp(db:3306)/shop", "https://example.net/auth?client_id=1&state=%252Fdocs%252Fa", "/auth?state=n1%3Adocs%2Fa%2520b",
		"/?q=use%20%2520%20for%20a%20space", "/?id=3D5F2A", "/?view=3D", "/?id=3D4F21&h=3DA9C0", "/?a=3D&b=3D", "/?q=3D%20printer&c=3D-print", "/wiki/:)", "jdbc:sqlserver://db:1433;user=ann@corp", "/?q=3Dprinter", "/in?next=/s?q=1", "/wiki/Apple_Inc.", "/wiki/Go_(game)",
		"/s?q=smile%20%3A)", "/%C3%9A%C5%BEice", "/gro%C3%9F%E2%80%9C", "/docs/..", "see https://example.net/a.html.",
		"mailto:ann@example.net?body=a+b%0D%0Ac", "tel:5550100", "urn:isbn:0451450523", "file:///C:/a%20b",
		"data:image/png;base64,iVBO+w0KGgo=#frame", "data:application/octet-stream,%00%FF",
	} {
		if found := explain(t, input, false).Findings; len(found) > 0 {
			t.Errorf("%q has %+v", input, found)
		}
	}
}

func TestInvalidUTF8OffersReadings(t *testing.T) {
	for input, want := range map[string]Candidate{
		"/?q=%C4%EE%EC+%E8%E7": {"windows-1251", "Дом+из", "%D0%94%D0%BE%D0%BC+%D0%B8%D0%B7"},
		"/%83A%83C":            {"shift_jis", "アイ", "%E3%82%A2%E3%82%A4"},
	} {
		found := explain(t, input, false).Findings
		i := slices.IndexFunc(found, func(f Finding) bool { return f.Code == InvalidUTF8 })
		if i < 0 || found[i].Fix != nil || !slices.Contains(found[i].Candidates, want) {
			t.Errorf("%q has %+v, want the candidate %v and no fix", input, found, want)
		}
	}
}
