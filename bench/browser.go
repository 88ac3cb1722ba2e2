package main

import (
	"net/url"
	"strings"

	nlnwa "github.com/nlnwa/whatwg-url/url"

	"github.com/percent/percent/whatwg"
)

func init() {
	register("browser", browserSuite)
	register("browser-command", browserCommandSuite)
}

var (
	keptBrowserURL whatwg.URL
	keptAny        any
)

func browserSuite() {
	urls, referrers := acceptedByAll(corpusLines("fsst/urls2.txt")), acceptedByAll(corpusLines("elastic/referrers.txt"))
	targets := corpusLines("elastic/request-targets.txt")
	var unescaped, untidy, respelled, files, filesWithSpaces []string
	for _, title := range corpusLines("fsst/wiki.txt")[:20_000] {
		path := "/wiki/über " + strings.ReplaceAll(title, "_", " ")
		unescaped, untidy = append(unescaped, "https://example.com"+path), append(untidy, "HTTPS://Example.com:443"+path)
		filesWithSpaces = append(filesWithSpaces, "file:///C:/Users/Ann/My Documents/"+title+".txt")
	}
	for _, s := range urls {
		if u := whatwg.MustParse(s); u.Protocol() == "http:" && u.Port() == "" {
			target := u.Pathname() + u.Search()
			respelled = append(respelled, "HTTP://"+strings.ToUpper(u.Host())+":80/."+target)
			files = append(files, "file:///srv/www/"+u.Host()+u.Pathname())
		}
	}

	againstNlnwa := browserParse("real URLs", urls, 0)
	againstNlnwa.peerName, againstNlnwa.peer = "nlnwa/whatwg-url", func() {
		for _, s := range urls {
			keptAny, keptError = nlnwa.Parse(s)
		}
	}
	base, peerBase := must(whatwg.Parse("https://example.com/a/b")), must(url.Parse("https://example.com/a/b"))
	compare("The URL Standard's parser",
		browserParse("real URLs", urls, 5),
		browserParse("a log's referrers", referrers, 5),
		browserParse("paths that all need escapes", acceptedByAll(unescaped), 0),
		browserParse("every part needs repair", acceptedByAll(untidy), 0),
		browserParse("upper case, a default port and `/./`", respelled, 2.1),
		browserParse("`file:` URLs", files, 2.6),
		browserParse("`file:` URLs that need escapes", acceptedByAll(filesWithSpaces), 0),
		againstNlnwa,
		comparison{
			name: "`whatwg.URL.Parse`, a log's paths", peerName: "net/url", values: len(targets),
			ours: func() {
				for _, s := range targets {
					keptBrowserURL, keptError = base.Parse(s)
				}
			},
			peer: func() {
				for _, s := range targets {
					keptAny, keptError = peerBase.Parse(s)
				}
			},
		},
	)
}

func browserCommandSuite() {
	urls := acceptedByAll(corpusLines("fsst/urls2.txt"))
	compare("The browser command", againstLoop(", 50 MB of URLs", linesFile(urls), "parse", 5, "browser"))
}

func browserParse(workload string, urls []string, floor float64) comparison {
	urls = packed[string](urls[:min(len(urls), 5000)])
	return comparison{
		name: "`whatwg.Parse`, " + workload, peerName: "net/url", floor: floor, values: len(urls),
		ours: func() {
			for _, s := range urls {
				keptBrowserURL, keptError = whatwg.Parse(s)
			}
		},
		peer: parseAllWithNetURL(urls),
	}
}

func parseAllWithNetURL(urls []string) func() {
	return func() {
		for _, s := range urls {
			keptAny, keptError = url.Parse(s)
		}
	}
}

// acceptedByAll leaves out the few URLs that a parser refuses, and so is spared.
func acceptedByAll(urls []string) (accepted []string) {
	for _, s := range urls {
		if _, err := whatwg.Parse(s); err != nil {
			continue
		}
		if _, err := url.Parse(s); err == nil {
			accepted = append(accepted, s)
		}
	}
	return accepted
}
