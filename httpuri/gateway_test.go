package httpuri_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/percent/percent"
	"github.com/percent/percent/httpuri"
	"github.com/percent/percent/internal/nginxtest"
	"github.com/percent/percent/uri"
)

// echo answers with the target as it came, and the path as a router would see it.
func echo(w http.ResponseWriter, r *http.Request) {
	clean := path.Clean(r.URL.Path)
	if strings.HasSuffix(r.URL.Path, "/") && clean != "/" {
		clean += "/"
	}
	_, _ = io.WriteString(w, r.RequestURI+" "+clean)
}

func serve(t *testing.T, handler http.Handler, http2 bool) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	if server.EnableHTTP2 = http2; http2 {
		server.StartTLS()
	} else {
		server.Start()
	}
	t.Cleanup(server.Close)
	return server
}

func proxyTo(t *testing.T, backend string, transport http.RoundTripper) http.Handler {
	u, err := url.Parse(backend)
	if err != nil {
		t.Fatal(err)
	}
	return &httputil.ReverseProxy{Transport: transport, Rewrite: func(r *httputil.ProxyRequest) { httpuri.SetURL(r, u) }}
}

func get(t *testing.T, server *httptest.Server, target string) (status int, body string, err error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	request, err := httpuri.NewRequest(ctx, http.MethodGet, server.URL+target, nil)
	if err != nil {
		t.Fatalf("NewRequest for %q: %v", target, err)
	}
	response, err := server.Client().Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	if (response.ProtoMajor == 2) != server.EnableHTTP2 {
		t.Fatalf("the protocol is %s", response.Proto)
	}
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

var soundTargets = []string{"/", "/a[1]|{b}^`", "/100%25", "/a%2520b/", "/café/caf%c3%a9", "/.well-known/a;b=..", "/a?", "/?ids[]=1;b=5%&&q=/../%2F+é"}

func randomTarget(r *rand.Rand) string {
	pieces := strings.Fields(`/ / / / a b Z . .. ; %2e %2E %2f %5c \ %00 %25 %252e %20 %3F %23 %41 % [ ] | { ^ " + @ : é %C3%A9 %E9 ? & =`)
	target := "/"
	for range r.IntN(7) {
		target += pieces[r.IntN(len(pieces))]
	}
	return target
}

// checkGateway sends targets through Guard, StripPrefix and a proxy to a backend that acts as echo does.
func checkGateway(t *testing.T, backend string, transport http.RoundTripper, http2 bool) {
	gateway := serve(t, httpuri.Guard(httpuri.StripPrefix("/api", proxyTo(t, backend, transport))), http2)
	r, passed := rand.New(rand.NewPCG(9112, 2)), 0
	const rounds = 600
	for i := range rounds {
		text := randomTarget(r)
		if i < len(soundTargets) {
			text = soundTargets[i]
		}
		target, _ := uri.ParseTarget(text)
		if _, err := url.ParseRequestURI(text); err != nil && http2 {
			continue // net/http's server resets the stream before any handler runs, and its client tries again
		}
		status, body, err := get(t, gateway, "/%61pi"+text)
		if refusal := target.Check(); refusal != nil && i >= len(soundTargets) {
			if status != http.StatusBadRequest {
				t.Fatalf("%q gave %d %q, %v; want 400 for %v", text, status, body, err, errors.Unwrap(refusal))
			}
			continue
		}
		want := text + " "
		for segment := range target.Path().Segments() {
			data, _ := percent.Decode(segment, percent.Strict)
			want += "/" + data
		}
		if passed++; body != want {
			t.Fatalf("%q gave %d %q, %v; want %q", text, status, body, err, want)
		}
	}
	if passed < rounds/4 || passed > rounds*3/4 {
		t.Errorf("%d of %d targets passed, so one side is hardly tested", passed, rounds)
	}
}

func TestGateway(t *testing.T) {
	for name, http2 := range map[string]bool{"HTTP1": false, "HTTP2": true} {
		t.Run(name+" to net/http", func(t *testing.T) {
			backend := serve(t, http.HandlerFunc(echo), http2)
			checkGateway(t, backend.URL, backend.Client().Transport, http2)
		})
		t.Run(name+" to nginx", func(t *testing.T) {
			backend := nginxtest.Start(t, `location / { return 200 "$request_uri $uri"; }`)
			checkGateway(t, "http://"+backend.Addr, nil, http2)
		})
	}
}

func TestNewRequestKeepsWhatGuardRefuses(t *testing.T) {
	backend := nginxtest.Start(t, `error_page 400 = /echo; location / { return 200 "$request"; }`)
	for target, want := range map[string]string{
		"/a%2Fb|c": "/a%2Fb|c", "/50%": "/50%", "//a/../b": "//a/../b", "?q=%#f": "/?q=%", "": "/",
		"//a|b": "http://" + backend.Addr + "//a|b",
	} {
		request, err := httpuri.NewRequest(t.Context(), http.MethodGet, "http://"+backend.Addr+target, nil)
		if err != nil {
			t.Fatal(err)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		line, _ := io.ReadAll(response.Body)
		if response.Body.Close(); string(line) != "GET "+want+" HTTP/1.1" {
			t.Errorf("%q was sent as %q", target, line)
		}
	}
}

func TestSetURL(t *testing.T) {
	backend := serve(t, http.HandlerFunc(echo), false)
	editing := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Path, r.Out.URL.RawQuery = "/tenant"+r.Out.URL.Path, "a=1"
		httpuri.SetURL(r, &url.URL{Scheme: "http", Host: backend.Listener.Addr().String()})
	}}
	for _, c := range []struct {
		handler      http.Handler
		target, want string
	}{
		{proxyTo(t, backend.URL+"/v%2F1/?key=k", nil), "/a%2Fb|c?x=1;y", "/v%2F1/a%2Fb|c?key=k&x=1;y"},
		{proxyTo(t, backend.URL+"/v1?key=k", nil), "/", "/v1/?key=k"},
		{editing, "/a|b?token=s;", "/tenant/a|b?a=1"},
		{httpuri.GuardAllowing(uri.AllowEscapedSlash, proxyTo(t, backend.URL, nil)), "/a%2fb|c", "/a%2fb|c"},
		{http.StripPrefix("/api", proxyTo(t, backend.URL, nil)), "/api/a%2Fb|c", "/a%2Fb|c"},
		{httpuri.GuardAllowing(uri.AllowEscapedSlash, proxyTo(t, backend.URL, nil)), "/a%2fb", "/a%2fb"},
	} {
		_, body, err := get(t, serve(t, c.handler, false), c.target)
		if got, _, _ := strings.Cut(body, " "); got != c.want {
			t.Errorf("%q arrived as %q, %v; want %q", c.target, body, err, c.want)
		}
	}

	spaced, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
	spaced.URL = &url.URL{Path: "/a/b c", RawPath: "/a%2Fb c", RawQuery: "d e"}
	proxyTo(t, backend.URL, nil).ServeHTTP(response, spaced)
	if got := response.Body.String(); !strings.HasPrefix(got, "/a%2Fb%20c?d%20e ") {
		t.Errorf("raw spaces arrived as %q", got)
	}
}

func TestAnEditedPathKeepsItsOtherSegments(t *testing.T) {
	backend := &url.URL{Scheme: "http", Host: "backend.example", Path: "/b"}
	for _, c := range []struct{ sent, edited, want string }{
		{"/team%2Fapp/x", "/t 7/team/app/x", "/b/t%207/team%2Fapp/x"},
		{"/%2Fx", "/t7//x", "/b/t7/%2Fx"},
		{"/v1/a%2Fb", "/a/b", "/b/a%2Fb"},
		{"/a%2Fb/v1/c%2fd", "/a/b/v2/c/d", "/b/a%2Fb/v2/c%2fd"},
		{"/a%2Fb", "/a/b/edit", "/b/a%2Fb/edit"},
		{"/a%2Fb", "/x/b", "/b/x/b"},
		{"/a%2Fb", "/a/bc", "/b/a/bc"},
		{"*", "*", "/b/*"},
	} {
		in := httptest.NewRequest(http.MethodGet, c.sent, nil)
		r := &httputil.ProxyRequest{In: in, Out: in.Clone(t.Context())}
		r.Out.URL.Path = c.edited
		if httpuri.SetURL(r, backend); r.Out.URL.RequestURI() != c.want {
			t.Errorf("%s, edited to %s, goes out as %s, want %s", c.sent, c.edited, r.Out.URL.RequestURI(), c.want)
		}
	}
}

func TestGuardMatchesTheFormToTheMethod(t *testing.T) {
	for line, want := range map[string]int{
		"GET *": 400, "GET shop:x": 400, "GET shop:/x": 400, "GET h.example:443": 400,
		"OPTIONS *": 200, "CONNECT h.example:443": 200, "GET http://h.example/a": 200,
	} {
		method, target, _ := strings.Cut(line, " ")
		w := httptest.NewRecorder()
		if httpuri.Guard(http.HandlerFunc(echo)).ServeHTTP(w, httptest.NewRequest(method, target, nil)); w.Code != want {
			t.Errorf("%s gets %d, want %d", line, w.Code, want)
		}
	}
}
