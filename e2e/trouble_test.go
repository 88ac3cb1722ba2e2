package e2e

import (
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestMarkupStaysText(t *testing.T) {
	const markup = `"><img id=planted src=x onerror=alert(1)><script id=planted>alert(1)</script>`
	onBoth(t, "", func(p *tab) {
		for _, name := range views {
			p.show(name)
			for _, text := range []string{markup + "%", "https://example.com/" + markup + "?" + url.QueryEscape(markup) + "=" + markup} {
				for _, field := range eval[[]string](p, `[...document.querySelectorAll(%s)].map((field) => field.name)`, view+"text-field[name]") {
					p.enter(field, text)
				}
				if p.has("#planted") {
					p.t.Fatalf("%s made an element of its input", name)
				}
			}
		}
		p.show("decode")
		p.enter("input", url.PathEscape(markup))
		p.want(output, markup)
	})
}

func TestTheCommandLineGivesTheResult(t *testing.T) {
	onBoth(t, "", func(p *tab) {
		p.enter("input", "-it's $(echo a) `echo b` \"$HOME\" !! \\ ~*\n\u202e")
		shell := exec.Command("bash", "-c", p.copied(view+".command .copy"))
		shell.Env = append(os.Environ(), "PATH="+binDir)
		printed, err := shell.Output()
		if err != nil {
			p.t.Fatal(err)
		}
		p.want(output, strings.TrimSuffix(string(printed), "\n"))
	})
}

// The page stays quick by never laying out more than a screenful or two, which
// is what this checks: a clock would not be reliable.
func TestAMegabytePasted(t *testing.T) {
	const repeats = 100_000
	onBoth(t, "", func(p *tab) {
		for _, name := range views[:len(views)-1] {
			p.show(name)
			p.paste("https://example.com/?" + strings.Repeat("k=%c3%a9|&", repeats))

			shown := len(p.text("textarea")) + eval[int](p, `document.querySelector(%s).textContent.length`, view)
			if elements := eval[int](p, `document.querySelectorAll(%s).length`, view+"*"); shown > 100_000 || elements > 10_000 {
				p.t.Errorf("%s shows %d characters in %d elements", name, shown, elements)
			}
		}
		p.show("decode")
		p.wantCopied(view+"text-output .copy", "https://example.com/?"+strings.Repeat("k=é|&", repeats))
	})
}

func TestInputPastALimit(t *testing.T) {
	onBoth(t, "#explain", func(p *tab) {
		eval[any](p, `document.querySelector(%s).edit("a".repeat(2 ** 21))`, view+"text-field")
		p.settle()
		p.wantIn(".problem", "1 MiB")

		p.show("encode")
		eval[any](p, `document.querySelector(%s).edit("a".repeat(2 ** 23))`, view+"text-field")
		p.settle()
		p.wantIn(".problem", "8 MiB")

		eval[any](p, `document.querySelector(%s).edit("a\ud800")`, view+"text-field")
		p.settle()
		p.wantIn(".problem", "surrogate")
	})
}
