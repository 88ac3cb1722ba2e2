package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"strings"

	"github.com/percent/percent/bench/peer"
	"github.com/percent/percent/form"
	"github.com/percent/percent/httpuri"
	"github.com/percent/percent/internal/explain"
	"github.com/percent/percent/link"
)

func init() { register("http-sizes", httpSizesSuite) }

func httpSizesSuite() {
	type message struct{ Text string }
	text := titlesAfter("Text=", "+", func(title string) string { return url.QueryEscape(strings.ToValidUTF8(title, "")) })
	post := func(body string) *http.Request {
		return &http.Request{
			Method: http.MethodPost, URL: new(url.URL), ContentLength: int64(len(body)), Body: io.NopCloser(strings.NewReader(body)),
			Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}},
		}
	}
	get := func(query string) *http.Request {
		return &http.Request{Method: http.MethodGet, URL: &url.URL{RawQuery: query}}
	}
	bind := func(name string, request func(string) *http.Request) peered {
		return sized{"`httpuri.Bind`, " + name, text, func(s string) { check(httpuri.Bind(request(s), new(message))) }}.
			against("ParseForm and go-playground/form", func(s string) {
				r := request(s)
				check(r.ParseForm())
				check(playgroundDecoder.Decode(new(message), r.Form))
			})
	}

	var requests prepared[*http.Request]
	targets := requests.madeWith(titlesAfter("/api/", "/", func(title string) string {
		return url.PathEscape("_" + strings.NewReplacer("/", "", `\`, "", "%", "").Replace(strings.ToValidUTF8(title, "")))
	}), func(target string) *http.Request {
		return &http.Request{RequestURI: target, URL: must(url.ParseRequestURI(target)), Header: http.Header{}}
	})
	serving := func(handler http.Handler) func(string) {
		w := httptest.NewRecorder()
		return func(string) { handler.ServeHTTP(w, *requests.next()) }
	}
	proxying := func(setURL func(*httputil.ProxyRequest, *url.URL)) func(string) {
		backend := must(url.Parse("http://backend.example/v1"))
		return func(string) {
			in := *requests.next()
			setURL(&httputil.ProxyRequest{In: in, Out: in.Clone(in.Context())}, backend)
		}
	}
	nothing := http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})
	cleaning := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { keptString = path.Clean(r.URL.EscapedPath()) })

	var parsed prepared[bothValues]
	compareSizes("Requests, by size",
		bind("a query", get),
		bind("a body", post),
		sized{"`form.Options.UnmarshalValues`", parsed.madeWith(text, parseBoth), func(string) { check(form.Options{}.UnmarshalValues(parsed.next().ours, new(message))) }}.
			against("go-playground/form", func(string) { check(playgroundDecoder.Decode(new(message), parsed.next().peer)) }),
		sized{"`httpuri.Guard`", targets, serving(httpuri.Guard(nothing))}.against("ServeMux's cleaning of the path", serving(cleaning)),
		sized{"`httpuri.StripPrefix`", targets, serving(httpuri.StripPrefix("/api", nothing))}.against("net/http", serving(http.StripPrefix("/api", nothing))),
		sized{"`httpuri.SetURL`", targets, proxying(httpuri.SetURL)}.against("net/http/httputil", proxying((*httputil.ProxyRequest).SetURL)),
	)

	compareSizes("Package link, by size",
		sized{"`link.Redact`", titlesAfter("GET /?token=7&q=", " ", url.QueryEscape), func(s string) { keptString = link.Redact(s) }}.
			against("a regexp for four names", func(s string) { keep(peer.Jobs["redact"](s)) }),
		sized{"`link.Fix`, a space in each segment", titlesAfter("https://example.com/", " /", url.QueryEscape), func(s string) { _, keptError = link.Fix(s) }}.
			against("url.Parse and String", func(s string) { keep(peer.Jobs["parse"](s)) }).upTo(explain.MaxInput),
		sized{"`link.Fix`, a sound link", titlesAfter("https://example.com/", "_/", fileName), func(s string) { _, keptError = link.Fix(s) }}.
			against("url.Parse and String", func(s string) { keep(peer.Jobs["parse"](s)) }).upTo(explain.MaxInput),
	)
}
