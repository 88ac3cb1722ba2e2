package main

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/purell"

	"github.com/percent/percent"
	"github.com/percent/percent/httpuri"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/uri"
)

func init() {
	register("uri-sizes", uriSizesSuite)
	register("uri-hostile", uriHostileSuite)
}

// uriOf returns a maker of URIs whose segments and parameters are the given words.
func uriOf(words ...string) func(n int, seed uint64) string {
	return func(n int, seed uint64) string {
		if n == 0 {
			return ""
		}
		rng := rand.New(rand.NewPCG(seed, 3986))
		text := []byte("http://h")
		for len(text) < n/2+4 {
			text = append(append(text, '/'), words[rng.IntN(len(words))]...)
		}
		for i := 0; len(text) < n; i++ {
			text = append(append(text, "?=&="[min(i, 2+i%2)]), words[rng.IntN(len(words))]...)
		}
		return string(text)
	}
}

// A textJob is anything that can be done with the text of a URI, and how net/url does it, if it can.
type textJob struct {
	name      string
	run, peer func(text string)
}

// allPairs is url.ParseQuery without its limit of 10,000 pairs.
func allPairs(query string) url.Values {
	values := url.Values{}
	for pair := range strings.SplitSeq(query, "&") {
		if key, value, _ := strings.Cut(pair, "="); pair != "" {
			values.Add(must(url.QueryUnescape(key)), must(url.QueryUnescape(value)))
		}
	}
	return values
}

// uriFunctionJobs returns jobs that go from text to text on both sides.
func uriFunctionJobs() []textJob {
	const base = "http://example.com/a/b"
	buf := make([]byte, 0, 64<<20)
	ourBase, peerBase, edit := uri.MustParse(base), must(url.Parse(base)), uri.Builder{}.SetParam("id", "1").DropParam("x")
	isShort := func(key string) bool { return len(key) < 6 }
	keepShort := uri.Builder{}.KeepParamsFunc(isShort)
	ours := func(run func(u uri.URI)) func(string) { return func(s string) { run(must(uri.Sanitize(s))) } }
	theirs := func(run func(u *url.URL)) func(string) { return func(s string) { run(must(url.Parse(s))) } }
	parse := func(s string) { keptNetURL, keptError = url.Parse(s) }
	rewrite := theirs(func(u *url.URL) { keptString = u.String() })
	editQuery := theirs(func(u *url.URL) {
		query := allPairs(u.RawQuery)
		query.Set("id", "1")
		query.Del("x")
		u.RawQuery = query.Encode()
		keptString = u.String()
	})
	normalize := func(s string) string {
		return must(purell.NormalizeURLString(s, purell.FlagsSafe|purell.FlagRemoveDotSegments))
	}
	target := func(s string) string { return strings.TrimPrefix(s, "http://h") }
	return []textJob{
		{"`ParseIRI`", func(s string) { keptURI, keptError = uri.ParseIRI(s) }, parse},
		{"`Check`", func(s string) { keptError = uri.Check(s, uri.AllowIRI) }, parse},
		{"`Sanitize`", ours(func(u uri.URI) { keptURI = u }), rewrite},
		{"`ParseTarget`, `Check`", func(s string) {
			keptTarget, _ = uri.ParseTarget(target(s))
			keptError = keptTarget.Check()
		}, func(s string) { keptNetURL, keptError = url.ParseRequestURI(target(s)) }},
		{"`Path.Segments`, beside strings.SplitSeq", func(s string) {
			for segment := range uri.Path(s).Segments() {
				keptString = string(segment)
			}
		}, func(s string) {
			for segment := range strings.SplitSeq(s, "/") {
				keptString = segment
			}
		}},
		{"`Query.Lookup`", func(s string) {
			param, _ := uri.Query(s).Lookup("absent", uri.PlusEither)
			keptString = string(param.Value)
		}, func(s string) {
			keptString = allPairs(s).Get("absent")
		}},
		{"`Query.Params`", func(s string) {
			for param := range uri.Query(s).Params() {
				keptString = string(param.Value)
			}
		}, func(s string) { keptURLValues = allPairs(s) }},
		{"all of a URI's accessors", ours(func(u uri.URI) {
			keptString, keptString, keptString, keptString = u.Scheme(), string(u.Userinfo()), string(u.Host()), u.Port()
			keptString, keptString, keptString = string(u.Path()), string(u.Query()), string(u.Fragment())
		}), theirs(func(u *url.URL) {
			keptString, keptString, keptString, keptString = u.Scheme, u.User.String(), u.Hostname(), u.Port()
			keptString, keptString, keptString = u.EscapedPath(), u.RawQuery, u.EscapedFragment()
		})},
		{"`Builder`", func(s string) { keptURI, keptError = uri.Builder{}.Host("h").Path(s).Param("k", s).URI() },
			func(s string) {
				keptString = (&url.URL{Host: "h", Path: s, RawQuery: url.Values{"k": {s}}.Encode()}).String()
			}},
		{"`AppendEditText`", func(s string) { keptBytes, keptError = edit.AppendEditText(buf, s) }, editQuery},
		{"`SortParams`", func(s string) { keptBytes, keptError = uri.Builder{}.SortParams().AppendEditText(buf, s) },
			theirs(func(u *url.URL) { keptString = allPairs(u.RawQuery).Encode() })},
		{"`Normalize`, beside purell", ours(func(u uri.URI) { keptURI = u.Normalize(uri.ByScheme) }), func(s string) { keptString = normalize(s) }},
		{"`Equal`, beside purell", ours(func(u uri.URI) { _ = u.Equal(ourBase) }), func(s string) { keptString = normalize(s) }},
		{"`Resolve`", ours(func(u uri.URI) { keptURI, keptError = ourBase.Resolve(u) }),
			theirs(func(u *url.URL) { keptString = peerBase.ResolveReference(u).String() })},
		{"`IRI`", ours(func(u uri.URI) { keptString = u.IRI() }), func(s string) { keptString, keptError = url.PathUnescape(must(url.Parse(s)).String()) }},
		{"`Redacted`", ours(func(u uri.URI) { keptString = u.Redacted() }), theirs(func(u *url.URL) { keptString = u.Redacted() })},
		{"`URL`", ours(func(u uri.URI) { keptNetURL, keptError = u.URL() }), parse},
		{"`MarshalText`, `UnmarshalText`", ours(func(u uri.URI) { check(keptURI.UnmarshalText(must(u.MarshalText()))) }),
			theirs(func(u *url.URL) { check(u.UnmarshalBinary(must(u.MarshalBinary()))) })},
		{"`Sanitizer.Sanitize`", func(s string) { keptString = string(uri.ParamSanitizer.Sanitize(s)) }, func(s string) { keptString = url.QueryEscape(s) }},
		{"`Builder.Segment`, `EncodedQuery`", func(s string) {
			keptURI, keptError = uri.Builder{}.HostPort("h:1").Segment("_" + s).EncodedQuery(uri.Query(s)).URI()
		},
			func(s string) {
				keptString = (&url.URL{Host: "h:1", RawQuery: s}).JoinPath(url.PathEscape("_" + s)).String()
			}},
		{"`KeepParamsFunc`", func(s string) { keptBytes, _ = keepShort.AppendEditQuery(buf, uri.Query(s)) }, func(s string) {
			query := allPairs(s)
			maps.DeleteFunc(query, func(key string, _ []string) bool { return !isShort(key) })
			keptString = query.Encode()
		}},
		{"`httpuri.LocalRedirect`", func(s string) { keptString, _ = httpuri.LocalRedirect(target(s)) }, func(s string) { rewrite(target(s)) }},
	}
}

// uriCommandJobs runs each command's first example on one record, without the process around it.
func uriCommandJobs() (jobs []textJob) {
	buf := make([]byte, 0, 256<<20)
	for _, op := range ops.All() {
		if !slices.Contains(strings.Fields("sanitize normalize check equal parse resolve edit iri"), op.Name) {
			continue
		}
		prepared, state := must(op.Prepare(op.ExampleOptions(op.Examples[0]))), new(job.State)
		jobs = append(jobs, textJob{name: "`percent " + op.Name + "`", run: func(s string) {
			keptBytes, keptError = prepared.AppendText(buf, kernel.Bytes(s), state)
		}})
	}
	return jobs
}

func uriSizesSuite() {
	jobs := uriFunctionJobs()
	scripts := []string{"книга", "東京", "café", "नमस्ते", "😀", "id"}
	var escaped []string
	for _, word := range scripts {
		escaped = append(escaped, string(percent.Encode(word, percent.All.LowerHex())))
	}
	for _, kind := range []struct {
		name  string
		words []string
	}{
		{"clean", []string{"id", "docs", "v2.1", "index.html", "2027-01-02", "a_rather_long_title"}},
		{"all escapes", escaped},
		{"raw scripts", scripts},
	} {
		var rows []peered
		for _, job := range jobs {
			name, peerName, _ := strings.Cut(job.name, ", beside ")
			rows = append(rows, sized{name + ", " + kind.name, uriOf(kind.words...), job.run}.against(cmp.Or(peerName, "net/url"), job.peer))
		}
		compareSizes("URIs by size, "+kind.name, rows...)
	}
}

// uriHostileSuite shows that time is linear: the rates at 1 KiB and 10 MB are alike.
func uriHostileSuite() {
	var rows []sized
	for _, job := range uriCommandJobs() {
		for _, text := range [][2]string{
			{"x:/", "../"}, {"x:/", "%"}, {"x:?", "&"}, {"x://", "@"}, {"http://", "é"}, {"http://", "é."}, {"http://", "%C3%A9"}, {"x:/", "/"},
		} {
			input := func(n int, _ uint64) string { return text[0] + strings.Repeat(text[1], n/len(text[1])) }
			rows = append(rows, sized{job.name + ", `" + text[0] + "` and many `" + text[1] + "`", input, job.run})
		}
	}
	timeSizes("Hostile URIs by size", rows...)
}
