package web

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/percent/percent/internal/call"
)

func get(path string) *httptest.ResponseRecorder {
	return send(httptest.NewRequest(http.MethodGet, "http://localhost:8080"+path, nil))
}

func TestHost(t *testing.T) {
	arrivedAt := &net.TCPAddr{IP: net.ParseIP("192.0.2.7"), Port: 8080}
	for host, known := range map[string]bool{
		"localhost:8080": true, "LOCALHOST": true, "127.0.0.1:9000": true, "[::1]:8080": true,
		"192.0.2.7:8080": true, "tools.test:443": true,
		"rebound.test:8080": false, "localhost.rebound.test": false, "127.0.0.1.rebound.test": false,
		"192.0.2.8:8080": false, "": false,
	} {
		t.Run(host, func(t *testing.T) {
			for _, r := range []*http.Request{newPost("encode", strings.NewReader(`{"input":"a"}`)), httptest.NewRequest(http.MethodGet, "/", nil)} {
				r.Host = host
				w := send(r.WithContext(context.WithValue(t.Context(), http.LocalAddrContextKey, arrivedAt)))
				if !known {
					wantProblem(t, w, http.StatusForbidden, "Host")
				} else if w.Code != http.StatusOK {
					t.Errorf("%s: %d %s", r.URL, w.Code, w.Body)
				}
			}
		})
	}
}

func TestOrigin(t *testing.T) {
	for _, c := range []struct {
		header, value string
		allowed       bool
	}{
		{"Origin", "http://localhost:8080", true},
		{"Sec-Fetch-Site", "same-origin", true},
		{"Origin", "https://other.test", false},
		{"Origin", "http://localhost:3000", false},
		{"Origin", "null", false},
		{"Sec-Fetch-Site", "cross-site", false},
	} {
		t.Run(c.value, func(t *testing.T) {
			r := newPost("encode", strings.NewReader(`{"input":"a"}`))
			r.Header.Set(c.header, c.value)
			if w := send(r); !c.allowed {
				wantProblem(t, w, http.StatusForbidden, "Origin")
			} else if w.Code != http.StatusOK {
				t.Errorf("%d %s", w.Code, w.Body)
			}
		})
	}
}

func TestRoutes(t *testing.T) {
	for path, contentType := range map[string]string{
		"/": "text/html", "/js/main.js": "text/javascript", "/css/base.css": "text/css", "/icon.svg": "image/svg+xml",
		"/openapi.json": jsonType,
	} {
		w := get(path)
		if w.Code != http.StatusOK || !strings.HasPrefix(w.Header().Get("Content-Type"), contentType) ||
			!strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: %d %v", path, w.Code, w.Header())
		}
	}
	wantProblem(t, get("/js/"), http.StatusNotFound, "no such page")

	w := get("/api/v1/encode")
	if wantProblem(t, w, http.StatusMethodNotAllowed, "use POST"); w.Header().Get("Allow") != "POST" {
		t.Errorf("Allow is %q", w.Header().Get("Allow"))
	}
}

func TestOversizedBodyIsAnsweredNotReset(t *testing.T) {
	server := httptest.NewServer(handler())
	defer server.Close()
	// One client sends all of its body before it reads, and one waits for an answer first.
	for _, sent := range []int{4 * call.MaxRequest, 0} {
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		_, err = fmt.Fprintf(conn, "POST /api/v1/encode HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", 4*call.MaxRequest, make([]byte, sent))
		status, _ := bufio.NewReader(conn).ReadString('\n')
		conn.Close()
		if err != nil || !strings.Contains(status, " 413 ") {
			t.Errorf("after %d bytes: %q, %v", sent, status, err)
		}
	}
}

// closeSignal tells when the server has begun to stop.
type closeSignal struct {
	net.Listener
	closed chan struct{}
}

func (l closeSignal) Close() error {
	defer close(l.closed)
	return l.Listener.Close()
}

func TestStopLetsARequestFinish(t *testing.T) {
	inner, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener := closeSignal{inner, make(chan struct{})}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stopped := make(chan error, 1)
	go func() { stopped <- Serve(ctx, listener, handler()) }()

	conn, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	replies := bufio.NewReader(conn)
	exchange := func(text string) string {
		fmt.Fprint(conn, text)
		response, err := http.ReadResponse(replies, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return response.Status + " " + string(body)
	}

	const body = `{"input":"a b"}`
	// "100 Continue" shows that the handler is waiting for the body.
	exchange(fmt.Sprintf("POST /api/v1/encode HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(body)))
	stop()
	<-listener.closed
	if got, want := exchange(body), "200 OK {\"output\":\"a%20b\"}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if err := <-stopped; err != nil {
		t.Errorf("Serve: %v", err)
	}
}
