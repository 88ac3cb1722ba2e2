package e2e

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// These links were copied from version 1 of the page (commit fceee16), beside what it showed.
func TestLinksOfVersion1OpenWhole(t *testing.T) {
	links := []struct{ link, selector, shown string }{
		{"#encode?set=path&charset=windows-1251&keep=%26&escape=%7E&lower=on&input=%D0%9F%D1%80%D0%B8%D0%B2%D0%B5%D1%82+%26+1%2B1%2F%7E", `text-output .text`, "%cf%f0%e8%e2%e5%f2%20&%201%2b1/%7e"},
		{"#encode?input=+two%0Alines%2C+100%25+%F0%9F%91%A9%E2%80%8D%F0%9F%9A%80+%23%3F%09", `text-output .text`, "%20two%0Alines%2C%20100%25%20%F0%9F%91%A9%E2%80%8D%F0%9F%9A%80%20%23%3F%09"},
		{"#decode?charset=shift_jis&plus=on&lenient=on&input=%2593%258C%258B%259E%2B5%25", `text-output .text`, "東京 5%"},
		{"#decode?js_escape=on&input=%25u0416%25E9", `text-output .text`, "Жé"},
		{"#explain?input=postgres%3A%2F%2Fapp%3Ahunter%25402%40db.example%2Fshop&show_secrets=on", `#anatomy .text`, "postgres://app:hunter%402@db.example/shop"},
		{"#sanitize?input=a%2Cb%2Fc+d%2541&part=segment&escape=%2C", `[data-step="part"] .text`, "a,b%2Fc%20d%41"},
		{"#normalize?input=HTTP%3A%2F%2FExample.com%3A80%2Fa%2F..%2F%257e", `text-output .text`, "http://example.com/~"},
		{"#compare?any_plus=on&input=http%3A%2F%2Fexample.com%2F%257e%3Fq%3Da%2Bb&other=HTTP%3A%2F%2Fexample.com%2F%7E%3Fq%3Da%2Bb", `.verdict strong`, "Equivalent"},
		{"#tokens?normalize=%252f&unreserved=%2F&triplet=%25aB", `.verdict strong`, "%2F"},
		{"#reference?set=js-uri", `#ascii header p`, "This set keeps 82 of the 128 characters."},
	}
	onBoth(t, "", func(p *tab) {
		for _, c := range links {
			p.follow(c.link)
			p.want(c.selector, c.shown)
			_, query, _ := strings.Cut(c.link, "?")
			values, _ := url.ParseQuery(query)
			for name := range values {
				got := eval[string](p, `{ const c = document.querySelector(%s); c.checked === false && c.type === "checkbox" ? "" : c.value }`, view+`[name="`+name+`"]`)
				if got != values.Get(name) {
					p.t.Errorf("%s: %s is %q", c.link, name, got)
				}
			}
			if !p.has("#notice[hidden]") {
				p.t.Errorf("%s gave a notice", c.link)
			}
		}
	})
}

// follow goes to another address within the page.
func (p *tab) follow(address string) {
	p.t.Helper()
	p.moveBy(`location.hash = %s`, address)
}

// moveBy runs a script that changes the address, and waits for the page to follow.
func (p *tab) moveBy(script string, texts ...string) {
	p.t.Helper()
	eval[any](p, `new Promise((moved) => { addEventListener("hashchange", () => moved(), { once: true }); `+script+` })`, texts...)
	p.settle()
}

func TestInputIsInTheAddressOnlyOnRequest(t *testing.T) {
	onBoth(t, "#decode", func(p *tab) {
		wantAddress := func(want string) {
			t.Helper()
			if got := eval[string](p, `location.href`); got != want {
				p.t.Errorf("the address is %s, want %s", got, want)
			}
		}
		p.enter("input", "a+b%26#é")
		p.click(view + `[name="plus"]`)
		wantAddress(p.url + "#decode")

		link := p.copied("#link")
		wantAddress(link)
		p.enter("input", "private")
		wantAddress(p.url + "#decode")

		freshProfile := newTab(p.t, p.url, chromedp.WithNewBrowserContext())
		freshProfile.visit(link)
		freshProfile.want(output, "a b&#é")
	})
}

func TestBackOntoALinkKeepsNewerText(t *testing.T) {
	onBoth(t, "#decode?input=older", func(p *tab) {
		p.show("encode")
		p.show("decode")
		p.enter("input", "newer")
		p.moveBy(`history.go(-2)`)
		p.want("textarea", "newer")

		// A link that is opened anew wins, and can be undone.
		p.follow("#decode?input=another")
		p.want("textarea", "another")
		p.press("Undo")
		p.want("textarea", "newer")
	})
}

func TestAHandEditedLinkIsNotMisread(t *testing.T) {
	onBoth(t, "#encode?input=a+b&set=from", func(p *tab) {
		p.wantIn(".problem", "did you mean form?")
		p.follow("#decode?input=%2593%258C&charset=sjis&plus=false&colour=red")
		p.want(output, "東")
		p.wantSeen("This view has no “colour”")
		if p.has(view + `[name="plus"]:checked`) {
			p.t.Error("false was read as true")
		}
		p.follow("#decode?input=a%0Db%E9")
		p.wantSeen("cut short or not UTF-8")
		p.want("text-field", "a\rb\uFFFD")
		p.follow("#decdoe?input=a")
		p.wantSeen("a view that this page does not have")
	})
}

func TestCopyLinkAsksAboutASecret(t *testing.T) {
	onBoth(t, "#explain", func(p *tab) {
		p.enter("input", "postgres://app:hunter2@db.example/shop")
		p.click("#secrets input")
		for choice, password := range map[string]string{"first-child": "xxxxx", "nth-child(2)": "hunter2"} {
			p.click("#link")
			p.waitFor("#notice:not([hidden]) button:nth-child(3)")
			p.wantCopied("#notice button:"+choice, p.url+"#explain?input="+url.QueryEscape("postgres://app:"+password+"@db.example/shop"))
			for !p.sees("opens only on this machine") {
				p.settle()
			}
			if address := eval[string](p, `location.hash`); address != "#explain" {
				p.t.Errorf("the address is %s", address)
			}
		}
	})
}
