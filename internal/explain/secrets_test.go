package explain

import (
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/render"
)

// Each password has these marks at its ends, which no encoder here changes.
const secretStart, secretEnd = "zq7", "8kx"

func checkNoLeak(t *testing.T, input string) {
	t.Helper()
	r := explain(t, input, false)
	for _, shown := range []string{marshal(t, r), string(r.AppendText(nil, render.Style{}))} {
		if shown = strings.ToLower(shown); strings.Contains(shown, secretStart) || strings.Contains(shown, secretEnd) {
			t.Fatalf("%q leaks its password:\n%s", input, shown)
		}
	}
}

func TestPasswordsNeverShow(t *testing.T) {
	encode := func(s string) string { return string(percent.Encode(s, percent.Component)) }
	wrappers := []func(string) string{
		func(s string) string { return s },
		func(s string) string { return " " + s + "\n" },
		encode,
		func(s string) string { return "https://example.net/?u=" + encode(s) + "&v=%zz" },
		func(s string) string { return "/proxy/" + encode(encode(s)) + "/x" },
		func(s string) string { return "https://example.net/#" + encode(s) },
		func(s string) string { return "/?" + encode(s) + "=1" },
		func(s string) string { return "data:," + encode(s) },
		func(s string) string { return marshal(t, map[string][]string{"a": {s}}) },
		func(s string) string { return marshal(t, map[string]int{s: 1}) },
		func(s string) string { return "cfg=" + encode(marshal(t, []string{s})) },
		func(s string) string {
			for range 12 {
				s = "/?n=" + encode(s)
			}
			return s
		},
	}
	var urls []string
	for _, middle := range []string{"", "@", "/", "?", "#", ":", "%", "%40", "@a/", "@a#", "/a@b?", "&a=", `\`, "é", "+", "//", `"`} {
		password := secretStart + middle + secretEnd
		for _, login := range []string{"postgres://u:", "https://u:", "HTTP://ann@example.net:", "redis://:", "//u:", "u:", "https:u:", `https:\\u:`, "jdbc:mysql://u:", "sip:u:"} {
			urls = append(urls, login+password+"@db.example/x?y=1")
		}
	}
	secret := secretStart + secretEnd
	urls = append(urls,
		"ftp://u%3A"+secret+"@example.net", "amqp://u:"+secretStart+" "+secretEnd+"@mq", "could not reach amqp://u:"+secret+"@mq:5672, retrying",
		"https://archive.example/2031/ftp://u:"+secret+"@example.net/", "/?db=mysql://u:"+secretStart+"&"+secretEnd+"@db/x",
		"/login?user=u&Password="+secretStart+"+%ff"+secretEnd, "user%5Bpass%5D="+secret, "#db_pwd="+secret,
		`{"db":{"password":"`+secretStart+`\"`+secretEnd+`"}}`, `{"password": "`+secret+`", "cut`,
		"GET /login?password="+secretStart+"%26"+secretEnd+" HTTP/1.1", "/a;password="+secretStart+"%3B"+secretEnd, "?password="+secretStart+"@a#"+secretEnd,
		"sent userPwd="+secret+" and password-confirm="+secret, "https://"+secretStart+"Lw9Xk4Tn7Bv1Md6Hs3"+secretEnd+":x@git.example/",
		"Server=db;Pwd="+secret+";", "host=db password='"+secretStart+" "+secretEnd+"'", "jdbc:sqlserver://db;user=u;password="+secret,
	)
	for i, url := range urls {
		for j, wrap := range wrappers {
			if j == 0 || (i+j)%3 == 0 { // the finder's own tests try every mix
				checkNoLeak(t, wrap(url))
			}
		}
	}
}

func TestOnlyPasswordsAreMasked(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:pw@example.net/@ann?m=a@b.example":      "https://u:**@example.net/@ann?m=a@b.example",
		"https://example.net:8443/@ann":                    "",
		"jdbc:oracle:thin:@db.example:1521/shop":           "",
		"?passwordless=true&token=abc":                     "",
		"mailto:ann@example.net":                           "",
		"/?passenger=ann&compass=n&pass=1":                 "/?passenger=ann&compass=n&pass=*",
		`{"cache":"redis://db:6379/0","by":"a@b.example"}`: "",
		"try redis://db:6379/0 or mail ann@example.net":    "",
	} {
		if r := explain(t, input, false); r.Masked != (want != "") || r.Masked && r.Input != want {
			t.Errorf("%q is shown as %q", input, r.Input)
		}
	}
}

func TestAFixThatHoldsAPasswordIsWithheld(t *testing.T) {
	const input = "mysql://app:12/34@db.example/shop"
	masked, shown := explain(t, input, false), explain(t, input, true)
	if f := masked.Findings[0]; f.Code != UnescapedUserinfo || f.Fix != nil || !f.FixMasked || masked.Browser.URL != "" {
		t.Errorf("masked: %+v, %+v", f, masked.Browser)
	}
	if f := shown.Findings[0]; f.Fix == nil || *f.Fix != "12%2F34" || shown.Browser.URL != input {
		t.Errorf("shown: %+v, %+v", f, shown.Browser)
	}
}
