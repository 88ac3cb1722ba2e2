package e2e

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestALongValueExpandsAndCopiesWhole(t *testing.T) {
	value := strings.Repeat("word ", 100) + "\u200Bend"
	onBoth(t, "#explain", func(p *tab) {
		p.enter("input", "/?q="+url.PathEscape(value))
		const row = "#tree .key ~ .value"
		p.wantCopied(row+" .copy", value)
		if !p.has("#anatomy .lit") {
			p.t.Error("the row has the focus, and lights nothing")
		}
		p.click(row + " .expand")
		p.want(row+" .text", strings.Replace(value, "\u200B", "U+200B", 1))

		eval[any](p, `getSelection().selectAllChildren(document.querySelector(%s)), navigator.clipboard.writeText("")`, row+" .text")
		if p.command("c", "copy"); p.clipboard() != value {
			p.t.Errorf("the selection was copied as %q", p.clipboard())
		}
	})
}

func TestEverySetShowsWhereItDiffers(t *testing.T) {
	onBoth(t, "", func(p *tab) {
		p.enter("input", strings.Repeat("a", 500)+"/b")
		p.wantIn("#sets li:nth-child(1) .text", "a/b")
		p.wantIn("#sets li[aria-current] .text", "a%2Fb")
	})
}

func TestAFarFindingLightsItsPlace(t *testing.T) {
	onBoth(t, "#explain", func(p *tab) {
		p.enter("input", "/"+strings.Repeat("a", 9000)+"?x=1&amp;y=2")
		p.do(chromedp.Focus(chromedp.CSS(".finding")))
		if lit := eval[string](p, `[...document.querySelectorAll(".lit")].map((slice) => slice.textContent).join("")`); lit != "&amp;" {
			p.t.Errorf("lit %q", lit)
		}
	})
}

func TestDeepValuesHaveRoomOnAPhone(t *testing.T) {
	link := "https://example.com/?q=" + strings.Repeat("word", 30)
	for range 4 {
		link = "https://example.com/?next=" + url.QueryEscape(link)
	}
	p := open(t, served, "#explain?input="+url.QueryEscape(link))
	p.do(chromedp.EmulateViewport(360, 700))
	if width := eval[float64](p, `[...document.querySelectorAll("#tree .text")].at(-1).getBoundingClientRect().width`); width < 150 {
		t.Errorf("the deepest value is %v pixels wide", width)
	}
}
