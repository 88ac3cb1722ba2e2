package table

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func BenchmarkScan(b *testing.B) {
	for _, c := range []struct {
		name      string
		options   Options
		head, row string
	}{
		{"csv", Options{Format: CSV, Field: "url"}, "id,url,title,n\n", "%d,%s,Some title,12.5\n"},
		{"quoted", Options{Format: CSV, Field: "url"}, "id,url,title,n\r\n", `"%d","%s","Some, title","12.5"` + "\r\n"},
		{"stray", Options{Format: CSV, Field: "url"}, "id,url,title,n\n", "%d,%s,A 5\" disk,12.5\n"},
		{"wide", Options{Format: CSV, Field: "url"}, "id" + strings.Repeat(",c", 40) + ",url" + strings.Repeat(",c", 20) + "\n", "%d" + strings.Repeat(",12345", 40) + ",%s" + strings.Repeat(",abc", 20) + "\n"},
		{"jsonl", Options{Format: JSONL, Field: "url"}, "", `{"id":%d,"url":"%s","title":"Some title","n":12.5,"tags":["a","b"]}` + "\n"},
		{"combined", Options{Format: Combined, Field: "target"}, "", `192.0.2.1 - - [%d] "GET /%s HTTP/1.1" 200 5 "-" "Mozilla/5.0 (X11; Linux x86_64)"` + "\n"},
		{"w3c", Options{Format: W3C, Field: "url"}, "#Fields: id a url b\n", "%d GET %s 200\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			rng, text, rows := rand.New(rand.NewPCG(1, 1)), []byte(c.head), 0
			for ; len(text) < 256<<10; rows++ {
				text = fmt.Appendf(text, c.row, rng.IntN(100000), "https://a.example/"+strings.Repeat("x", rng.IntN(80)))
			}
			layout, head, _ := Open(text, true, c.options)
			var s Scanner
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				block := text[head.Len:]
				for s.Reset(layout, block[:layout.Cut(block)]); s.Next(); {
					if _, err := s.Value(); err != nil || s.Err != nil {
						b.Fatal(err, s.Err)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*rows), "ns/row")
		})
	}
}
