package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/percent/percent/internal/cli"
	"github.com/percent/percent/internal/nginxtest"
)

func TestLogThatNginxWrote(t *testing.T) {
	server := nginxtest.Start(t, "lingering_close off; return 200;")
	const agent = `User-Agent: odd "agent" \ [1] "GET /f?q=no HTTP/1.1"`
	var terms, targets, referrers strings.Builder
	for _, c := range []struct{ request, header, target, term, referrer string }{
		{"GET %s HTTP/1.1", agent, "/f?q=caf%C3%A9+au+lait", "café au lait", ""},
		{"GET %s HTTP/1.1", `Referer: http://a.example/?r="é"\`, "/f?q=café", "café", `http://a.example/?r="é"\`},
		{"POST %s HTTP/1.0", agent, `//f?x=1&q=a\b"c"\x41`, `a\b"c"\x41`, ""},
		{"GET %s HTTP/1.1", "Authorization: Basic YV0gImIgYzpk", "/f?q=user", "user", ""}, // the user is: a] "b c
		{"GET %s HTTP/1.1", agent, "/f?q=raw space", "raw space", ""},
		{"GET %s HTTP/1.1", agent, "/f?q=100%", "100%", ""},
		{"GET %s HTTP/1.1", agent, "http://localhost/f?q=whole", "whole", ""},
		{"GET %s HTTP/1.1", agent, "/logo.png", "", ""},
		{"GET %s", "", "/f?q=old", "old", ""},
		{"\x16\x03\x01 \x02%s", "", "", "", ""},
	} {
		request := fmt.Sprintf(c.request, c.target) + "\r\n"
		if c.header != "" {
			request += "Host: localhost\r\nConnection: close\r\n" + c.header + "\r\n\r\n"
		}
		send(t, server.Addr, request)
		fmt.Fprintln(&terms, c.term)
		fmt.Fprintln(&targets, c.target)
		fmt.Fprintln(&referrers, c.referrer)
	}

	percent := func(args string) string {
		var stdout, stderr bytes.Buffer
		if status := cli.Main(append(strings.Fields(args), "--format", "combined", "-f", server.AccessLog), nil, &stdout, &stderr); status != 0 || stderr.Len() > 0 {
			t.Errorf("%s: status %d: %s", args, status, &stderr)
		}
		return stdout.String()
	}
	for args, want := range map[string]string{
		"parse --param q --plus --field target": terms.String(),
		"decode --lenient --field target":       strings.ReplaceAll(targets.String(), "%C3%A9", "é"),
		"decode --field referrer":               referrers.String(),
	} {
		if got := percent(args); got != want {
			t.Errorf("%s:\n got %q\nwant %q", args, got, want)
		}
	}
	if got := percent("readable"); !strings.Contains(got, `"GET /f?q=café HTTP/1.1" 200 0 "http://a.example/?r=%22é%22%5C"`) {
		t.Errorf("readable gives\n%s", got)
	}
}

// send writes a raw request, and waits until the server closes the connection. By then nginx has logged it.
func send(t *testing.T, addr, request string) {
	t.Helper()
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if _, err := io.WriteString(conn, request); err != nil {
		t.Fatal(err)
	}
	if _, err := io.Copy(io.Discard, conn); err != nil {
		t.Fatal(err)
	}
}
