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
		{can: true}: "intranet/a readme.md index.php/a v1.2/docs a.b/c img/a.png git@host:22/a ann@example.com [a]",
		{}: "https://example.com //example.com /a ?a #a ./a.com ../a tel:123 mailto:a@example.com urn:isbn:1 " +
			"x:123456 c:/dir about:blank jdbc:mysql://a:b@h/ com.example.app:/back",
	} {
		for text := range strings.FieldsSeq(texts) {
			if got := (kind{IsSCP(text), CanStartWithHost(text), LooksLikeHost(text)}); got != want {
				t.Errorf("%q: got %+v, want %+v", text, got, want)
			}
		}
	}
}
