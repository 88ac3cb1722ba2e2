package main

import (
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"

	"github.com/percent/percent"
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

// A textJob is anything that can be done with the text of a URI.
type textJob struct {
	name string
	run  func(text string)
}

func uriFunctionJobs() []textJob {
	buf := make([]byte, 0, 64<<20)
	base, edit := must(uri.Parse("http://example.com/a/b")), uri.Builder{}.SetParam("id", "1").DropParam("x")
	sanitized := func(name string, run func(u uri.URI)) textJob {
		return textJob{"`Sanitize`, " + name, func(text string) { run(must(uri.Sanitize(text))) }}
	}
	return []textJob{
		{"`Parse`", func(s string) { keptURI, keptError = uri.Parse(s) }},
		{"`ParseIRI`", func(s string) { keptURI, keptError = uri.ParseIRI(s) }},
		{"`Check`", func(s string) { keptError = uri.Check(s, uri.AllowIRI) }},
		{"`Split`", func(s string) { keptString, _ = uri.Split(s).Text(uri.PartQuery) }},
		{"`Sanitize`", func(s string) { keptURI, keptError = uri.Sanitize(s) }},
		{"`AppendSanitize`", func(s string) { keptBytes, keptError = uri.AppendSanitize(buf, s) }},
		{"`Sanitizer.Sanitize`", func(s string) { keptString = string(uri.QuerySanitizer.Sanitize(s)) }},
		{"`Path.Segments`", func(s string) {
			for segment := range uri.Path(s).Segments() {
				keptString = string(segment)
			}
		}},
		{"`Query.Params`", func(s string) {
			for param := range uri.Query(s).Params() {
				keptString = string(param.Value)
			}
		}},
		{"`Query.Lookup`", func(s string) {
			param, _ := uri.Query(s).Lookup("absent", uri.PlusEither)
			keptString = string(param.Value)
		}},
		{"`Builder`", func(s string) { keptURI, keptError = uri.Builder{}.Host("h").Segment(s).Param("k", "v").URI() }},
		{"`FromURL`", func(s string) { keptURI, keptError = uri.FromURL(&url.URL{Path: "/", RawQuery: s}) }},
		sanitized("`Normalize`", func(u uri.URI) { keptURI = u.Normalize(uri.ByScheme) }),
		sanitized("`AppendNormalize`", func(u uri.URI) { keptBytes = u.AppendNormalize(buf, uri.ByScheme) }),
		sanitized("`Equal`", func(u uri.URI) { _ = u.Equal(base) }),
		sanitized("`AppendResolve`", func(u uri.URI) { keptBytes, keptError = base.AppendResolve(buf, u) }),
		sanitized("`IRI`", func(u uri.URI) { keptString = u.IRI() }),
		sanitized("`AppendEdit`", func(u uri.URI) { keptBytes, keptError = edit.AppendEdit(buf, u) }),
		sanitized("`Redacted`", func(u uri.URI) { keptString = u.Redacted() }),
		sanitized("`URL`", func(u uri.URI) { keptNetURL, keptError = u.URL() }),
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
		jobs = append(jobs, textJob{"`percent " + op.Name + "`", func(s string) {
			keptBytes, keptError = prepared.AppendText(buf, kernel.Bytes(s), state)
		}})
	}
	return jobs
}

func uriSizesSuite() {
	jobs := append(uriFunctionJobs(), uriCommandJobs()...)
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
		{"mixed scripts", scripts},
		{"invalid bytes", []string{"\xff\xfe", "100%", "a b", "[0]", "%zz", "ok"}},
	} {
		var rows []sized
		for _, job := range jobs {
			rows = append(rows, sized{job.name + ", " + kind.name, uriOf(kind.words...), job.run})
		}
		timeSizes("URIs by size, "+kind.name, rows...)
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
