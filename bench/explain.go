package main

import (
	"net/url"

	"github.com/percent/percent/internal/explain"
)

func init() {
	register("explain", explainSuite)
	register("repair", repairSuite)
}

func explainSuite() {
	row := func(workload, corpus string) comparison {
		// A pass longer than a time slice would lose more to a busy machine than the peer's does.
		urls := acceptedByAll(corpusLines(corpus))[:2000]
		return comparison{
			// A whole report may take as long as twenty parses.
			name: "explain, " + workload, peerName: "net/url's `Parse` alone", floor: 1.0 / 20, values: len(urls),
			ours: func() {
				for _, s := range urls {
					keptAny, keptError = explain.Explain(s, false)
				}
			},
			peer: parseAllWithNetURL(urls),
		}
	}
	compare("Explaining a URL", row("real URLs", "fsst/urls2.txt"), row("a log's referrers", "elastic/referrers.txt"))
}

func repairSuite() {
	urls, targets := corpusLines("fsst/urls2.txt"), corpusLines("elastic/request-targets.txt")
	withToken := mapped(targets, func(target string) string { return "/in?access_token=q8Zr2Lw9Xk4Tn7Bv&next=" + url.QueryEscape(target) })
	compare("`redact` and `fix`, on 50 MB of lines",
		againstLoop(", an access log", linesFile(accessLog(targets)), "decode", 3, "redact"),
		againstLoop(", a token and a nested URL on every line", linesFile(accessLog(withToken)), "decode", 0, "redact"),
		againstLoop(", real URLs", linesFile(urls), "parse", 0, "fix"),
	)
}
