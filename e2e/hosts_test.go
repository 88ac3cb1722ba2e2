package e2e

import (
	"bufio"
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// A host starts serving the page until the test ends, and returns its URL.
type host func(t testing.TB) string

func served(t testing.TB) string { return startServer(t, "127.0.0.1:0").url }

func static(t testing.TB) string { return listen(t, staticFiles(t)) + staticPath }

// onBoth runs a test on the page under each transport, opened at an address.
func onBoth(t *testing.T, address string, test func(p *tab)) {
	t.Run("served", func(t *testing.T) { test(open(t, served, address)) })
	t.Run("static", func(t *testing.T) { test(open(t, static, address)) })
}

func listen(t testing.TB, handler http.Handler) string {
	listening := httptest.NewServer(handler)
	t.Cleanup(func() {
		listening.CloseClientConnections()
		listening.Close()
	})
	return listening.URL
}

const staticPath = "/some/tools/percent/"

// staticFiles is a host that knows no media type for the module. It sends the page's
// own policy as a header too, which binds the worker, and fails the test if it is sent any input.
func staticFiles(t testing.TB) http.Handler {
	dir := filepath.Join(binDir, "page")
	index, err := os.ReadFile(filepath.Join(dir, "index.html"))
	policy := regexp.MustCompile(`"Content-Security-Policy" content="(default-src 'none'.*?)"`).FindSubmatch(index)
	if policy == nil {
		t.Fatalf("the static page has no policy: %v", err)
	}
	files := http.StripPrefix(staticPath, http.FileServer(http.Dir(dir)))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.URL.RawQuery != "" || !strings.HasPrefix(r.URL.Path, staticPath) {
			t.Errorf("the static host got %s %s", r.Method, r.URL)
		}
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			w.Header().Set("Content-Type", "application/octet-stream")
		}
		w.Header().Set("Content-Security-Policy", string(policy[1]))
		files.ServeHTTP(w, r)
	})
}

// A server is a running "percent serve".
type server struct {
	url     string
	process *exec.Cmd
	stderr  bytes.Buffer
}

// startServer stops the server when the test ends.
func startServer(t testing.TB, addr string) *server {
	t.Helper()
	s := &server{process: exec.Command(filepath.Join(binDir, "percent"), "serve", "--addr", addr)}
	s.process.Stderr = &s.stderr
	stdout, err := s.process.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := s.process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.stop(t) })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if s.url = strings.TrimSpace(line); err != nil {
		t.Fatalf("no URL was printed: %v", err)
	}
	return s
}

// stop checks that a signal ends the server cleanly, and that it has logged nothing.
func (s *server) stop(t testing.TB) {
	t.Helper()
	if s.process.ProcessState != nil {
		return
	}
	if err := s.process.Process.Signal(syscall.SIGTERM); err != nil {
		t.Error(err)
	}
	if err := s.process.Wait(); err != nil || s.stderr.Len() > 0 {
		t.Errorf("the server ended with %v and said %q", err, &s.stderr)
	}
}
