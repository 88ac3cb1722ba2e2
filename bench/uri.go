package main

import (
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/purell"
	"github.com/valyala/fasthttp"

	"github.com/percent/percent"
	"github.com/percent/percent/uri"
)

func init() {
	register("uri", uriSuite)
	register("uri-command", uriCommandSuite)
}

var (
	keptURI    uri.URI
	keptNetURL *url.URL
)

// validURIs returns a corpus's lines, sanitized, less the few that net/url refuses.
func validURIs(name string) []string {
	var valid []string
	for _, line := range corpusLines(name) {
		u := must(uri.Sanitize(line))
		if _, err := url.Parse(u.String()); err == nil {
			valid = append(valid, u.String())
		}
	}
	return packed[string](valid)
}

// withQueries gives each URL a query like a campaign link's.
func withQueries(urls []string) []string {
	titles := corpusLines("fsst/wiki.txt")
	links := make([]string, len(urls))
	for i, text := range urls {
		link := must(uri.Parse(text)).Edit().Param("q", titles[i]).Param("utm_source", "news").Param("page", "2")
		links[i] = must(link.URI()).String()
	}
	return packed[string](links)
}

// russianURLs returns URLs whose last segment is a few Russian words, all escaped.
func russianURLs() []string {
	words := strings.Fields(corpusText("udhr/rus.txt"))
	urls := make([]string, 20_000)
	for i := range urls {
		title := strings.Join([]string{words[i%len(words)], words[i*7%len(words)], words[i/3%len(words)]}[:1+i%3], "_")
		urls[i] = "https://ru.example.org/wiki/" + string(percent.Encode(title, percent.Component))
	}
	return packed[string](urls)
}

// misspelled spells each URL so that normalizing has work in its head and its path.
func misspelled(urls []string) []string {
	respelled := make([]string, len(urls))
	for i, text := range urls {
		u := must(uri.Parse(text))
		path, _ := u.Layout().Span(uri.PartPath)
		respelled[i] = strings.ToUpper(text[:path.Start]) + "/a/../%7eb" + text[path.Start:]
	}
	return packed[string](respelled)
}

func uriSuite() {
	urls, referrers, targets := validURIs("fsst/urls2.txt"), validURIs("elastic/referrers.txt"), validURIs("elastic/request-targets.txt")
	compare("Package uri", slices.Concat([]comparison{
		parseComparison("URLs", urls, 6),
		parseComparison("referrers", referrers, 6),
		parseComparison("request targets", targets, 0),
		parseComparison("Russian URLs", russianURLs(), 6),
		fasthttpComparison(urls),
		normalizeComparison("URLs", urls, 20),
		normalizeComparison("referrers", referrers, 20),
		normalizeComparison("Russian URLs", russianURLs(), 20),
		normalizeComparison("URLs that all change", misspelled(urls), 0),
	}, editComparisons(withQueries(urls), targets))...)
}

func parseComparison(corpus string, values []string, floor float64) comparison {
	return comparison{
		name: "`Parse`, " + corpus, peerName: "net/url", floor: floor, values: len(values),
		ours: func() {
			for _, v := range values {
				keptURI, keptError = uri.Parse(v)
			}
		},
		peer: func() {
			for _, v := range values {
				keptNetURL, keptError = url.Parse(v)
			}
		},
	}
}

func fasthttpComparison(urls []string) comparison {
	c, values := parseComparison("URLs", urls, 0), packed[[]byte](urls)
	var parsed fasthttp.URI
	c.peerName, c.peer = "fasthttp", func() {
		for _, v := range values {
			keptError = parsed.Parse(nil, v)
		}
	}
	return c
}

func normalizeComparison(corpus string, values []string, floor float64) comparison {
	return comparison{
		name: "`Parse` and `Normalize`, " + corpus, peerName: "purell", floor: floor, values: len(values),
		ours: func() {
			for _, v := range values {
				u, _ := uri.Parse(v)
				keptString = u.Normalize(uri.ByScheme).String()
			}
		},
		peer: func() {
			for _, v := range values {
				keptString, keptError = purell.NormalizeURLString(v, purell.FlagsSafe|purell.FlagRemoveDotSegments)
			}
		},
	}
}

// editComparisons times whole tasks, from text to text.
func editComparisons(links, targets []string) []comparison {
	const base = "https://example.com/docs/v2/index.html"
	ourBase, peerBase := must(uri.Parse(base)), must(url.Parse(base))
	task := func(name string, values []string, ours func(uri.URI) string, peer func(*url.URL) string) comparison {
		return comparison{
			name: name, peerName: "net/url", values: len(values),
			ours: func() {
				for _, v := range values {
					keptString = ours(must(uri.Parse(v)))
				}
			},
			peer: func() {
				for _, v := range values {
					keptString = peer(must(url.Parse(v)))
				}
			},
		}
	}
	return []comparison{
		task("`Parse` and `Resolve`", targets,
			func(u uri.URI) string { return must(ourBase.Resolve(u)).String() },
			func(u *url.URL) string { return peerBase.ResolveReference(u).String() }),
		task("`Parse`, `Lookup` and `Decode`", links,
			func(u uri.URI) string {
				param, _ := u.Query().Lookup("q", uri.PlusSpace)
				return must(percent.Decode(param.Value, percent.Plus))
			},
			func(u *url.URL) string { return u.Query().Get("q") }),
		task("`Parse` and `SetParam`", links,
			func(u uri.URI) string { return must(u.Edit().SetParam("page", "3").URI()).String() },
			func(u *url.URL) string {
				query := u.Query()
				query.Set("page", "3")
				u.RawQuery = query.Encode()
				return u.String()
			}),
	}
}

func uriCommandSuite() {
	urls, links := linesFile(corpusLines("fsst/urls2.txt")), linesFile(withQueries(validURIs("fsst/urls2.txt")))
	referrers, targets := linesFile(corpusLines("elastic/referrers.txt")), linesFile(corpusLines("elastic/request-targets.txt"))
	const base = "https://example.com/docs/"
	compare("The URI commands, on 50 MB of lines",
		againstLoop(", URLs", urls, "parse", 6, "normalize"),
		againstLoop(", referrers", referrers, "parse", 6, "normalize"),
		againstLoop(", Russian URLs", linesFile(russianURLs()), "parse", 6, "normalize"),
		againstLoop(", URLs", urls, "parse", 6, "sanitize"),
		againstLoop(", referrers", referrers, "parse", 6, "sanitize"),
		againstLoop(", URLs", urls, "parse", 6, "parse", "--get", "host"),
		againstLoop(", campaign links", links, "parse", 0, "parse", "--param", "q"),
		againstLoop(", URLs", urls, "parse", 2, "parse"),
		againstLoop(", campaign links", links, "parse", 2, "parse"),
		againstLoop(", URLs", urls, "parse", 5, "edit", "--set-param", "page=3"),
		againstLoop(", URLs", urls, "parse", 5, "edit", "--drop-param", "utm_*"),
		againstLoop(", campaign links", links, "parse", 5, "edit", "--drop-param", "utm_*"),
		againstLoop(", URLs", urls, "parse", 5, "resolve", "--base", base),
		againstLoop(", request targets", targets, "parse", 5, "resolve", "--base", base),
		againstLoop(", URLs", urls, "parse", 0, "iri"),
		againstLoop(", campaign links", links, "parse", 0, "check"),
	)
}
