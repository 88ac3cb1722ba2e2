package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent/uri"
)

func init() { register("tables", tablesSuite) }

var tableLoopProgram = sync.OnceValue(func() string { return build("tableloop", "") })

func tablesSuite() {
	rng := rand.New(rand.NewPCG(3, 4))
	titles := corpusLines("fsst/wiki.txt")
	urls := slices.DeleteFunc(corpusLines("fsst/urls2.txt"), func(text string) bool {
		_, err := uri.Sanitize(text)
		return err != nil || !strings.HasPrefix(text, "http")
	})
	title := func() string { return strings.ReplaceAll(titles[rng.IntN(len(titles))], "_", " ") }
	quoted := func(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }
	cell := func(text string) string {
		if strings.ContainsAny(text, `,"`) {
			return quoted(text)
		}
		return text
	}
	numbers := func(n int) (text string) {
		for range n {
			text += fmt.Sprint(",", rng.IntN(1<<rng.IntN(20)))
		}
		return text
	}
	// row compares the two on 50 MB of rows, which are written only if they are timed.
	row := func(note, loopJob string, floor float64, args, header string, line func(i int, link string) string) comparison {
		file := sync.OnceValue(func() string {
			lines := make([]string, len(urls))
			for i, link := range urls {
				lines[i] = line(i, link)
			}
			return writeScratch(".txt", append([]byte(header), fiftyMegabytes(lines, "\n")...))
		})
		return comparison{
			name: "`" + args + "`, " + note, peerName: loopJob + " loop", floor: floor, bytes: 50_000_000,
			ours: func() { program(percentProgram(), file(), strings.Fields(args)...)() },
			peer: func() { program(tableLoopProgram(), file(), loopJob)() },
		}
	}
	const normalize, header = "normalize --format csv --field url", "id,url,title,clicks\n"
	plain := func(i int, link string) string { return fmt.Sprint(i, ",", cell(link), ",", cell(title()), numbers(1)) }

	compare("One field of 50 MB of rows",
		row("four columns", "csv", 5, normalize, header, plain),
		row("every cell quoted", "csv", 5, normalize, header, func(i int, link string) string {
			return fmt.Sprintf("\"%d\",%s,%s,\"%d\"\r", i, quoted(link), quoted(title()), rng.IntN(1000))
		}),
		row("line breaks in cells", "csv", 5, normalize, header, func(i int, link string) string {
			return fmt.Sprint(i, ",", cell(link), ",", quoted(title()+"\n"+title()), numbers(1))
		}),
		row("a stray quote in each row", "csv", 5, normalize, header, func(i int, link string) string {
			return fmt.Sprint(i, ",", cell(link), `,a 3.5" disk`, numbers(1))
		}),
		row("61 columns", "csv", 5, normalize, "id"+strings.Repeat(",n", 39)+",url"+strings.Repeat(",n", 20)+"\n", func(i int, link string) string {
			return fmt.Sprint(i, numbers(39), ",", cell(link), numbers(20))
		}),
		row("two new columns", "csv-columns", 5, "parse --get host --param id --format csv --field url", header, plain),
		row("twenty links a page", "csv-base", 5, "resolve --format csv --field url --base-field page", "page,url\n", func(i int, _ string) string {
			return cell(urls[i/20]) + "," + cell("../"+url.PathEscape(title()))
		}),
		row("five keys", "jsonl", 6, "normalize --format jsonl --field url", "", func(i int, link string) string {
			return string(must(json.Marshal(map[string]any{"id": i, "url": link, "title": title(), "score": rng.Float32(), "tags": strings.Fields(title())})))
		}),
		row("nginx's log", "combined", 0, "parse --param q --plus --format combined --field target", "", func(i int, link string) string {
			return fmt.Sprintf(`192.0.2.%d - - [02/Jan/2027:10:00:00 +0000] "GET /find?page=%d&q=%s HTTP/1.1" 200 %d %q "Mozilla/5.0 (X11; Linux x86_64)"`,
				i%256, rng.IntN(20), url.QueryEscape(title()), rng.IntN(50_000), link)
		}),
	)
}
