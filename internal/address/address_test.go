package address

import (
	"strings"
	"testing"
)

func TestKinds(t *testing.T) {
	type kind struct{ scp, can, looks bool }
	for want, texts := range map[kind]string{
		{scp: true, can: true}: "git@git.example:team/app.git ann@nas:/srv/a b@h:",
		{can: true, looks: true}: "www.example.co/sale example.com shop.example:8080/a localhost:3000 db:5432?x localhost/a " +
			"192.0.2.1/a [::1]:80/a app:pw@db.example/s bücher.example/ü a.co.uk/ EXAMPLE.ORG?a=1",
		{can: true}: "intranet/a readme.md index.php/a v1.2/docs a.b/c img/a.png git@host:22/a [a]",
		{}: "https://example.com //example.com /a ?a #a ./a.com ../a tel:123 mailto:a@example.com urn:isbn:1 " +
			"N/A - Total ann@example.com x:123456 c:/dir about:blank jdbc:mysql://a:b@h/ com.example.app:/back",
	} {
		for text := range strings.FieldsSeq(texts) {
			if got := (kind{IsSCP(text), CanStartWithHost(text), LooksLikeHost(text)}); got != want {
				t.Errorf("%q: got %+v, want %+v", text, got, want)
			}
		}
	}
}

func TestSurroundings(t *testing.T) {
	for text, want := range map[string]int{
		"https://a/?x=1, https://b/": 16, "http://a|http://b": 9, "/a\nhttp://b": 3, `=HYPERLINK("http://a")`: 0, `"GET /a HTTP/1.1" 200`: 8,
		"https://a/b c?u=https://b,https://c": -1, "=a": -1, "/a|": -1, "<https://a>": 1, "\u200Bhttp://a": 3, "Ann,HTTP://a": 4, "git+https://a": -1, "blob:https://a/b": -1, "{s}://a": -1, "": -1,
	} {
		if got, _ := Surroundings(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
