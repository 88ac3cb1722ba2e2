package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (p *tab) preferScheme(scheme string) {
	p.t.Helper()
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
}

func TestKeyboardAlone(t *testing.T) {
	onBoth(t, "#explain", func(p *tab) {
		p.do(chromedp.KeyEvent(kb.Tab + kb.Enter + "/a%zz")) // the skip link; typing replaces the example
		p.settle()
		p.want("textarea", "/a%zz")
		for range 30 {
			if p.do(chromedp.KeyEvent(kb.Tab)); p.has(".fix > button:focus") {
				break
			}
		}
		p.do(chromedp.KeyEvent(kb.Enter))
		p.settle()
		p.want("textarea", "/a%25zz")
	})
}

func TestScreenReader(t *testing.T) {
	p := open(t, served, "")
	controls := []string{`"button"`, `"textbox"`, `"combobox"`, `"checkbox"`, `"link"`}
	for _, name := range views {
		p.show(name)
		for _, node := range call(p, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
			if !node.Ignored && slices.Contains(controls, string(node.Role.Value)) && string(node.Name.Value) == `""` {
				t.Errorf("%s has a %s with no name", name, node.Role.Value)
			}
		}
	}
	p.show("encode")
	p.enter("input", "a b")
	if _, err := chromedp.Run(p.ctx, chromedp.Poll[bool](`document.querySelector("[role=status]").textContent === "a%20b"`)); err != nil {
		t.Errorf("the result was not announced: %v", err)
	}
}

func TestPhoneWidth(t *testing.T) {
	p := open(t, served, "")
	p.do(chromedp.EmulateViewport(340, 700))
	for _, name := range views {
		p.show(name)
		if over := eval[int](p, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); over > 0 {
			t.Errorf("%s is %d pixels too wide", name, over)
		}
	}
}

func TestLightAndDark(t *testing.T) {
	p := newTab(t, served(t))
	background := func() string { return eval[string](p, `getComputedStyle(document.documentElement).backgroundColor`) }
	p.preferScheme("dark")
	p.visit(p.url)
	dark := background()

	p.click("#theme")
	light := background()
	p.reload()
	if light == dark || background() != light {
		t.Errorf("dark is %s, light %s, and after a reload %s", dark, light, background())
	}
}
