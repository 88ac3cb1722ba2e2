package links

import (
	"strings"
	"testing"
)

func TestLint(t *testing.T) {
	for link, want := range map[string]string{
		"https://a.example/Q3%2520report": "double-encoded",
		"https://a.example/100%sale":      "stray-percent",
		"../a%zz.md":                      "stray-percent",
		"https://a.example/?a=1&amp;b=2":  "html-entity",

		"https://a.example/café?ids[]=1|2": "",
		"javascript:n%2==0":                "",

		"{{ site.url }}/a b":              "",
		"{% url 'a' %}":                   "",
		"https://${HOST}:${PORT}/":        "",
		"https://a.example:{port}/":       "",
		"https://host:port/":              "",
		"https://a.example/<your name>":   "",
		"https://a.example/%s/%d?v=%[1]v": "",
		"%PUBLIC_URL%/icon.png":           "",
		"mysql://[user[:pass]@]host":      "",
	} {
		got := ""
		for _, finding := range Lint(Link{URL: link}) {
			got += string(finding.Code)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
	}
}

func TestAQueryMayBeInThePagesCharset(t *testing.T) {
	for page, want := range map[string]int{
		`<meta charset=shift_jis><a href="/?q=%93%FA%96%7B">`: 0,
		`<meta charset=shift_jis><a href="/%93%FA%96%7B">`:    1,
		`<meta charset=utf-8><a href="/?q=%93%FA%96%7B">`:     1,
	} {
		got := 0
		if err := Scan(strings.NewReader(page), HTML, func(link Link) { got += len(Lint(link)) }); got != want || err != nil {
			t.Errorf("%s: %d findings, %v", page, got, err)
		}
	}
}
