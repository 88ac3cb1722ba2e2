package e2e

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

const troubled = "#offline:not([hidden])"

func forwardTo(server string) http.Handler {
	target, _ := url.Parse(server)
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {} // the page drops requests
	return forward
}

// holding keeps the requests whose path has the given end waiting until release is closed.
func holding(next http.Handler, suffix string, release <-chan bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, suffix) {
			select {
			case <-release:
			case <-r.Context().Done():
			}
		}
		next.ServeHTTP(w, r)
	})
}

func TestASlowReplyNeverReplacesANewerOne(t *testing.T) {
	p := newTab(t, served(t))
	forward := forwardTo(p.url)
	held, release, sent := make(chan bool), make(chan bool), make(chan bool)
	proxy := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.URL.Path == "/api/v1/decode" && bytes.Contains(body, []byte("older")) {
			close(held)
			<-release
			defer close(sent)
			r = r.WithContext(t.Context())
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		forward.ServeHTTP(w, r)
	}))

	p.visit(proxy + "/#decode")
	p.replace(view+"textarea", "older")
	<-held
	p.enter("input", "newer")
	close(release)
	<-sent
	eval[any](p, `fetch("icon.svg").then(() => new Promise(requestAnimationFrame))`) // the late reply has had its turn
	p.want(output, "newer")
}

func TestThePageSaysWhenTheServerIsGone(t *testing.T) {
	server := startServer(t, "127.0.0.1:0")
	p := newTab(t, server.url)
	p.mayFailToConnect = true
	p.visit(p.url + "#explain?input=/a%25zz")
	server.stop(t)
	eval[any](p, `document.querySelector(".fix > button").click()`)
	p.waitFor(troubled)
	p.wantSeen("does not answer")
	if p.sees("stray-percent") || p.sees("Fix applied") {
		t.Error("the page shows an answer that it does not have")
	}

	address, _ := url.Parse(p.url)
	startServer(t, address.Host)
	p.click("#offline button")
	p.want("#anatomy .text", "/a%25zz")
	if p.has(troubled) {
		t.Error("the notice stayed")
	}
}

func TestThePageSaysWhenTheServerHangs(t *testing.T) {
	release := make(chan bool)
	p := newTab(t, listen(t, holding(forwardTo(served(t)), "/iri", release)))
	p.visit(p.url + "#normalize?input=http://[")
	p.replace(view+"textarea", "http://example.com/")
	p.waitFor(troubled)
	p.wantSeen("has not answered yet")
	if p.sees(p.text(".problem")[1:]) {
		t.Error("the old answer is still on show")
	}
	close(release)
	p.settle()
	p.want(output, "http://example.com/")
}

func TestTheStaticPageTakesInputWhileItLoads(t *testing.T) {
	release := make(chan bool)
	p := newTab(t, listen(t, holding(staticFiles(t), ".wasm", release))+staticPath)
	p.do(chromedp.Navigate(p.url + "#decode"))
	p.replace(view+"textarea", "typed%20early")
	p.waitFor(troubled)
	p.wantSeen("has not loaded yet")
	close(release)
	p.settle()
	p.want(output, "typed early")
}

func TestTheStaticPageSaysWhenItCannotLoad(t *testing.T) {
	for _, missing := range []string{"percent.wasm", "worker.js", "wasm_exec.js"} {
		t.Run(missing, func(t *testing.T) {
			var mended atomic.Bool
			files := staticFiles(t)
			p := newTab(t, listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if strings.HasSuffix(r.URL.Path, missing) && !mended.Load() {
					http.NotFound(w, r)
				} else {
					files.ServeHTTP(w, r)
				}
			}))+staticPath)
			p.mayFailToConnect = true
			p.do(chromedp.Navigate(p.url + "#decode?input=a%2520b"))
			for !p.sees("could not be loaded") {
				p.waitFor(troubled)
			}
			mended.Store(true)
			p.click("#offline button")
			p.want(output, "a b")
		})
	}
}

func TestTheStaticPageNeedsNoNetworkOnceLoaded(t *testing.T) {
	var loaded atomic.Bool
	files := staticFiles(t)
	p := newTab(t, listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if loaded.Load() && !strings.HasSuffix(r.URL.Path, "icon.svg") { // the browser asks for that when it likes
			t.Errorf("the page asked for %s", r.URL)
		}
		files.ServeHTTP(w, r)
	}))+staticPath)
	p.visit(p.url)
	loaded.Store(true)
	for _, name := range views {
		p.show(name)
	}
}

// The gzip command packs as web servers do. Go's own package changes with the toolchain.
func TestTheStaticPageIsSmall(t *testing.T) {
	packed, err := exec.Command("gzip", "--recursive", "--stdout", filepath.Join(binDir, "page")).Output()
	if t.Logf("%d bytes, each file packed with gzip", len(packed)); err != nil || len(packed) > 2_500_000 {
		t.Errorf("the page is over 2.5 MB, or unreadable: %v", err)
	}
}
