package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// cell selects a key (column 1) or a value (column 2), by its row from 1.
func cell(row, column int) string {
	return fmt.Sprintf("#pairs li:nth-child(%d) text-field:nth-child(%d) textarea", row, column)
}

func (p *tab) enterCell(row, column int, text string) {
	p.t.Helper()
	p.replace(cell(row, column), text)
	p.settle()
}

func TestTheTableKeepsTheOtherBytes(t *testing.T) {
	onBoth(t, "#params", func(p *tab) {
		p.enter("input", "HTTP://Example.com/a b?q=green+t%65a&&ids[]=%2f/%E9&flag&off=5%#top?x=1")
		p.want(cell(1, 2), "green tea")
		p.want(cell(2, 2), "//%E9")

		p.enterCell(1, 2, "green & + tea")
		p.enterCell(2, 2, "//%E9é")
		p.enterCell(4, 2, "5%41")
		p.want("textarea", "HTTP://Example.com/a b?q=green+%26%20%2B%20t%65a&&ids[]=%2f/%E9%C3%A9&flag&off=5%2541#top?x=1")

		p.click("#pairs li:nth-child(1) > button")
		p.click("#add-param")
		p.enterCell(4, 1, "a=b")
		p.want("textarea", "HTTP://Example.com/a b?&ids[]=%2f/%E9%C3%A9&flag&off=5%2541&a%3Db=#top?x=1")
		p.press("Undo")
		p.press("Undo")
		p.want(cell(1, 2), "green & + tea")
	})
}

func TestTheTableFindsTheQuery(t *testing.T) {
	p := open(t, served, "#params")
	for text, want := range map[string]string{
		"https://example.com/#top":     "https://example.com/?k=#top",
		"https://example.com/? ":       "https://example.com/?k= ",
		"https://example.com/#/a?x=1":  "https://example.com/#/a?x=1&k=",
		" next=/a?b#c":                 " next=/a?b#c&k=",
		"https://example.com/a=b?x=%0": "https://example.com/a=b?x=%0&k=",
	} {
		p.enter("input", text)
		p.click("#add-param")
		p.replace("#pairs li:last-child textarea", "k")
		p.settle()
		p.want("textarea", want)
	}
}

func TestAQueryAsJSONAndBack(t *testing.T) {
	onBoth(t, "#params", func(p *tab) {
		p.enter("input", "/s?z=a%20%62&2=x&z=%22,#top")
		p.want("#to-json .text", "{\n  \"z\": [\n    \"a b\",\n    \"\\\",\"\n  ],\n  \"2\": \"x\"\n}")
		p.click("#edit-json")
		p.want(`[name="json"]`, p.text("#to-json .text"))

		p.enter("json", `{"z": "a b", "n": {"m": 1.50}}`)
		p.click("#use-query")
		p.want("textarea", "/s?z=a%20%62&n%5Bm%5D=1.50#top")

		p.enter("input", "/?ids[]=1&b=x+y&ids[]=2&flag&one[]=7&old=%CF%F0%E8")
		p.click(view + `[name="nested"]`)
		p.press("windows-1251")
		p.click("#edit-json")
		p.enter("json", strings.Replace(p.text(`[name="json"]`), `"2"`, `"3"`, 1))
		p.click("#use-query")
		p.want("textarea", "/?ids[]=1&b=x+y&ids[]=3&flag&one[]=7&old=%CF%F0%E8")
		if link := p.copied("#link"); strings.Contains(link, "json") {
			p.t.Errorf("the link is %s", link)
		}

		p.enter("input", "/é?a=5%")
		p.want("#to-json .fault mark", "%")
	})
}
