package httpuri_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/percent/percent/httpuri"
	"github.com/percent/percent/uri"
	"github.com/percent/percent/whatwg"
)

func TestGuardNamesTheRule(t *testing.T) {
	for target, rule := range map[string]error{
		"//x/hunter2": uri.ErrEmptySegment, "/hunter2/%2e%2e": uri.ErrDotSegment, "/hunter2%2F": uri.ErrEscapedSlash, "/hunter2#": uri.ErrCharacter,
	} {
		response := httptest.NewRecorder()
		httpuri.Guard(http.NotFoundHandler()).ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil))
		if body := response.Body.String(); response.Code != http.StatusBadRequest || !strings.Contains(body, rule.Error()) || strings.Contains(body, "hunter2") {
			t.Errorf("%q gave %d %q", target, response.Code, body)
		}
	}
}

func TestGuardAllocatesNothing(t *testing.T) {
	calls := 0
	guard := httpuri.Guard(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { calls++ }))
	for _, target := range append(soundTargets, "/"+strings.Repeat("%C3%A9", 500), "http://example.com/a") {
		request, before := httptest.NewRequest(http.MethodGet, target, nil), calls
		if n := testing.AllocsPerRun(5, func() { guard.ServeHTTP(nil, request) }); n > 0 || calls == before {
			t.Errorf("%q: %v allocations, %d calls", target, n, calls-before)
		}
	}
}

func TestStripPrefix(t *testing.T) {
	handler := httpuri.StripPrefix("/api/", http.HandlerFunc(echo))
	for target, want := range map[string]string{"/api/a%2Fb?q": "/a%2Fb?q /a/b", "/api": "/ /", "/apis": "404 page not found\n", "/api%2Fa": "404 page not found\n"} {
		request, response := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
		if handler.ServeHTTP(response, request); response.Body.String() != want || request.URL.RequestURI() != target {
			t.Errorf("%q gave %q, and became %q", target, response.Body, request.URL)
		}
	}
}

func TestRoutersSeeAnEscapedSlash(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/f/{id}", func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.PathValue("id")) })
	for target, handler := range map[string]http.Handler{
		"/api/f/a%2Fb|c": httpuri.StripPrefix("/api", mux),
		"/f/a%2Fb|c":     httpuri.GuardAllowing(uri.AllowEscapedSlash, mux),
	} {
		response := httptest.NewRecorder()
		if handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil)); response.Body.String() != "a/b|c" {
			t.Errorf("%q gave %q", target, response.Body)
		}
	}
}

func TestNewRequest(t *testing.T) {
	r, err := httpuri.NewRequest(t.Context(), http.MethodPut, "HTTPS://u:p%40%@ü.example:/a%2Fb|c?#f", strings.NewReader("body"))
	if err != nil {
		t.Fatal(err)
	}
	password, _ := r.URL.User.Password()
	if target, _ := httpuri.Target(r); target.String() != "/a%2Fb|c?" || r.URL.Scheme != "https" || r.Host != "xn--tda.example" ||
		r.URL.EscapedPath() != "/a%2Fb%7Cc" || password != "p@%" || r.ContentLength != 4 || r.Context() != t.Context() {
		t.Errorf("got the target %q and %#v", target, r.URL)
	}
	for text, want := range map[string]uri.Error{
		"example.com/a":            {Part: uri.PartScheme, Offset: 0, Err: uri.ErrRelative},
		"http:///a":                {Part: uri.PartHost, Offset: 7, Err: uri.ErrNoHost},
		"http://u:hunter2@h:x/":    {Part: uri.PartPort, Offset: 19, Err: uri.ErrPort},
		"http://u:hunter2@h/a b":   {Part: uri.PartPath, Offset: 20, Err: uri.ErrCharacter},
		"http://u:hunter2@h?a\r\n": {Part: uri.PartQuery, Offset: 20, Err: uri.ErrCharacter},
	} {
		_, err := httpuri.NewRequest(t.Context(), http.MethodGet, text, nil)
		if got, ok := errors.AsType[*uri.Error](err); !ok || *got != want {
			t.Errorf("%q: got %v, want %v", text, err, &want)
		}
	}
}

func TestLocalRedirect(t *testing.T) {
	for next, want := range map[string]string{
		"/":                        "/",
		"/a%2Fb?ids[]=1&u=//x\\#f": "/a%2Fb?ids[]=1&u=//x%5C#f",
		`/#/../\evil.example`:      "/#/../%5Cevil.example",
		"/web/https://example.org": "/web/https://example.org",
		"../café menu":             "../caf%C3%A9%20menu",
		"?page=2":                  "?page=2",

		"": "", "//evil.example": "", `/\evil.example`: "", "/\t/evil.example": "", " //evil.example": "", "///evil.example": "",
		"https://evil.example": "", "https:evil.example": "", "javascript:alert(1)": "", "/%2e//evil.example": "", "/a\r\nSet-Cookie: b": "",
	} {
		if got, ok := httpuri.LocalRedirect(next); got != want || ok != (want != "") {
			t.Errorf("LocalRedirect(%q) = %q, %v; want %q", next, got, ok, want)
		}
	}
}

func TestLocalRedirectStaysOnTheOrigin(t *testing.T) {
	pieces := append(strings.Fields(`/ / /# /../ // \ \ . .. %2e %2F %5C : @ ? # a evil.example https: http: javascript: ／ é`), " ", "\t", "\n", "\x00")
	page, request := whatwg.MustParse("https://example.com/a/b"), httptest.NewRequest(http.MethodGet, "/a/b", nil)
	r, accepted := rand.New(rand.NewPCG(601, 1)), 0
	for range 30_000 {
		var next string
		for range 1 + r.IntN(6) {
			next += pieces[r.IntN(len(pieces))]
		}
		location, ok := httpuri.LocalRedirect(next)
		if !ok {
			continue
		}
		accepted++
		response := httptest.NewRecorder()
		http.Redirect(response, request, location, http.StatusFound) // this cleans the path
		for _, sent := range []string{next, location, response.Header().Get("Location")} {
			if got, err := page.Parse(sent); err != nil || got.Origin() != page.Origin() {
				t.Fatalf("%q, sent as %q, leads to %q, %v", next, sent, got, err)
			}
		}
	}
	if accepted < 5000 {
		t.Errorf("only %d were accepted", accepted)
	}
}
