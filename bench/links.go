package main

import (
	"math/rand/v2"
	"strings"

	"mvdan.cc/xurls/v2"
)

func init() { register("links", linksSuite) }

func linksSuite() {
	rng := rand.New(rand.NewPCG(15, 4))
	urls, words := corpusLines("fsst/urls2.txt"), strings.Fields(corpusText("udhr/eng.txt"))
	var prose, log []string
	for i, target := range corpusLines("elastic/request-targets.txt") {
		start := rng.IntN(len(words) - 60)
		prose = append(prose, strings.Join(words[start:start+rng.IntN(60)], " ")+" (see "+urls[i%len(urls)]+").")
		log = append(log, `192.0.2.1 - - [02/Jan/2030:10:05:03 +0000] "GET `+target+` HTTP/1.1" 200 2326 "`+urls[i%len(urls)]+`" "Mozilla/5.0 (X11; rv:109.0)"`)
	}
	compare("Finding links", findLinks("prose", prose), findLinks("access log", log), findLinks("URLs", urls))
}

// findLinks times the command, start-up included, on 50 MB. The peer is too slow
// for that, so it takes a hundredth of the text, and its time is scaled up.
func findLinks(workload string, lines []string) comparison {
	const share = 100
	text := fiftyMegabytes(lines, "\n")
	sample, pattern := text[:len(text)/share], xurls.Strict()
	return comparison{
		name: "`links`, 50 MB of " + workload, peerName: "xurls", floor: 200, peerShare: share,
		ours: program(percentProgram(), writeScratch(".txt", text), "links"),
		peer: func() { keptLen = len(pattern.FindAll(sample, -1)) },
	}
}
