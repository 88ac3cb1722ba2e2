// Package peer does percent's operations as a Go programmer would without it,
// with the standard library where that has the means. Most check less than percent does.
package peer

import (
	"encoding/json"
	"net/url"
	"regexp"
	"strings"
	"sync"
)

// A Job turns one record into its result.
type Job func(record string) (string, error)

// Jobs has each job by its name.
var Jobs = map[string]Job{
	"copy":   func(s string) (string, error) { return s, nil },
	"encode": func(s string) (string, error) { return url.QueryEscape(s), nil },
	"decode": url.PathUnescape,

	"parse":   onURL((*url.URL).String),
	"parts":   onURL(parts),
	"resolve": onURL(func(u *url.URL) string { return base.ResolveReference(u).String() }),
	"edit":    onURL(setPage),
	"build": func(s string) (string, error) {
		return (&url.URL{Scheme: "https", Host: "example.com", RawQuery: url.Values{"q": {s}}.Encode()}).String(), nil
	},

	"form-decode": decodeForm,
	"form-encode": encodeForm,
	"expand":      expand,

	"redact": func(s string) (string, error) { return secretParam().ReplaceAllString(s, "${1}xxxxx"), nil },
	"links":  func(s string) (string, error) { return strings.Join(link().FindAllString(s, -1), "\n"), nil },

	"data-encode": func(s string) (string, error) { return "data:," + url.PathEscape(s), nil },
	"data-decode": decodeData,
	"data-type":   dataType,
	"file-encode": func(s string) (string, error) { return (&url.URL{Scheme: "file", Path: s}).String(), nil },
	"file-decode": onURL(func(u *url.URL) string { return u.Path }),
}

var (
	base = &url.URL{Scheme: "https", Host: "example.com", Path: "/docs/"}

	// They are compiled on first use, so that the other jobs start no later for them.
	secretParam = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`((?:token|password|secret|key)=)[^&\s]*`) })
	link        = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`https?://[^\s"<>)]+`) })
)

func onURL(result func(*url.URL) string) Job {
	return func(s string) (string, error) {
		u, err := url.Parse(s)
		if err != nil {
			return "", err
		}
		return result(u), nil
	}
}

func parts(u *url.URL) string {
	text, _ := json.Marshal(struct { // strings always marshal
		Scheme, Host, Port, Path, Query, Fragment string
		Segments                                  []string
		Params                                    url.Values
	}{u.Scheme, u.Hostname(), u.Port(), u.EscapedPath(), u.RawQuery, u.EscapedFragment(), strings.Split(u.Path, "/"), u.Query()})
	return string(text)
}

func setPage(u *url.URL) string {
	query := u.Query()
	query.Set("page", "3")
	u.RawQuery = query.Encode()
	return u.String()
}
