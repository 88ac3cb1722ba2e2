package main

import (
	"io"
	"mime"
	"net/url"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/protocol"
)

func init() { register("text-sizes", textSizesSuite) }

func textSizesSuite() {
	compareSizes("Charsets, by size", append(
		charsetRows("windows-1251", "книга ", "id=7&", "мир", "/"),
		charsetRows("shift_jis", "東京", "ソース/", "のページ ", "id=7&")...)...)

	words := []string{"книга ", "東京", "café/", "λόγος", "id=7&", "a_title"}
	text := drawn(words...)
	inJS := drawn(mapped(words, func(word string) string { return string(must(charset.Escape(word))) })...)
	queryEscape := func(s string) { keptString = url.QueryEscape(s) }
	unescape := func(s string) { keptString, keptError = url.PathUnescape(s) }
	compareSizes("JavaScript's escape and the protocols, by size",
		sized{"`charset.Escape`", text, func(s string) { keep(charset.Escape(s)) }}.against("url.QueryEscape", queryEscape),
		sized{"`charset.Unescape`", inJS, func(s string) { keep(charset.Unescape(percent.Encoded(s), percent.Strict)) }}.
			against("url.PathUnescape", func(s string) { unescape(strings.ReplaceAll(s, "%u", "%")) }),
		sized{"`protocol.S3Path`", text, func(s string) { keptString = string(protocol.S3Path(s)) }}.
			against("URL.EscapedPath", func(s string) { keptString = (&url.URL{Path: "/" + s}).EscapedPath() }),
		sized{"`protocol.OAuth1Params`", text, func(s string) { keptString = protocol.OAuth1Params(url.Values{"q": {s}, "page": {"2"}}) }}.
			against("Values.Encode", func(s string) { keptString = url.Values{"q": {s}, "page": {"2"}}.Encode() }),
		sized{"`protocol.Filename`", text, func(s string) { keep(protocol.Filename(s)) }}.
			against("mime.FormatMediaType", func(s string) { keptString = mime.FormatMediaType("inline", map[string]string{"filename": s}) }),
		sized{"`protocol.Mailto`", text, func(s string) { keep(protocol.Mailto(protocol.Message{Body: s})) }}.
			against("url.QueryEscape", func(s string) { keptString = "mailto:?body=" + strings.ReplaceAll(url.QueryEscape(s), "+", "%20") }),
	)
}

func keep[S ~string](result S, err error) { keptString, keptError = string(result), err }

// charsetRows holds a charset against x/text and net/url. The peer reuses its transformers.
func charsetRows(label string, words ...string) []peered {
	c, peer := must(charset.Lookup(label)), must(htmlindex.Get(label))
	encoder, decoder := peer.NewEncoder(), peer.NewDecoder()
	text := drawn(words...)
	data := drawn(mapped(words, func(word string) string { return string(must(c.Bytes(word))) })...)
	encoded := drawn(mapped(words, func(word string) string { return string(must(c.Encode(word, nil))) })...)
	decode := func(s string) { keep(decoder.String(must(url.PathUnescape(s)))) }
	name := func(method string) string { return "`Charset." + method + "`, " + label }
	return []peered{
		sized{name("Encode"), text, func(s string) { keep(c.Encode(s, nil)) }}.
			against("x/text, net/url", func(s string) { keptString = url.QueryEscape(must(encoder.String(s))) }),
		sized{name("Decode"), encoded, func(s string) { keep(c.Decode(percent.Encoded(s), percent.Strict)) }}.against("net/url, x/text", decode),
		sized{name("Readable"), encoded, func(s string) { keptString = c.Readable(percent.Encoded(s)) }}.against("net/url, x/text", decode),
		sized{name("DecodeStream"), encoded, func(s string) {
			keptBytes, keptError = io.ReadAll(c.DecodeStream(percent.Strict).Reader(strings.NewReader(s)))
		}}.
			against("io.ReadAll, net/url, x/text", func(s string) { decode(string(must(io.ReadAll(strings.NewReader(s))))) }),
		sized{name("EncodeStream"), text, func(s string) {
			must(io.Copy(io.Discard, c.EncodeStream(nil).Reader(strings.NewReader(s))))
		}}.against("io.ReadAll, x/text, net/url", func(s string) {
			keptString = url.QueryEscape(must(encoder.String(kernel.String(must(io.ReadAll(strings.NewReader(s)))))))
		}),
		sized{name("Bytes"), text, func(s string) { keptBytes, keptError = c.Bytes(s) }}.
			against("x/text", func(s string) { keptBytes, keptError = encoder.Bytes(kernel.Bytes(s)) }),
		sized{name("Text"), data, func(s string) { keep(c.Text(kernel.Bytes(s))) }}.against("x/text", func(s string) { keep(decoder.String(s)) }),
	}
}
