package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// untilAnswered is a script that waits for the view's answer to be painted, and gives the page's clock.
const untilAnswered = `(async () => {
	do await new Promise(requestAnimationFrame); while (!document.querySelector("form:not([hidden], .stale)"));
	return performance.now();
})()`

// BenchmarkPage times, by the page's own clock, its first answer and its answer to a megabyte that is pasted.
// Frozen is the longest time in which the page could not have taken a key.
func BenchmarkPage(b *testing.B) {
	megabyte := "https://example.com/?" + strings.Repeat("q=caf%C3%A9+au+lait&", 50_000)
	for transport, start := range map[string]host{"served": served, "static": static} {
		url := start(b)
		b.Run(transport+"/load", func(b *testing.B) {
			var total float64
			for b.Loop() {
				p := newTab(b, url, chromedp.WithNewBrowserContext()) // with nothing in its cache
				p.do(chromedp.Navigate(url))
				total += eval[float64](p, untilAnswered)
			}
			b.ReportMetric(total/float64(b.N)*1e6, "ns/op")
		})
		for _, name := range []string{"encode", "decode", "explain", "params", "normalize"} {
			b.Run(transport+"/"+name, func(b *testing.B) {
				p := newTab(b, url)
				p.visit(url + "#" + name)
				eval[any](p, `frozen = 0, new PerformanceObserver((tasks) => frozen = Math.max(frozen, ...tasks.getEntries().map((task) => task.duration))).observe({ type: "longtask" })`)
				var total float64
				for b.Loop() {
					p.enter("input", "a")
					total += eval[float64](p, `{ const start = performance.now(); document.querySelector(%s).edit(%s); `+untilAnswered+`.then((end) => end - start) }`, view+"text-field", megabyte)
				}
				b.ReportMetric(total/float64(b.N)*1e6, "ns/op")
				b.ReportMetric(eval[float64](p, `frozen`), "ms-frozen")
			})
		}
	}
}
