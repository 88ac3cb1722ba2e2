package whatwg_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/percent/percent/whatwg"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ name, input, want string }{
		{"a caret alone is escaped in a path only", "https://example.net/2^8?n^2", "https://example.net/2%5E8?n^2"},
		{"escaped dots are dots", "http://example.net/p/q/r/%2e%2E/%2E./s/%2e", "http://example.net/p/s/"},
		{"three dots are a name", "http://example.net/.%2e./%2E%2E%2E/z", "http://example.net/.%2e./%2E%2E%2E/z"},
		{"a pipe stays", "http://example.net/either|où", "http://example.net/either|o%C3%B9"},
		{"capital sharp s", "http://GRO\u1e9e.example", "http://xn--gro-7ka.example/"},
		{"invalid UTF-8 keeps its bytes", "http://example.net/\xe9?\xff", "http://example.net/%E9?%FF"},
	} {
		if u, err := whatwg.Parse(c.input); u.String() != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, u, err, c.want)
		}
	}
}

func TestOriginAndHosts(t *testing.T) {
	for _, c := range []struct{ input, origin, host, netHost string }{
		{"https://a.example/b", "https://a.example", "a.example", "a.example"},
		{"https://u:p@a.example:8/b", "https://a.example:8", "a.example:8", "a.example"},
		{"ftp://u@a.example:21", "ftp://a.example", "a.example", "a.example"},
		{"wss://:p@[0::1]:80", "wss://[::1]:80", "[::1]:80", "::1"},
		{"blob:https://u:p@a.example:443/id", "https://a.example", "", ""},
		{"blob:ws://a.example/id", "null", "", ""},
		{"blob:blob:https://a.example/id", "null", "", ""},
		{"file://nas/a", "null", "nas", "nas"},
		{"app://é:1/", "null", "%C3%A9:1", "é"},
	} {
		if u := whatwg.MustParse(c.input); u.Origin() != c.origin || u.Host() != c.host || u.NetHost() != c.netHost {
			t.Errorf("%s: got %q, %q and %q", c.input, u.Origin(), u.Host(), u.NetHost())
		}
	}
}

func TestBareDelimitersAreKeptButNotReturned(t *testing.T) {
	if u := whatwg.MustParse("http://a.example?#"); u.String() != "http://a.example/?#" || u.Search()+u.Hash() != "" {
		t.Errorf("got %q, with %q and %q", u, u.Search(), u.Hash())
	}
}

func TestErrorsHaveKinds(t *testing.T) {
	for input, want := range map[string]error{
		"/a": whatwg.ErrRelative, "http://": whatwg.ErrHost, "http://[": whatwg.ErrHost, "http://a.1": whatwg.ErrHost, "http://a:b": whatwg.ErrPort,
	} {
		if _, err := whatwg.Parse(input); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", input, err, want)
		}
	}
}

func TestErrorsNameTheFaultAndItsOffset(t *testing.T) {
	// The fault is at the '→', which is not part of the input.
	for marked, name := range map[string]string{
		"  →example.com/a":                       "missing-scheme-non-relative-URL",
		"https://u:secret@→/":                    "host-missing",
		" \thttps://exam\nple.com:8\n→x":         "port-invalid",
		"https://example.com:→65536":             "port-out-of-range",
		"https://a→ b/":                          "domain-to-ASCII",
		"https://→%61%20b/":                      "domain-to-ASCII",
		"https://→" + strings.Repeat("é.", 1400): "domain-too-long",
		"app://a→^b/":                            "host-invalid-code-point",
		"https://10.→256.0.1/":                   "IPv4-out-of-range-part",
		"https://→example.1/":                    "IPv4-non-numeric-part",
		"https://[::1→/":                         "IPv6-unclosed",
		"https://[1::2:→:3]/":                    "IPv6-multiple-compression",
		"https://[fe80::1→%25eth0]/":             "IPv6-invalid-code-point",
		"https://[::1.2.3→]/":                    "IPv4-in-IPv6-too-few-parts",
	} {
		_, err := whatwg.Parse(strings.Replace(marked, "→", "", 1))
		want := whatwg.Error{Name: name, Offset: strings.Index(marked, "→")}
		if e, ok := errors.AsType[*whatwg.Error](err); !ok || *e != want {
			t.Errorf("%q: got %v, want %v", marked, err, &want)
		}
	}
}

func TestCanonicalInputIsNotCopied(t *testing.T) {
	for _, s := range []string{
		"https://example.com/a/b.html?q=%20#f", "https://example.com/.well-known/%2F", "ftp://u:p@192.0.2.1:2121/",
		"wss://[2001:db8::1]/", "file:///C:/a", "app:/.//a", "app://H", "data:," + strings.Repeat("a b", 9999),
	} {
		var u whatwg.URL
		if allocs := testing.AllocsPerRun(10, func() { u, _ = whatwg.Parse(s) }); allocs > 0 || u.String() != s {
			t.Errorf("Parse(%.40q) = %.40q with %v allocations", s, u, allocs)
		}
	}
}

func TestZeroURL(t *testing.T) {
	for name, got := range getters(whatwg.URL{}) {
		if got != "" && (name != "origin" || got != "null") {
			t.Errorf("%s = %q", name, got)
		}
	}
	if _, err := (whatwg.URL{}).Parse("/a"); err == nil {
		t.Error("a relative URL parsed with no base")
	}
}
