package main

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/percent/percent/httpuri"
	"github.com/percent/percent/uri"
)

func init() { register("uri-edit", uriEditSuite) }

var (
	keptTarget  uri.Target
	keptRequest *http.Request
)

const editedValues = 4000

// againstNetURL times two functions that take the index of a value.
func againstNetURL(name string, floor float64, ours, peer func(i int)) comparison {
	pass := func(run func(int)) func() {
		return func() {
			for i := range editedValues {
				run(i)
			}
		}
	}
	return comparison{name: name, peerName: "net/url", floor: floor, values: editedValues, ours: pass(ours), peer: pass(peer)}
}

func uriEditSuite() {
	const n = editedValues
	urls, titles := validURIs("fsst/urls2.txt")[:n], corpusLines("fsst/wiki.txt")[:n]
	links, targets := withQueries(urls), validURIs("elastic/request-targets.txt")[:n]
	ours, theirs := make([]uri.URI, n), make([]*url.URL, n)
	ourRefs, theirRefs := make([]uri.URI, n), make([]*url.URL, n)
	hosts, ids, names, russian := make([]string, n), make([]string, n), make([]string, n), russianURLs()
	for i, text := range urls {
		ours[i] = must(uri.MustParse(text).Edit().Fragment("top").URI())
		theirs[i] = must(url.Parse(ours[i].String()))
		ourRefs[i] = must(uri.Sanitize([]string{"/", "../", "img/", ""}[i%4] + strings.TrimLeft(targets[i], "/")))
		theirRefs[i] = must(url.Parse(ourRefs[i].String()))
		hosts[i], ids[i] = ours[i].NetHost(), strconv.Itoa(i*7919)
		names[i], russian[i] = strings.Trim(strings.ReplaceAll(titles[i], "/", " "), ".")+"!", russian[i][len("https://ru.example.org"):]
	}
	target := func(corpus string, values []string) comparison {
		return againstNetURL("`ParseTarget` and `Check`, "+corpus, 2.5,
			func(i int) {
				keptTarget, _ = uri.ParseTarget(values[i])
				keptError = keptTarget.Check()
			},
			func(i int) { keptNetURL, keptError = url.ParseRequestURI(values[i]) })
	}
	convert := func(corpus string, values []string) comparison {
		return againstNetURL("`Parse`, then `URL`, "+corpus, 1.5,
			func(i int) { keptNetURL, keptError = uri.MustParse(values[i]).URL() },
			func(i int) { keptNetURL, keptError = url.Parse(values[i]) })
	}

	compare("Building, editing and converting URIs",
		againstNetURL("Build a host, a path and three parameters", 3,
			func(i int) {
				keptURI, keptError = uri.Builder{}.Scheme("https").Host(hosts[i]).Path("/v1/search").
					Param("q", titles[i]).Param("id", ids[i]).Param("lang", "en").URI()
			},
			func(i int) {
				query := url.Values{"q": {titles[i]}, "id": {ids[i]}, "lang": {"en"}}
				keptString = (&url.URL{Scheme: "https", Host: hosts[i], Path: "/v1/search", RawQuery: query.Encode()}).String()
			}),
		againstNetURL("`JoinPath` of three", 2.5,
			func(i int) { keptURI, keptError = ours[i].Edit().JoinPath("users", ids[i], names[i]).URI() },
			func(i int) { keptString = theirs[i].JoinPath("users", ids[i], names[i]).String() }),
		againstNetURL("`Resolve` and `String`", 2.5,
			func(i int) { keptURI, keptError = ours[i].Resolve(ourRefs[i]) },
			func(i int) { keptString = theirs[i].ResolveReference(theirRefs[i]).String() }),
		againstNetURL("Set the scheme and the host", 1,
			func(i int) { keptURI, keptError = ours[i].Edit().Scheme("https").Host("cdn.example.com").URI() },
			func(i int) {
				u := *theirs[i]
				u.Scheme, u.Host = "https", "cdn.example.com"
				keptString = u.String()
			}),
		againstNetURL("Drop the fragment", 1,
			func(i int) { keptURI, keptError = ours[i].Edit().Drop(uri.PartFragment).URI() },
			func(i int) {
				u := *theirs[i]
				u.Fragment = ""
				keptString = u.String()
			}),
		convert("URLs", urls),
		convert("campaign links", links),
		againstNetURL("`FromURL`, beside `String`", 0,
			func(i int) { keptURI, keptError = uri.FromURL(theirs[i]) },
			func(i int) { keptString = theirs[i].String() }),
		target("a log's targets", targets),
		target("Russian paths", russian),
		againstNetURL("`httpuri.NewRequest`", 0,
			func(i int) {
				keptRequest, keptError = httpuri.NewRequest(context.Background(), http.MethodGet, links[i], nil)
			},
			func(i int) {
				keptRequest, keptError = http.NewRequestWithContext(context.Background(), http.MethodGet, links[i], nil)
			}),
	)
}
