package table

import "testing"

func TestCombined(t *testing.T) {
	target, referrer := Options{Format: Combined, Field: "target"}, Options{Format: Combined, Field: "Referer"}
	line := func(request, rest string) string {
		return `192.0.2.1 - - [02/Jan/2027:10:00:00 +0000] "` + request + `" 200 5` + rest + "\n"
	}
	checkExamples(t, []example{
		{"nginx's escapes", target, line(`GET /caf\xC3\xa9\x22\x5Cx41 HTTP/1.1`, ""), want(`/café"\x41`)},
		{"Apache's escapes", target, line(`GET /\"\\x41\t\q\\`, ` "-" "-"`), want("/\"\\x41\t\\q\\")},
		{"spaces", target, line("GET  /a b  HTTP/1.0", ""), want("/a b")},
		{"other forms", target, line("OPTIONS * HTTP/1.1", "") + line("CONNECT h:443 HTTP/2.0", ""), want("*", "h:443")},
		{"no request", target, line("-", "") + line("", "") + line(`\x16\x03 /\x01`, "") + line("GET HTTP/1.1", "") + line("EHLO x", ""), want("", "", "", "", "")},
		{"a host and an empty user", target, `h:80 192.0.2.1 - "" [t] "GET /a HTTP/1.1" 401 5`, want("/a")},
		{"S3's log", referrer, `owner bucket [t] 192.0.2.1 - id REST.GET.OBJECT k "GET /k HTTP/1.1" 200 - 5 5 1 1 "http://r/" "a"`, want("http://r/")},
		{"no log", target, "\n" + line("GET /a HTTP/1.1", "") + "http://a.example/\n[t] \"GET /", want("/a", "!3: the line has no", "!4: the line has no")},
		{"referrers", referrer, line(`GET /\" HTTP/1.1`, ` "http://r/\"" "a"`) + line("-", ` "-" "a"`) + line("-", ""), want(`http://r/"`, "", "!3: the line is too short")},
		{"no field", Options{Format: Combined}, "", want(`!1: each row of this combined input has several fields; choose one with --field: "target", "referrer"`)},
		{"a number", Options{Format: Combined, Field: "1"}, "", want(`!1: no column is named "1"`)},
	})
}

func TestW3C(t *testing.T) {
	query, edge := Options{Format: W3C, Field: "cs-uri-query"}, Options{Format: CloudFront, Field: "cs-uri-query"}
	checkExamples(t, []example{
		{"IIS", query, "#Version: 1.0\r\n#Fields: date cs-uri-query s \r\nd q=%2541#x 200\r\nd - 200\r\n", want("q=%2541#x", "")},
		{"the columns change", query, "#Fields: a cs-uri-query\n1 x\n#Date: d\n#Fields: cs-uri-query b c\ny 2 3\n#Fields: b\n4\n", want("x", "y", "!7: the #Fields: line above")},
		{"a field too few or too many", query, "#Fields: cs-uri-query b\nx\ny 1 2\nz 1 \n", want("!2: the line does not have the 2 fields", "!3: the line does not", "z")},
		{"no directive", query, "#Version: 1.0\nd q 200\n", want("!2: no #Fields: line")},
		{"no such field", query, "#Fields: a b\n", want(`!1: no column is named "cs-uri-query"; the columns are "a", "b"`)},
		{"tabs", query, "#Fields: a cs-uri-query\n1\tx\n", want("!2: the line does not have the 2 fields that #Fields: names; if tabs split it, try --format cloudfront")},
		{"CloudFront's layer", edge, "#Fields: a cs-uri-query\n1 2\tq=caf%25C3%25A9+%7B%\n1\t-\n", want("q=caf%C3%A9+{%", "")},
	})
}

func TestHolds(t *testing.T) {
	for field, want := range map[string]string{"cs-uri-stem": "target", "CS-URI-QUERY": "query", "cs(Referer)": ""} {
		if inLog, inTable := (Options{Format: W3C, Field: field}).Holds(), (Options{Format: CSV, Field: field}).Holds(); inLog != want || inTable != "" {
			t.Errorf("%s holds %q in a log, and %q in a table", field, inLog, inTable)
		}
	}
}
