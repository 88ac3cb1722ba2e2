package links

import "testing"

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
		for _, finding := range Lint(link) {
			got += string(finding.Code)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
	}
}
