package links

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestMarkdownInPiecesHasTheSameLinks(t *testing.T) {
	blocks := []string{
		"A [link](a) and\nhttps://b.example.\n", "# [c](c)\n", "[d]: d\n[e]: e\nhttps://f.example\n", "    https://code.example\n", "> [g](g)\n",
		strings.Repeat("- [h](h)\n\n    [i](i)\n", 20),
		"````\n" + strings.Repeat("[code](code)\n\n```\n", 30) + "````\n",
		"<!--\n" + strings.Repeat("[comment](comment)\n\n", 30) + "-->\n",
		"<table>\n" + strings.Repeat("<img\nsrc=j>\n", 30),
	}
	random := rand.New(rand.NewPCG(15, 5))
	for range 100 {
		var document strings.Builder
		for range 12 {
			document.WriteString(blocks[random.IntN(len(blocks))] + "\n" + "Text.\n\n"[:7*random.IntN(2)])
		}
		inPieces := func(marks int) (found []string) {
			s := scanner{places: places{text: document.String()}, visit: func(link Link) { found = append(found, describe(link)) }}
			s.markdown(Markdown, marks)
			return found
		}
		if got, want := inPieces(20+random.IntN(40)), inPieces(1<<20); !slices.Equal(got, want) {
			t.Fatalf("%q\n got %q\nwant %q", &document, got, want)
		}
	}
}

func TestAttributesAgreeWithTheTokenizer(t *testing.T) {
	pieces := []string{" ", " ", "\n", "/", "=", "=", `"`, "'", ">", "a", "B", "&", "&amp", "&amp;", "&not", "&notin;", "&#65", "&#x42;", "&semi;", ";", "1"}
	random := rand.New(rand.NewPCG(15, 6))
	for range 20_000 {
		tag := "<a " + []string{"", "x=", `x="`}[random.IntN(3)]
		for range random.IntN(10) {
			tag += pieces[random.IntN(len(pieces))]
		}
		tokens := html.NewTokenizer(strings.NewReader(tag + `">`))
		if tokens.Next() == html.ErrorToken {
			continue
		}
		var got []html.Attribute
		for name, value := range attributes(spelling{rest: string(tokens.Raw())}) {
			isRepeated := slices.ContainsFunc(got, func(a html.Attribute) bool { return a.Key == name })
			if !isRepeated {
				got = append(got, html.Attribute{Key: name, Val: unescapeAttribute(value.rest)})
			}
		}
		isEmpty := func(a html.Attribute) bool { return a.Val == "" }
		if got, want := slices.DeleteFunc(got, isEmpty), slices.DeleteFunc(tokens.Token().Attr, isEmpty); !slices.Equal(got, want) {
			t.Fatalf("%q\n got %q\nwant %q", tag, got, want)
		}
	}
}

// FuzzScan checks that every link is one line, and lies where it is said to.
func FuzzScan(f *testing.F) {
	f.Add("See (https://a.example/x_(y)), 'mailto:a@b' and\n\n[a](b) <a href='c&amp;d' srcset='e 1x, f'>\n\n[g]: <h>\n```\n", uint8(3))
	f.Add(`<?xml version="1.0" encoding="latin1"?><!DOCTYPE a><a href="b"><loc>ws://c</loc><![CDATA[<a href=d>]]></a>`, uint8(0))
	f.Fuzz(func(t *testing.T, document string, marks uint8) {
		document = strings.ReplaceAll(document, "\r", "\r\n")
		lines := strings.Split(document, "\n")
		for _, format := range Formats() {
			visit := func(link Link) {
				place := link.Place(0)
				if link.URL == "" || strings.ContainsAny(link.URL, "\r\n") || place.Line > len(lines) || place.Column < 1 ||
					format == "text" && !strings.HasPrefix(lines[place.Line-1][place.Column-1:], link.URL[:strings.IndexByte(link.URL, ':')]) {
					t.Fatalf("%s: %q at %v", format, link.URL, place)
				}
			}
			err := Scan(strings.NewReader(document), Format(format), visit)
			if format == "markdown" && err == nil {
				(&scanner{places: places{text: document}, visit: visit}).markdown(Markdown, 1+int(marks))
			}
			if _, ok := errors.AsType[*Error](err); err != nil && !ok {
				t.Fatalf("%s: %v", format, err)
			}
		}
	})
}
