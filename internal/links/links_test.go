package links

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// scanAll returns each link of a document as LINE:COLUMN URL.
func scanAll(src io.Reader, format Format) (found []string, err error) {
	err = Scan(src, format, func(link Link) { found = append(found, describe(link)) })
	return found, err
}

func describe(link Link) string {
	place := link.Place(0)
	return fmt.Sprintf("%d:%d %s", place.Line, place.Column, link.URL)
}

// checkMarked takes a document with a '→' where each link starts, and the links.
func checkMarked(t *testing.T, format Format, marked string, urls ...string) {
	t.Helper()
	var document string
	var want []string
	for i, piece := range strings.Split(marked, "→") {
		if i > 0 {
			want = append(want, fmt.Sprintf("%d:%d %s", strings.Count(document, "\n")+1, len(document)-strings.LastIndex(document, "\n"), urls[i-1]))
		}
		document += piece
	}
	for _, src := range []io.Reader{strings.NewReader(document), iotest.OneByteReader(strings.NewReader(document))} {
		if got, err := scanAll(src, format); !slices.Equal(got, want) || len(want) != len(urls) || err != nil {
			t.Errorf("%s %q\n got %q, %v\nwant %q", format, document, got, err, want)
			return
		}
	}
}

func TestMarkdown(t *testing.T) {
	check := func(marked string, urls ...string) { t.Helper(); checkMarked(t, Markdown, marked, urls...) }
	check("[a](→https://a.example/?x=1&amp;y=\\(2\\)&copy=3 \"title\") ![b](<→b c.png>)", "https://a.example/?x=1&y=(2)&copy=3", "b c.png")
	check("# T\r\n\r\n[![https://x.example](→i.svg)](→../b.md#top) []()", "i.svg", "../b.md#top")
	check("[a][r] and [r]\n\n[r]:\n  →/once 'title'\n[^1]: Footnote.\n", "/once")
	check("<→https://a.example/a\\_b&amp;> <→ann@a.example>", "https://a.example/a\\_b&amp;", "mailto:ann@a.example")
	check("`https://a.example` [a](→b)\n\n```\n[a](c)\n```\n\n    https://d.example\n", "b")
	check("See →https://a.example/__init__.py, →https://a.example/a\\_b?c&amp;d.", "https://a.example/__init__.py", "https://a.example/a_b?c&d")
	check("_See →https://a.example/x._ **→https://b.example**, ~~or →https://c.example~~", "https://a.example/x", "https://b.example", "https://c.example")
	check("|a|b|\n|-|-|\n|→https://a.example|c|", "https://a.example")
	check("a <a href=\"→x\">https://a.example</a> <code>https://b.example</code> →https://c.example <!-- https://d.example -->", "x", "https://c.example")
	check("\\`` [a](→a) \\`` [b](→b)\n\n`[c](c)`", "a", "b")
	check("a <a href=→/b/>https://c.example</a> <a/> →https://d.example", "/b/", "https://d.example")
	check("> <p><img\n> src=→a.png>\n\n<code>\n\n→https://a.example", "a.png", "https://a.example")
}

func TestTheMarkdownOfSiteGenerators(t *testing.T) {
	check := func(marked string, urls ...string) { t.Helper(); checkMarked(t, Markdown, marked, urls...) }
	check("---\nauthor:\n\n    url: '→https://a.example/a_b_'\n---\n[b](→b)", "https://a.example/a_b_", "b")
	check("---\n\n[a](→a)\n\n---\n", "a")
	check("!!! note\n\n    [a](→a)\n\n    ```\n    [b](b)\n    ```\n\n[^1]: Two words.\n\n    [c](→c)\n\nText.\n\n    [d](d)", "a", "c")
	check("<div markdown=\"1\">\n  [a](→a) <img src=→b>\n</div>\n\n<div>\n[c](c)\n</div>", "a", "b")
	check("{% highlight sh %}\nhttps://a.example\n{% endhighlight %}\n→https://b.example\n{{< highlight sh >}}\n[c](c)\n{{< /highlight >}}", "https://b.example")
	check(`[a](→{{ site.url }}/a) [b](→{{< ref "b.md" >}}) →https://c.example/{{ v }}/<name>/c`, "{{ site.url }}/a", `{{< ref "b.md" >}}`, "https://c.example/{{ v }}/<name>/c")
	check(`[a](→https://a.example/My File (1).pdf) ![b](→my shot.png "title") f[i](x, y) [c](see above)`, "https://a.example/My File (1).pdf", "my shot.png")
	checkMarked(t, MDX, "<Tabs>\n  <Tab>\n\n    [a](→a)\n    ```\n    [b](b)\n\n    ```\n  </Tab>\n</Tabs>\n<Link to=\"→c\">\n{/* https://d.example */}", "a", "c")
}

func TestLinksAreFoundPastTheParsersLimits(t *testing.T) {
	checkMarked(t, Markdown, strings.Repeat("- > ", 500)+"[a](→a)\n\n[b](→b)", "a", "b")
	checkMarked(t, Markdown, strings.Repeat("> ", maxNesting)+"    [code](code)\n\n"+strings.Repeat("> ", maxNesting+1)+"    [a](→a)", "a")
	checkMarked(t, HTML, "<img"+numbered(" a%d='>'", 2*manyAttributes)+" src=→a><a href=→b>", "a", "b")
}

func TestCarriageReturnsAloneEndLines(t *testing.T) {
	for _, format := range []Format{Text, Markdown} {
		if got, err := scanAll(strings.NewReader("a\r\rws://b\r"), format); !slices.Equal(got, []string{"3:1 ws://b"}) {
			t.Errorf("%s: got %q, %v", format, got, err)
		}
	}
}

func TestHTML(t *testing.T) {
	check := func(marked string, urls ...string) { t.Helper(); checkMarked(t, HTML, marked, urls...) }
	check(`<A title="href=no" HREF = '→?p=1&copy=2&amp;n=3&notes=4&notes;&copy&#x41;'>https://text.example</a>`, "?p=1&copy=2&n=3&notes=4&notes;©A")
	check("<a href=\" \n→/a\n/b c \"><a href=''><a href><img/src=→x/>", "/a/b c", "x/")
	check(`<img srcset="→w_1,h_2/a.png 1x,→b.png, →c.png 2x" src=→d><a ping="→e →f">`, "w_1,h_2/a.png", "b.png", "c.png", "d", "e", "f")
	check(`<meta http-equiv=refresh content="0; URL='→/new'"><meta content="→https://a.example/i.png"><meta content="width=1">`, "/new", "https://a.example/i.png")
	check(`<!-- <a href=a> --><script src=→b>"<a href=c>"</script><noscript><img src=→d></noscript><svg xmlns="http://e.example">`, "b", "d")
	check(`<object data=→a></object><div data=b content=c><a href="never closed`, "a")
	check("<meta charset=windows-1251><a href=→\xEC\xE8\xF0>", "мир")
	check("<a href=→caf\xE9>", "café")
	check("<meta charset='utf-8'><a href=→caf\xE9>", "caf\xE9")
}

func TestXML(t *testing.T) {
	check := func(marked string, urls ...string) { t.Helper(); checkMarked(t, XML, marked, urls...) }
	check(`<urlset xmlns="http://a.example/0.9" xmlns:xsi="http://b.example" xsi:schemaLocation="http://a.example/0.9 http://c.example">
		<url><loc>
			→https://d.example/a b?x=1&amp;y=2
		</loc><lastmod>2030-01-01T10:00:00</lastmod></url><!-- https://e.example --></urlset>`, "https://d.example/a b?x=1&y=2")
	check(`<feed><link href="→/a" rel="self"/><enclosure url='→https://a.example/b c'/><title>→https://b.example is down.</title><link>None</link></feed>`,
		"/a", "https://a.example/b c", "https://b.example")
	check(`<d><![CDATA[<a href="→/a?b&amp;c">]]>&lt;img src=&quot;→/d?e&amp;amp;f&quot;&gt;</d>`, "/a?b&c", "/d?e&f")
	check(`<!DOCTYPE html PUBLIC "x" "http://a.example/x.dtd"><a href="→&own;/caf&eacute;">&nbsp;</a>`, "&own;/café")
	check(`<!DOCTYPE svg [<!ENTITY ns "http://a.example/">]><a href="→&ns;"><![CDATA[<code>https://b.example</code>]]></a>`, "http://a.example/")
	check("<?xml version='1.0' encoding='ISO-8859-1'?>\n<loc>→/caf\xE9</loc>", "/café")
	check("<?xml version='1.0' encoding='UTF-16'?><loc>→/é</loc>", "/é")
}

func TestBadDocumentsAreReportedWithTheirPlace(t *testing.T) {
	for _, c := range []struct {
		format Format
		src    io.Reader
		links  int
		want   string
	}{
		{XML, strings.NewReader("<a><loc>/a</loc>\n<loc>/?p=Zq&Kv9</loc>"), 1, "2:15: the XML is not well formed: a '&' starts no entity; write it as &amp;"},
		{XML, strings.NewReader("<a>&nbsp;"), 0, "1:9: the XML is not well formed: it does not define this entity; write the character, or its number as in &#160;"},
		{XML, strings.NewReader("<a>\n</b>"), 0, "2:4: the XML is not well formed: element <a> closed by </b>"},
		{XML, strings.NewReader("<a>\n<b"), 0, "2:2: the XML is not well formed: unexpected EOF"},
		{XML, strings.NewReader("<?xml version='1.0' encoding='x'?>"), 0, "1:34: the XML declaration has an unknown version or encoding"},
		{XML, strings.NewReader(strings.Repeat("<a>", 10_001)), 0, "1:30001: the XML is nested over 10000 deep"},
		{XML, strings.NewReader("<a>\n<b" + strings.Repeat(` c=">"`, 10_001)), 0, "2:1: an element of the XML has over 10000 attributes"},
		{XML, strings.NewReader("<!DOCTYPE a><a>" + numbered("&e%d;", 10_001)), 0, "1:1: the XML has over 10000 different entities"},
		{Text, strings.NewReader("h\x00t\x00"), 0, "1:1: " + errBinary.Error()},
		{HTML, strings.NewReader("<\x00a\x00"), 0, "1:1: " + errBinary.Error()},
		{Text, io.MultiReader(strings.NewReader("ws://a\n b"), iotest.ErrReader(io.ErrUnexpectedEOF)), 1, "2:2: unexpected EOF"},
		{Text, io.MultiReader(strings.NewReader("\n"), endless{}), 0, "2:1: over 64 MiB of text has no white space"},
		{Markdown, endless{}, 0, "1:1: the document is over 64 MiB; only plain text can be longer"},
	} {
		found, err := scanAll(c.src, c.format)
		if e, ok := errors.AsType[*Error](err); !ok || e.Error() != c.want || len(found) != c.links {
			t.Errorf("got %q and %v, want %s", found, err, c.want)
		}
	}
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat("a", min(len(p), 1<<16))), nil
}

func TestPlaceInsideALink(t *testing.T) {
	var columns []int
	err := Scan(strings.NewReader(`<a href="ab%"><a href="&#97;b%"><a href="a&amp;%">`), HTML, func(link Link) { columns = append(columns, link.Place(2).Column) })
	if want := []int{12, 24, 48}; !slices.Equal(columns, want) || err != nil {
		t.Errorf("got %v, %v; want %v", columns, err, want)
	}
}

func TestWalk(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.MD", "b.go", "c.md/d.xml.gz", ".github/e.txt", ".git/f.txt", "node_modules/g.html", ".#h.md", "old/i.md", "c.md/j.txt"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, nil, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for path, err := range Walk(dir, []string{"old/", "c.*/*.txt"}) {
		format, _ := FormatOf(path)
		got = append(got, fmt.Sprintf("%s %s %v", filepath.ToSlash(path[len(dir)+1:]), format, err))
	}
	if want := []string{".github/e.txt text <nil>", "a.MD markdown <nil>", "c.md/d.xml.gz xml <nil>"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
