package whatwg_test

import (
	"bytes"
	"database/sql"
	"encoding/gob"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/percent/percent/whatwg"
)

func TestTextAndBinaryRoundTrip(t *testing.T) {
	var urls, back []whatwg.URL
	if err := json.Unmarshal([]byte(`["HTTP://Example.com", ""]`), &urls); err != nil {
		t.Fatal(err)
	}
	var wire bytes.Buffer
	if err := errors.Join(gob.NewEncoder(&wire).Encode(urls), gob.NewDecoder(&wire).Decode(&back)); err != nil {
		t.Fatal(err)
	}
	if got, err := json.Marshal(back); string(got) != `["http://example.com/",""]` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAppendFormsWriteOnlyWhatTheyAppend(t *testing.T) {
	u := whatwg.MustParse("ws://h/")
	for _, appendTo := range []func([]byte) ([]byte, error){u.AppendText, u.AppendBinary} {
		buf := []byte("~~~~~~~~~~~~")
		if out, err := appendTo(buf[:1]); string(out) != "~ws://h/" || string(buf) != "~ws://h/~~~~" || err != nil {
			t.Errorf("got %q in %q, %v", out, buf, err)
		}
	}
}

func TestScanAndValue(t *testing.T) {
	old := whatwg.MustParse("https://old.example/")
	for _, c := range []struct {
		src, want any
		fails     bool
	}{
		{"HTTP://a.example", "http://a.example/", false},
		{[]byte("ws://b.example/"), "ws://b.example/", false},
		{nil, nil, false},
		{"/relative", old.String(), true},
		{[]byte("http://u:hunter2@/"), old.String(), true},
		{42, old.String(), true},
	} {
		u := old
		err := sql.Scanner(&u).Scan(c.src)
		if row, ok := c.src.([]byte); ok {
			clear(row) // a driver reuses its buffer
		}
		if got, _ := u.Value(); got != c.want || (err != nil) != c.fails {
			t.Errorf("Scan(%v) gives %v, %v", c.src, got, err)
		}
	}
}

func TestSecretsStayOutOfLogs(t *testing.T) {
	for input, want := range map[string]string{
		"https://ann:Zq@7x@a.example/?u=b@c.example":                  "https://ann:xxxxx@a.example/?u=b@c.example",
		"https://a.example/?password=Zq7x&n=1#access_token=Zq7x":      "https://a.example/?password=xxxxx&n=1#access_token=xxxxx",
		"https://a.example/?next=https%3A%2F%2Fu%3AZq7x%40b.example/": "https://a.example/?next=https%3A%2F%2Fu%3Axxxxx%40b.example/",
		"https://a.example/?passwordless=true":                        "https://a.example/?passwordless=true",
	} {
		u := whatwg.MustParse(input)
		var log strings.Builder
		slog.New(slog.NewTextHandler(&log, nil)).Info("fetched", "url", u)
		if u.Redacted() != want || !strings.Contains(log.String(), want) {
			t.Errorf("%s: Redacted gives %s, and the log %s", input, u.Redacted(), &log)
		}
	}
}

func TestCloneCopies(t *testing.T) {
	u := whatwg.MustParse("https://a.example/b?c#d")
	var clone whatwg.URL
	if allocs := testing.AllocsPerRun(1, func() { clone = u.Clone() }); clone != u || allocs != 1 {
		t.Errorf("got %#v with %v allocations", clone, allocs)
	}
}
