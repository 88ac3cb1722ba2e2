package main

import (
	"encoding/base64"
	"math/rand/v2"
	"mime"
	"net/url"
	"strings"

	"golang.org/x/net/idna"

	"github.com/percent/percent/datauri"
	"github.com/percent/percent/fileuri"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/whatwg"
)

func init() { register("browser-sizes", browserSizesSuite) }

// titlesAfter makes inputs that start with prefix, and go on with titles of
// articles, each spelled by spell and followed by separator.
func titlesAfter(prefix, separator string, spell func(string) string) func(n int, seed uint64) string {
	titles := corpusLines("fsst/wiki.txt")
	return func(n int, seed uint64) string {
		rng := rand.New(rand.NewPCG(seed, 17))
		var text strings.Builder
		for text.Len() < n {
			title := titles[rng.IntN(len(titles))]
			text.WriteString(spell(title[:min(len(title), n-text.Len())]) + separator)
		}
		return prefix + text.String()
	}
}

func browserSizesSuite() {
	const page = "https://ann@example.com/a/b?utm_source=x&q=1#top"
	u, peer := whatwg.MustParse(page), must(url.Parse(page))
	spaced := strings.NewReplacer("_", " ", "%", "", "#", "", "?", "").Replace
	parse := func(s string) { keptBrowserURL, keptError = whatwg.Parse(s) }
	peerParse := func(s string) { keptAny, keptError = url.Parse(s) }
	setter := func(name string, input func(int, uint64) string, ours func(whatwg.URL, string) (whatwg.URL, error), theirs func(*url.URL, string)) peered {
		return sized{"`" + name + "`", input, func(s string) { keptBrowserURL, keptError = ours(u, s) }}.against("a copied url.URL", func(s string) {
			edited := *peer
			theirs(&edited, s)
			keptString = edited.String()
		})
	}
	text, links := titlesAfter("", " ", spaced), titlesAfter("https://example.com/?", "&", url.QueryEscape)
	compareSizes("Browser URLs by size",
		sized{"`whatwg.Parse`, canonical", titlesAfter("https://example.com/", "/", url.QueryEscape), parse}.against("net/url", peerParse),
		sized{"`whatwg.Parse`, with repairs", titlesAfter("HTTPS://Example.com/", "/x/../", spaced), parse}.against("net/url", peerParse),
		sized{"`whatwg.Parse`, an international host", titlesAfter("https://bücher.example/", "/", url.QueryEscape), parse}.against("net/url and x/net/idna", func(s string) {
			keptString, keptError = idna.Lookup.ToASCII(must(url.Parse(s)).Host)
		}),
		sized{"`whatwg.URL.Parse`", titlesAfter("../", "/", url.QueryEscape), func(s string) { keptBrowserURL, keptError = u.Parse(s) }}.
			against("net/url", func(s string) { keptString = must(peer.Parse(s)).String() }),
		setter("WithProtocol", func(int, uint64) string { return "http" }, whatwg.URL.WithProtocol, func(u *url.URL, s string) { u.Scheme = s }),
		setter("WithPassword", text, whatwg.URL.WithPassword, func(u *url.URL, s string) { u.User = url.UserPassword("ann", s) }),
		setter("WithHost", func(n int, _ uint64) string { return strings.Repeat("a", n) + "b.example:81" }, whatwg.URL.WithHost, func(u *url.URL, s string) { u.Host = s }),
		setter("WithPort", func(n int, _ uint64) string { return strings.Repeat("0", n) + "81" }, whatwg.URL.WithPort, func(u *url.URL, s string) { u.Host = u.Hostname() + ":" + s }),
		setter("WithUsername", text, whatwg.URL.WithUsername, func(u *url.URL, s string) { u.User = url.User(s) }),
		setter("WithPathname", titlesAfter("", "/", spaced), whatwg.URL.WithPathname, func(u *url.URL, s string) { u.Path = s }),
		setter("WithSearch", text, whatwg.URL.WithSearch, func(u *url.URL, s string) { u.RawQuery = url.PathEscape(s) }),
		setter("WithHash", text, whatwg.URL.WithHash, func(u *url.URL, s string) { u.Fragment = s }),
		setter("WithParam", text, func(u whatwg.URL, s string) (whatwg.URL, error) { return u.WithParam("q", s), nil }, func(u *url.URL, s string) {
			values := u.Query()
			values.Set("q", s)
			u.RawQuery = values.Encode()
		}),
		sized{"`Parse` and `Redacted`", links, func(s string) { keptString = whatwg.MustParse(s).Redacted() }}.
			against("net/url, the login only", func(s string) { keptString = must(url.Parse(s)).Redacted() }),
		sized{"`Parse` and `WithoutParam`", links, func(s string) { keptBrowserURL = whatwg.MustParse(s).WithoutParam("q") }}.against("net/url", func(s string) {
			edited := must(url.Parse(s))
			values := allPairs(edited.RawQuery)
			values.Del("q")
			edited.RawQuery = values.Encode()
			keptString = edited.String()
		}),
		sized{"`Parse` and the accessors", links, func(s string) {
			u := whatwg.MustParse(s)
			keptString, keptString, keptString, keptString, keptString = u.Origin(), u.Hostname(), u.Pathname(), u.Search(), u.Hash()
		}}.against("net/url", func(s string) {
			u := must(url.Parse(s))
			keptString, keptString, keptString, keptString, keptString = u.Scheme+"://"+u.Host, u.Hostname(), u.EscapedPath(), u.RawQuery, u.EscapedFragment()
		}),
		sized{"`Parse` and `URI`", links, func(s string) { _, keptError = whatwg.MustParse(s).URI() }}.against("net/url", peerParse),
	)

	encoded := func(n int, seed uint64) string {
		return "data:a/b;base64," + base64.StdEncoding.EncodeToString([]byte(text(n, seed)))
	}
	decode := func(s string) { keptData, keptError = datauri.Decode(s) }
	encode := func(form datauri.Form) func(string) {
		return func(s string) { keptString, keptError = datauri.Encode("a/b", kernel.Bytes(s), form) }
	}
	compareSizes("data: and file: URIs by size",
		sized{"`datauri.Encode`, escapes", text, encode(datauri.Escaped)}.against("net/url", func(s string) { keptString = "data:a/b," + url.PathEscape(s) }),
		sized{"`datauri.Encode`, base64", text, encode(datauri.Base64)}.against("encoding/base64", func(s string) {
			keptString = "data:a/b;base64," + base64.StdEncoding.EncodeToString(kernel.Bytes(s))
		}),
		sized{"`datauri.Decode`, escapes", titlesAfter("data:a/b,", "%20", url.PathEscape), decode}.against("net/url and mime", func(s string) {
			header, body, _ := strings.Cut(must(url.Parse(s)).Opaque, ",")
			keptData.MediaType, _, keptError = mime.ParseMediaType(header)
			keptString, keptError = url.PathUnescape(body)
		}),
		sized{"`datauri.Decode`, base64", encoded, decode}.against("net/url, mime and encoding/base64", func(s string) {
			header, body, _ := strings.Cut(must(url.Parse(s)).Opaque, ";base64,")
			keptData.MediaType, _, keptError = mime.ParseMediaType(header)
			keptData.Body, keptError = base64.StdEncoding.DecodeString(body)
		}),
		sized{"`fileuri.Encode`", titlesAfter("/", "/", spaced), func(s string) { keptString, keptError = fileuri.Encode(s, fileuri.Unix) }}.
			against("net/url", func(s string) { keptString = (&url.URL{Scheme: "file", Path: s}).String() }),
		sized{"`fileuri.Encode`, Windows", titlesAfter(`C:\`, `\`, spaced), func(s string) { keptString, keptError = fileuri.Encode(s, fileuri.Windows) }}.
			against("net/url", func(s string) {
				keptString = (&url.URL{Scheme: "file", Path: "/" + strings.ReplaceAll(s, `\`, "/")}).String()
			}),
		sized{"`fileuri.Decode`", titlesAfter("file:///", "%20/", fileName), func(s string) { keptString, keptError = fileuri.Decode(s, fileuri.Unix) }}.
			against("net/url", peerParse),
		sized{"`fileuri.Decode`, Windows", titlesAfter("file:///C:/", "%20/", fileName), func(s string) { keptString, keptError = fileuri.Decode(s, fileuri.Windows) }}.
			against("net/url", func(s string) { keptString = strings.ReplaceAll(must(url.Parse(s)).Path[1:], "/", `\`) }),
	)
}

var keptData datauri.Data

func fileName(title string) string {
	return url.PathEscape(strings.ReplaceAll(strings.ReplaceAll(title, "/", ""), `\`, ""))
}
