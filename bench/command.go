package main

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/gzip"

	"github.com/percent/percent"
)

func init() { register("command", commandSuite) }

func commandSuite() {
	titles, urls := corpusLines("fsst/wiki.txt"), corpusLines("fsst/urls2.txt")
	crlf := func(lines []string) string { return writeScratch(".txt", fiftyMegabytes(lines, "\r\n")) }
	plain, encoded := linesFile(titles), linesFile(encodeAll(titles))
	plainURLs, encodedURLs := linesFile(urls), linesFile(encodeAll(urls))

	inShell := func(name, script string) comparison {
		return comparison{
			name: "`encode`, titles, " + name, peerName: "encode loop",
			ours: shell(script, percentProgram(), plain), peer: shell(script, loopProgram(), plain),
		}
	}
	compare("The codec commands, on 50 MB of lines",
		againstLoop(", titles", plain, "encode", 14, "encode"),
		againstLoop(", URLs", plainURLs, "encode", 14, "encode"),
		againstLoop(", titles with CRLF", crlf(titles), "encode", 14, "encode"),
		inShell("into a file", `"$1" encode <"$2" >"$2.out" && rm "$2.out"`),
		inShell("between two pipes", `cat "$2" | "$1" encode | cat`),
		againstLoop(", titles", plain, "encode", 2, "encode", "--json"),
		againstLoop(", titles", encoded, "decode", 14, "decode"),
		againstLoop(", URLs", encodedURLs, "decode", 14, "decode"),
		againstLoop(", titles with CRLF", crlf(encodeAll(titles)), "decode", 14, "decode"),
		againstLoop(", URLs", encodedURLs, "decode", 0, "decode", "--keep", "/"),
		gzipComparison(fiftyMegabytes(titles, "\n")),
	)
}

func encodeAll(values []string) []string {
	encoded := make([]string, len(values))
	for i, v := range values {
		encoded[i] = string(percent.Encode(v, percent.Component))
	}
	return encoded
}

func gzipComparison(text []byte) comparison {
	var archive bytes.Buffer
	w := gzip.NewWriter(&archive)
	must(w.Write(text))
	check(w.Close())
	path := writeScratch(".gz", archive.Bytes())
	return comparison{
		name:     "`encode -f titles.gz`",
		peerName: "decompressing alone",
		floor:    0.8,
		ours:     program(percentProgram(), path, "encode", "-f", path),
		peer:     func() { must(io.Copy(io.Discard, must(gzip.NewReader(bytes.NewReader(archive.Bytes()))))) },
	}
}
