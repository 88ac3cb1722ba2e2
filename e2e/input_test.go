package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var longText = strings.Repeat("0123456789 ", 10_000) + "end"

func TestTextSurvivesAReload(t *testing.T) {
	onBoth(t, "#decode", func(p *tab) {
		p.enter("input", "a+b")
		p.click(view + `[name="plus"]`)
		p.show("encode")
		p.paste(longText)
		p.reload()
		p.want("text-field", longText)
		p.show("decode")
		p.want(output, "a b")

		anotherTab := newTab(p.t, p.url)
		if anotherTab.visit(p.url + "#decode"); anotherTab.text("textarea") == "a+b" {
			p.t.Error("the text was kept beyond its tab")
		}
	})
}

func TestNoSecretIsKept(t *testing.T) {
	onBoth(t, "#compare", func(p *tab) {
		p.enter("input", "postgres://app:hunter2@db.example/shop")
		p.enter("other", "https://example.com/?password=my hunter2")
		if kept := eval[string](p, `JSON.stringify([sessionStorage, localStorage, history.state])`); strings.Contains(kept, "hunter2") {
			p.t.Errorf("the browser holds %s", kept)
		}
		p.reload()
		p.want("textarea", "postgres://app:xxxxx@db.example/shop")
		p.enter("input", "postgres://app:xxxxx@db.example/other")
		p.reload()
		p.wantIn(`[name="input"] .note`, "never kept across a reload")

		p.follow("#explain?input=ftp://me:hunter2@example.com/")
		p.want("textarea", "ftp://me:hunter2@example.com/")
		if address := eval[string](p, `location.hash`); address != "#explain" {
			p.t.Errorf("the address is %s", address)
		}
	})
}

func TestEveryChangeCanBeUndone(t *testing.T) {
	onBoth(t, "#encode", func(p *tab) {
		undo := func(want string) {
			p.t.Helper()
			p.command("z", "undo")
			p.settle()
			p.want("text-field", want)
		}
		p.enter("input", "mine")
		p.paste(longText)
		p.click(view + ".clear")
		p.press("A form field")
		undo("")
		undo(longText)
		undo("mine")
		p.want(".command .text", "percent encode mine")

		p.command("y", "redo")
		p.settle()
		p.want("text-field", longText)
		p.selectAll(view + "textarea")
		eval[any](p, `navigator.clipboard.writeText("")`)
		p.command("c", "copy")
		if got := p.clipboard(); got != longText {
			p.t.Errorf("Ctrl+C gave %d bytes of %d", len(got), len(longText))
		}
	})
}

func TestALinkToAnotherViewTakesTheTextAlong(t *testing.T) {
	onBoth(t, "#decode", func(p *tab) {
		p.enter("input", "https://example.com/a%2Fb")
		p.moveBy(`document.querySelector(%s).click()`, view+`a[href="#explain"]`)
		p.want("#anatomy .text", "https://example.com/a%2Fb")
	})
}

func TestEnterLeavesATokenAlone(t *testing.T) {
	onBoth(t, "#tokens", func(p *tab) {
		p.paste("%41\n")
		p.do(chromedp.KeyEvent(kb.Enter))
		p.settle()
		p.want(".verdict strong", "A")
	})
}

func TestPasswordsAreShownForOneTextOnly(t *testing.T) {
	onBoth(t, "#explain", func(p *tab) {
		p.enter("input", "ftp://me:first@example.com/")
		p.click("#secrets input")
		p.wantIn("#tree", "first")
		p.enter("input", "ftp://me:hunter2@example.com/")
		if p.sees("hunter2") {
			p.t.Error("the next password is shown too")
		}
	})
}

func TestADoubleClickAppliesOneFix(t *testing.T) {
	onBoth(t, "#explain?input=/a%25x/b%25y", func(p *tab) {
		for count := range 2 {
			at := eval[[2]float64](p, `{
				const button = document.querySelector(".fix > button");
				button.scrollIntoView({ block: "center" });
				const { x, y } = button.getBoundingClientRect();
				[x + 5, y + 5]
			}`)
			for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
				p.do(chromedp.MouseEvent(kind, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(count+1)))
			}
			p.settle()
		}
		p.want("textarea", "/a%25x/b%y")
	})
}
