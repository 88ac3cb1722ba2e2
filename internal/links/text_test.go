package links

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var underlined = regexp.MustCompile(`⟦(.*?)⟧`)

// checkText takes plain text with ⟦ and ⟧ around each link.
func checkText(t *testing.T, format Format, marked string) {
	t.Helper()
	var urls []string
	for _, match := range underlined.FindAllStringSubmatch(marked, -1) {
		urls = append(urls, match[1])
	}
	checkMarked(t, format, underlined.ReplaceAllString(marked, "→$1"), urls...)
}

func TestWhereALinkStartsAndEnds(t *testing.T) {
	for _, marked := range []string{
		"(see ⟦https://a.example/x⟧). Also ⟦https://a.example/Tea_(drink)⟧.\r\n⟦ftp://b.example⟧",
		"[⟦https://a.example⟧](⟦https://b.example/?ids[]=1&f={a}⟧) <⟦http://[::1]:80/⟧>",
		`{"a":"⟦https://a.example/x⟧\n⟦https://b.example⟧\t"} '⟦https://c.example/it⟧'s' ⟦https://d.example/it's⟧`,
		"⟦https://a.example/x?y=1⟧,⟦https://b.example⟧,Title ⟦https://c.example/@1,2;3⟧; ⟦https://d.example/?u=http://e,http://f⟧",
		"⟦s3://a/b⟧;⟦s3://c/d⟧ a|⟦https://a.example/x⟧|200 ⟦https://b.example/css?family=A|B⟧",
		"⟦https://u:p,q;r@a.example/⟧ ⟦https://a.example⟧,ann@b.example ⟦mongodb://h1:1,h2:2/db⟧",
		"**⟦https://a.example⟧** _⟦https://b.example/x⟧_ ⟦https://c.example/id_⟧ ⟦https://d.example/id-⟧?!",
		"见⟦https://a.example/茶_（饮料）⟧，和（⟦https://b.example⟧）。“⟦https://c.example/1–2⟧”—⟦https://d.example⟧\u00a0x",
		"⟦https://a.example/a\u200bb⟧\u200e ⟦https://a.example/caf\xE9⟧ ⟦https://a.example/100%⟧",
		"Visit⟦HTTPS://A.EXAMPLE⟧ 1.⟦ssh://a⟧ ⟦git+https://a⟧ ⟦com.example.app://done⟧ ⟦file:///C:\\a\\b⟧",
		"⟦mailto:ann@a.example?subject=Hi⟧, ⟦tel:+1-555-0100⟧. ⟦magnet:?xt=urn:btih:0a⟧",
		"<⟦https://a.example/a⟧|the label> <⟦https://b.example/?c=d|e⟧> [url]⟦https://c.example⟧[/url] ⟦https://d.example/a⟧[two words]",
		"⟦https://a.example⟧'s ⟦https://b.example/a⟧😀👍🏽 ⟦https://c.example/😀⟧ ⟦https://u:it's@d.example⟧",
		"⟦https://a.example/{{ page.v }}/{{ w }}/<name>/?a=<b>⟧ ⟦https://b.example/⟧<br>",
		"http:// or https://... ://a 10:30 hotel:5 tel: a mailto: a::b www.a.example ann@a.example",
	} {
		checkText(t, Text, marked)
	}
}

func TestEscapedAndWrappedLinks(t *testing.T) {
	checkMarked(t, Text, `{"a":"→https:\/\/a.example\/?b=1\u0026c=2"} →https://b.example/a\_b`, "https://a.example/?b=1&c=2", "https://b.example/a_b")
	checkMarked(t, Text, "<→https://a.example/lo\r\n  ng/\r\npath> <→https://b.example\nis down>", "https://a.example/long/path", "https://b.example")
	checkText(t, ASCIIDoc, "⟦https://a.example/⟧[Text] link:⟦https://b.example/?c=1⟧[100% free] image::⟦http://[::1]/a.png⟧[]")
}

// The generator knows where each link lies, so a miss and a false alarm both fail.
func TestLinksPlantedInProseAreFoundExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 500 {
		var marked strings.Builder
		for range random.IntN(8) {
			link := pick("https://a.example", "http://bücher.example:8080", "s3://b", "https://u:p@[::1]") + "/"
			for range random.IntN(5) {
				link += pick("a", "a_(b)", "a,b", "a;b=1", "%2F", "é", "日本", "?q=1&r[]=2", "#top", "a.b", "/", "{id}", "@x", "a!b", "1:2")
			}
			before, after, _ := strings.Cut(pick("·", "(·)", "(see ·)", "<·>", `"·"`, "'·'", "[·]", "“·”", "「·」", "**·**", "url=·", "URL:·"), "·")
			marked.WriteString("Note: at 10:30 " + before + "⟦" + link + "⟧" + after + pick("", ".", ",", "?!", "...", ":", "。") + pick(" ", "\n", "\r\n", "\t"))
		}
		checkText(t, Text, marked.String())
	}
}

func TestPlacesHoldAcrossBlocksOfText(t *testing.T) {
	long := strings.Repeat("x", 300_000)
	checkText(t, Text, "\n"+strings.Repeat("word ", 60_000)+"⟦ws://a/"+long+"⟧ ⟦ws://b⟧\n ⟦ws://c⟧")
}
