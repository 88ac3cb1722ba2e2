package uri_test

import (
	"bytes"
	"encoding/gob"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/percent/percent/uri"
)

func TestSQL(t *testing.T) {
	before := uri.MustParse("/before")
	for _, c := range []struct {
		src, want any
		fails     bool
	}{
		{"/a%2f", "/a%2f", false},
		{[]byte("x:y"), "x:y", false},
		{nil, nil, false},
		{"a b", "/before", true},
		{7, "/before", true},
	} {
		u := before
		err := u.Scan(c.src)
		if got, _ := u.Value(); got != c.want || (err != nil) != c.fails {
			t.Errorf("scanning %#v gave %#v, %v", c.src, got, err)
		}
	}
}

func TestGob(t *testing.T) {
	var wire bytes.Buffer
	var got uri.URI
	want := uri.MustParse("HTTP://h/%7e?#")
	if err := errors.Join(gob.NewEncoder(&wire).Encode(want), gob.NewDecoder(&wire).Decode(&got)); err != nil || got != want || got.Clone() != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNetHost(t *testing.T) {
	for text, want := range map[string]string{
		"/p": "", "//u@H:1": "H", "//[::1]:1": "::1", "//[fe80::1%25en0]": "fe80::1%en0", "http://%C3%BC.example": "xn--tda.example", "x://%2Frun": "/run",
	} {
		if got := uri.MustParse(text).NetHost(); got != want {
			t.Errorf("the host of %q is %q, want %q", text, got, want)
		}
	}
}

func TestLogsHideSecrets(t *testing.T) {
	for text, want := range map[string]string{
		"postgres://app:pw@db.example/s?user=me@example.com": "postgres://app:xxxxx@db.example/s?user=me@example.com",
		"/in?password=a%26b&access_token=c&passwordless=1":   "/in?password=xxxxx&access_token=xxxxx&passwordless=1",
	} {
		var log bytes.Buffer
		slog.New(slog.NewJSONHandler(&log, nil)).Info("", "uri", uri.MustParse(text), "target", mustTarget(t, text), "query", uri.MustParse(text).Query())
		if strings.Count(log.String(), `"`+want+`"`) != 2 || !strings.Contains(log.String(), `"query":"`+want[strings.Index(want, "?")+1:]+`"`) {
			t.Error(log.String())
		}
	}
}
