package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

var views = []string{"encode", "decode", "explain", "params", "sanitize", "normalize", "compare", "tokens", "reference"}

const output = "text-output .text"

func TestEncode(t *testing.T) {
	onBoth(t, "", func(p *tab) {
		p.enter("input", "é/a b")
		p.want(output, "%C3%A9%2Fa%20b")
		p.want(".figures", "Bytes, in and out6 → 14Characters, in and out5 → 14Growth+133%")
		p.want(".characters tbody tr:nth-child(1)", "éU+00E9LATIN SMALL LETTER E WITH ACUTEC3 A9%C3%A9non-ascii")
		p.want(".characters tbody tr:nth-child(2) .badge", "gen-delim")
		p.want("#sets li:nth-child(1)", "js-uri JavaScript encodeURI12 B +100%%C3%A9/a%20bCopy")
		p.want("#sets li:nth-child(2)", "js-component JavaScript encodeURIComponent14 B +133%%C3%A9%2Fa%20bCopy")

		p.choose("set", "form")
		p.choose("charset", "windows-1252")
		p.enter("keep", "/")
		p.click(view + `[name="lower"]`)
		p.want(output, "%e9/a+b")
		p.want(".command .text", "percent encode --set form --keep / --lower --charset windows-1252 'é/a b'")
		p.wantCopied(view+"text-output .copy", "%e9/a+b")
	})
}

func TestDecode(t *testing.T) {
	onBoth(t, "#decode", func(p *tab) {
		p.enter("input", "1+1%E2%80%8B")
		p.want(output, "1+1U+200B")
		p.wantIn(".characters tbody", "ZERO WIDTH SPACE")
		p.click(view + `[name="plus"]`)
		p.want(output, "1 1U+200B")
	})
}

func TestExplain(t *testing.T) {
	const broken = "https://example.com/%C3%A9?a=é&amp;b=%2Fx%3Fk%3Dv"
	onBoth(t, "#explain", func(p *tab) {
		p.enter("input", broken)
		p.want("#anatomy .text", broken)
		p.want(`#anatomy .text [data-colour="host"]`, "example.com")
		p.wantIn("#tree ul ul", "k=v")

		// The span lies after a character of two bytes.
		const entity = `.finding:has([aria-label*="html-entity"])`
		p.do(chromedp.Focus(chromedp.CSS(entity)))
		lit := eval[string](p, `[...document.querySelectorAll(".lit")].map((slice) => slice.textContent).join("")`)
		if lit != "&amp;" {
			p.t.Errorf("lit %q", lit)
		}
		p.click(entity + " .fix > button")
		p.want("textarea", "https://example.com/%C3%A9?a=é&b=%2Fx%3Fk%3Dv")
		if p.has(entity) {
			p.t.Error("the finding outlived its fix")
		}
		p.press("Undo")
		p.want("textarea", broken)

		p.enter("input", "https://example.com/r%E9sum")
		p.click(`.readings [aria-label*="windows-1252"]`)
		p.want("textarea", "https://example.com/r%C3%A9sum")
		p.wantIn("#findings-count", "None")
	})
}

func TestExplainKeepsAPasswordOutOfSight(t *testing.T) {
	onBoth(t, "#explain", func(p *tab) {
		p.enter("input", "postgres://app:hunter@2@db.example/shop")
		if eval[bool](p, `document.body.outerHTML.includes("hunter")`) {
			p.t.Error("the password is on the page")
		}
		p.click(".fix > button")
		p.want("textarea", "postgres://app:hunter%402@db.example/shop")
		p.click("#secrets input")
		p.wantIn("#tree", "hunter@2")
	})
}

func TestExplainLeadsWithTheRepairedLink(t *testing.T) {
	onBoth(t, "#explain", func(p *tab) {
		p.enter("input", "https://example.com/a b?off=5%&amp;x=1")
		p.want("#repaired .text", "https://example.com/a%20b?off=5%25&x=1")
		p.wantCopied("#repaired .primary", "https://example.com/a%20b?off=5%25&x=1")

		p.enter("input", "postgres://app:hunter@2@db.example/shop?token=Zq7xKw9v")
		p.wantCopied("#repaired .primary", "postgres://app:hunter%402@db.example/shop?token=Zq7xKw9v")
		p.wantCopied(`#repaired [aria-label^="Copy redacted"]`, "postgres://app:xxxxx@db.example/shop?token=xxxxx")
		p.press("Use as input")
		p.want("textarea", "postgres://app:hunter%402@db.example/shop?token=Zq7xKw9v")
		p.wantCopied(`#repaired [aria-label^="Copy redacted"]`, "postgres://app:xxxxx@db.example/shop?token=xxxxx")
	})
}

func TestSanitize(t *testing.T) {
	onBoth(t, "#sanitize", func(p *tab) {
		p.enter("input", "/% %41?=")
		for step, want := range map[string]string{
			"percent": "/%25 %41?=",
			"uri":     "/%25%20%41?=",
			"part":    "/%25%20%41%3F=",
			"param":   "/%25%20%41?%3D",
			"data":    "%2F%25%20%2541%3F%3D",
			"keyword": "%2F%25%20%25%34%31%3F%3D",
		} {
			p.want(`[data-step="`+step+`"] .text`, want)
		}
		p.choose("part", "segment")
		p.want(`[data-step="part"] .text`, "%2F%25%20%41%3F=")
	})
}

func TestNormalize(t *testing.T) {
	onBoth(t, "#normalize", func(p *tab) {
		p.enter("input", "HTTP://Example.com:80/a/../%c3%a9")
		for step, want := range map[string]string{
			"scheme":  "http://example.com/%C3%A9",
			"syntax":  "http://example.com:80/%C3%A9",
			"iri":     "http://example.com/é",
			"browser": "http://example.com/%c3%a9",
		} {
			p.want(`[data-step="`+step+`"] .text`, want)
		}
	})
}

func TestCompare(t *testing.T) {
	onBoth(t, "#compare", func(p *tab) {
		p.enter("input", "HTTP://example.com/?q=a+b")
		p.enter("other", "http://example.com/?q=a%20b")
		p.want(".verdict", "DifferentThe first part that differs is the query. The place is marked below.")
		p.want(`[data-of="input"] .text`, "http://example.com/?q=a+b")
		p.click(view + `[name="any_plus"]`)
		p.want(".verdict strong", "May be the same")
		p.enter("other", "http://example.com:80/?q=a+b")
		p.want(".verdict strong", "Equivalent")
	})
}

func TestTokens(t *testing.T) {
	onBoth(t, "#tokens", func(p *tab) {
		for _, c := range []struct{ tool, token, want string }{
			{"normalize", "%2f", "%2FNot decoded"},
			{"normalize", "%41", "ADecoded"},
			{"normalize", "%4", "not one % and two hex digits"},
			{"unreserved", "/", "Not unreserved"},
			{"triplet", "%aB", "Valid"},
		} {
			p.enter(c.tool, c.token)
			p.wantIn(`[data-tool="`+c.tool+`"] .verdict`, c.want)
		}
	})
}

func TestReference(t *testing.T) {
	onBoth(t, "#reference", func(p *tab) {
		const slash = ".ascii li:nth-child(48)"
		p.want(slash, "/%2F")
		p.choose("set", "js-uri")
		p.want(slash, "/kept")
		p.wantIn("#ascii header", "keeps 82 of the 128")
	})
}

// Only the examples that are there to show a refusal get one.
func TestEveryExampleWorks(t *testing.T) {
	refused := []string{"A stray percent sign", "What only a browser takes"}
	onBoth(t, "", func(p *tab) {
		for _, name := range views {
			p.show(name)
			for _, label := range eval[[]string](p, `[...document.querySelectorAll(%s)].map((button) => button.textContent)`, view+".examples button") {
				eval[any](p, `[...document.querySelectorAll(%s)].find((button) => button.textContent === %s).click()`, view+".examples button", label)
				p.settle()
				if got := p.has(view + ".problem"); got != slices.Contains(refused, label) {
					p.t.Errorf("%s, %s: refused is %v", name, label, got)
				}
			}
		}
	})
}
