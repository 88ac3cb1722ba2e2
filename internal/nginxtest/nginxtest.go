// Package nginxtest runs a real nginx on loopback for a test.
package nginxtest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// A Server is a running nginx.
type Server struct {
	Addr      string // "127.0.0.1:port"
	AccessLog string // the path of its log, in the combined format
}

const config = `daemon off;
master_process off;
pid nginx.pid;
events {}
http {
	access_log access.log combined;
	client_body_temp_path body;
	proxy_temp_path proxy;
	fastcgi_temp_path fastcgi;
	uwsgi_temp_path uwsgi;
	scgi_temp_path scgi;
	server {
		listen %s;
		%s
	}
}
`

// Start runs nginx with the given directives in its one server block, until the
// test ends. It skips the test if nginx is not installed.
func Start(t *testing.T, directives string) Server {
	t.Helper()
	program, err := exec.LookPath("nginx")
	if err != nil {
		// Debian puts it where only root's PATH looks.
		if program, err = exec.LookPath("/usr/sbin/nginx"); err != nil {
			t.Skip("nginx is not installed")
		}
	}
	dir := t.TempDir()
	server := Server{freeAddr(t), filepath.Join(dir, "access.log")}
	if err := os.WriteFile(filepath.Join(dir, "nginx.conf"), fmt.Appendf(nil, config, server.Addr, directives), 0o600); err != nil {
		t.Fatal(err)
	}
	nginx := exec.CommandContext(t.Context(), program, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = os.Stderr
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = nginx.Wait() }) // the context has killed it by then

	// nginx writes this file once it holds the port.
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(dir, "nginx.pid")); err == nil {
			return server
		}
	}
	t.Fatal("nginx did not start")
	return server
}

func freeAddr(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}
