package e2e

import "testing"

func TestAFaultIsMarkedAndHasARemedy(t *testing.T) {
	onBoth(t, "#decode", func(p *tab) {
		p.enter("input", "déjà 5%!")
		p.wantIn(".problem", "“Lenient”")
		p.want(".fault .text", "déjà 5%!")
		p.want(".fault mark", "%")
		p.press("Turn on “Lenient”")
		p.want(output, "déjà 5%!")

		p.press("UTF-8 escapes")
		p.enter("input", "%u0416")
		p.press("Turn on “Read %uXXXX”")
		p.want(output, "Ж")
	})
}

func TestBytesThatAreNotUTF8(t *testing.T) {
	onBoth(t, "#decode", func(p *tab) {
		p.enter("input", "é%D0%BC%D0%B8%D1")
		p.want(output, "éми%D1")
		p.wantIn(".fault", "probably cut")
		p.want(".fault mark", "%D1")
		p.press("Remove the marked bytes")
		p.want("textarea", "é%D0%BC%D0%B8")

		p.enter("input", "%CF%F0%E8%E2%E5%F2")
		p.press("windows-1251")
		p.want(output, "Привет")

		p.enter("input", "caf%C3%A9%2")
		p.press("Remove the half escape")
		p.press("Read them as UTF-8")
		p.want(output, "café")
	})
}

func TestMessagesNameThePagesOwnControls(t *testing.T) {
	onBoth(t, "#encode?charset=windows-1252&input=Ж", func(p *tab) {
		p.press("Turn on “Write &#NNN;”")
		p.want(output, "%26%231046%3B")
		p.wantSeen("bash or zsh")
		p.paste(longText)
		p.wantSeen("saved as input.txt")

		p.follow("#normalize?input=../a")
		p.wantIn(`[data-step="browser"] .problem`, "“Base URL”")
		p.enter("base", "https://example.com/b/c/d")
		p.want(`[data-step="browser"] .text`, "https://example.com/b/a")
	})
}

func TestEncodeSaysWhatIsReallySent(t *testing.T) {
	onBoth(t, "#encode?input=a%0Ab", func(p *tab) {
		p.want(output, "a%0Ab")
		p.wantSeen("a%0D%0Ab") // the row of HTML forms
		p.choose("set", "form")
		p.want(output, "a%0D%0Ab")
		p.choose("breaks", "lf")
		p.want(output, "a%0Ab")

		p.follow("#encode?charset=shift_jis&input=5¥")
		p.wantIn(".fault", `for ¥, so the receiver will read \ in its place`)
	})
}

func TestNormalizeSaysWhatIsReallySent(t *testing.T) {
	onBoth(t, "#normalize", func(p *tab) {
		p.enter("input", "http://me:pw@bücher.example/./b/../a|b?q#top")
		p.want(`[data-step="iri"] .text`, "http://me:pw@bücher.example/a%7Cb?q#top")
		p.want(`[data-step="sent"] .text`, "http://xn--bcher-kva.example/a|b?q")
		p.wantIn(`[data-step="sent"] > .note`, "%7C")
		if got := eval[string](p, `new URL("http://example.com/a|b").pathname`); got != "/a%7Cb" {
			p.t.Errorf("the note is out of date: Chromium has %s", got)
		}
	})
}

func TestCompareLeavesNoGuessing(t *testing.T) {
	onBoth(t, "#compare?input=localhost:3000/a", func(p *tab) {
		p.want(".verdict strong", "Nothing to compare yet")
		p.enter("other", "localhost:3001/a")
		p.press("Put https:// in front")
		p.wantIn(".verdict", "the port")

		p.enter("input", "/?q="+longText[:5500]+"&x=%2F")
		p.enter("other", "/?q="+longText[:5500]+"&x=%2B")
		p.want(`[data-of="input"] mark`, "%2F")
		p.want(`[data-of="other"] mark`, "%2B")

		p.follow("#compare?input=%3Fa%26b&other=%3Fb%26a")
		p.wantIn(".verdict", "in another order")
	})
}
