package uri_test

import (
	"github.com/percent/percent/uri"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

var K uri.URI
var T = []string{"Hello world", "Dune: Part_Two", "x", "List_of_things_(2001)"}

func BenchmarkBuild(b *testing.B) {
	for i := range b.N {
		K, _ = uri.Builder{}.Scheme("https").Host("www.example.com").Path("/v1/search").Param("q", T[i&3]).Param("id", "123456").Param("lang", "en").URI()
	}
}
func BenchmarkHost(b *testing.B) {
	u := uri.MustParse("http://www.example.com/some/long/path/index.html#top")
	for range b.N {
		K, _ = u.Edit().Scheme("https").Host("cdn.example.com").URI()
	}
}
func BenchmarkNorm(b *testing.B) {
	u := uri.MustParse("HTTP://WWW.EXAMPLE.COM/a/../%7eb/some/long/path/index.html")
	for range b.N {
		K = u.Normalize(uri.ByScheme)
	}
}
func BenchmarkJoin(b *testing.B) {
	u := uri.MustParse("http://www.example.com/some/long")
	for i := range b.N {
		K, _ = u.Edit().JoinPath("users", "123", T[i&3]).URI()
	}
}
func xTestHuge(t *testing.T) {
	const n = 64 << 20
	run := func(name string, f func()) {
		runtime.GC()
		var a, b runtime.MemStats
		runtime.ReadMemStats(&a)
		s := time.Now()
		f()
		runtime.ReadMemStats(&b)
		t.Log(name, time.Since(s).Round(time.Millisecond), (b.TotalAlloc-a.TotalAlloc)>>20, "MiB")
	}
	for _, c := range [][2]string{{"x:/", "%"}, {"http://", "é"}, {"http://", "%C3%A9"}, {"http://", "A"}, {"http://xn--", "a"}, {"http://", "xn--a."}, {"x:/", "../"}, {"x:?", "a&"}, {"x://", "@"}, {"/", "%25"}, {"data:,", "%41"}} {
		s := c[0] + strings.Repeat(c[1], n/len(c[1]))
		var u uri.URI
		run(c[0]+c[1]+" san+norm", func() { u, _ = uri.Sanitize(s); u.Normalize(uri.ByScheme) })
		if c[0][0] == 'h' {
			run("   iri", func() { u.AppendIRI(nil, uri.UnicodeHost); u.NetHost() })
		}
		if c[0] == "/" {
			run("   check", func() { x, _ := uri.ParseTarget(s); x.Check() })
		}
		if c[0] == "x:?" {
			run("   edit", func() { u.Edit().SetParam("a", "1").URI() })
		}
	}
	run("4M Param", func() {
		var b uri.Builder
		for range 4000000 {
			b = b.Param("k", "v")
		}
		b.URI()
	})
	run("16k Set", func() {
		var b uri.Builder
		for i := range 16000 {
			b = b.SetParam(strconv.Itoa(i), "v")
		}
		b.URI()
	})
}
