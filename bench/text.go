package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"
	"os"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
)

func init() {
	register("readable", readableSuite)
	register("charset", charsetSuite)
}

// phrases returns many different runs of a few words, or of a few characters
// where the script has no spaces.
func phrases(language string) []string {
	text := strings.Fields(corpusText("udhr/" + language + ".txt"))
	most, separator := 6, " "
	if language == "jpn" || language == "cmn_hans" {
		text, most, separator = strings.Split(strings.Join(text, ""), ""), 20, ""
	}
	rng := rand.New(rand.NewPCG(4, 4))
	values := make([]string, 20_000)
	for i := range values {
		start := rng.IntN(len(text) - most)
		values[i] = strings.Join(text[start:start+1+rng.IntN(most)], separator)
	}
	return values
}

// accessLog returns lines in the combined format, one for each request target.
func accessLog(targets []string) []string {
	referrers := corpusLines("elastic/referrers.txt")
	lines := make([]string, len(targets))
	for i, target := range targets {
		lines[i] = fmt.Sprintf(`192.0.2.%d - - [17/May/2015:10:%02d:%02d +0000] "GET %s HTTP/1.1" 200 %d "%s" "Mozilla/5.0 (X11; Linux x86_64)"`,
			i%251, i/60%60, i%60, target, i*37%90_000, referrers[i%len(referrers)])
	}
	return lines
}

func mapped(values []string, change func(string) string) []string {
	changed := make([]string, len(values))
	for i, v := range values {
		changed[i] = change(v)
	}
	return changed
}

func readableSuite() {
	search := func(query string) string { return "/search?q=" + string(percent.Encode(query, percent.Component)) }
	asJSON := func(title string) string { return search(fmt.Sprintf(`{"title": %q, "page": 1}`, title)) }
	inLegacy := func(query string) string {
		encoded, _ := must(charset.Lookup("windows-1251")).Browser().Encode(query, percent.Component)
		return "/search?q=" + string(encoded)
	}
	var functions, commands []comparison
	for _, w := range []workload{
		{name: "an access log", values: accessLog(corpusLines("elastic/request-targets.txt"))},
		{name: "a log of Russian searches", values: accessLog(mapped(phrases("rus"), search))},
		{name: "a log with JSON in queries", values: accessLog(mapped(phrases("eng"), asJSON))},
		{name: "a log with bytes that are not UTF-8", values: accessLog(mapped(phrases("rus"), inLegacy))},
		{name: "request targets", values: corpusLines("elastic/request-targets.txt")},
		{name: "titles", values: encodeAll(corpusLines("fsst/wiki.txt"))},
		{name: "Russian", values: encodeAll(phrases("rus"))},
		{name: "Japanese", values: encodeAll(phrases("jpn"))},
		{name: "Hindi", values: encodeAll(phrases("hin"))},
	} {
		functions = append(functions, readableComparison(w))
		if selected("`readable`, " + w.name) {
			commands = append(commands, againstLoop(", "+w.name, linesFile(w.values), "decode", 6, "readable"))
		}
	}
	compare("AppendReadable, line by line", functions...)
	compare("The readable command, on 50 MB of lines", commands...)
}

func readableComparison(w workload) comparison {
	lines, dst := packed[percent.Encoded](w.values), make([]byte, 0, 64<<10)
	return comparison{
		name: "AppendReadable, " + w.name, peerName: "url.PathUnescape", values: len(lines),
		ours: func() {
			for _, line := range lines {
				keptBytes = percent.AppendReadable(dst, line)
			}
		},
		peer: func() {
			for _, line := range lines {
				keptString, keptError = url.PathUnescape(string(line))
			}
		},
	}
}

// charsetSuite holds the whole command against x/text's conversion alone, in memory and with no escapes.
func charsetSuite() {
	var rows []comparison
	for _, c := range []struct{ label, language string }{
		{"windows-1252", "fra"}, {"windows-1251", "rus"}, {"shift_jis", "jpn"}, {"iso-2022-jp", "jpn"}, {"gb18030", "cmn_hans"},
	} {
		legacy, peer := must(charset.Lookup(c.label)), must(htmlindex.Get(c.label))
		var texts, escapes []string
		for _, text := range phrases(c.language) {
			if encoded, err := legacy.Encode(text, percent.Component); err == nil {
				texts, escapes = append(texts, text), append(escapes, string(encoded))
			}
		}
		plain, encoded := linesFile(texts), linesFile(escapes)
		converted := must(percent.AppendDecode(nil, must(os.ReadFile(encoded)), percent.Strict))
		row := func(verb, input string, peerInput []byte, converter transform.Transformer) comparison {
			return comparison{
				name: "`" + verb + " --charset " + c.label + "`", peerName: "x/text alone", floor: 0.8,
				ours: program(percentProgram(), input, verb, "--charset", c.label),
				peer: func() { must(io.Copy(io.Discard, transform.NewReader(bytes.NewReader(peerInput), converter))) },
			}
		}
		rows = append(rows,
			row("encode", plain, must(os.ReadFile(plain)), peer.NewEncoder()),
			row("decode", encoded, converted, peer.NewDecoder()),
			row("readable", encoded, converted, peer.NewDecoder()))
	}
	compare("Legacy charsets, on 50 MB of lines", rows...)
}
