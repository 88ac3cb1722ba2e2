package ops

import (
	"html"
	"strings"

	"github.com/percent/percent/uri"
)

// entities holds how each '&' was spelled in a URL that was copied from HTML, by the
// key that follows it. For "&amp;" that is "amp;", and for a plain '&' it is "".
type entities map[string][]string

// maxWithEntities bounds that map.
const maxWithEntities = 1 << 20

func hasEntities(text string) bool {
	if strings.IndexByte(text, ';') < 0 {
		return false
	}
	for found := true; found; {
		if _, text, found = strings.Cut(text, "&"); entityLen(text) > 0 {
			return true
		}
	}
	return false
}

// entityLen returns how much of the text after a '&' spells it, once or many times over.
func entityLen(text string) (n int) {
	for {
		name, _, closed := strings.Cut(text[n:min(n+len("#0000038;"), len(text))], ";")
		if !closed || html.UnescapeString("&"+name+";") != "&" {
			return n
		}
		n += len(name) + len(";")
	}
}

// takeOut returns a URL or a bare query with plain separators.
func (e entities) takeOut(text string, isQuery bool) []byte {
	return respell(nil, text, isQuery, func(key, spelling string) string {
		e[key] = append(e[key], spelling)
		return ""
	})
}

// putBack appends an edited text, in which each parameter that has stayed gets its separator again.
func (e entities) putBack(dst []byte, text string, isQuery bool) []byte {
	return respell(dst, text, isQuery, func(key, _ string) (spelling string) {
		if waiting := e[key]; len(waiting) > 0 {
			spelling, e[key] = waiting[0], waiting[1:]
		}
		return spelling
	})
}

// respell asks change about each parameter, but spells no separator before the first.
func respell(dst []byte, text string, isQuery bool, change func(key, spelling string) string) []byte {
	start, stops := len(text)-len(strings.TrimLeft(text, " \t?")), "&"
	if !isQuery {
		query, present := uri.Split(text).Span(uri.PartQuery)
		if start, stops = query.Start, "&#"; !present {
			return append(dst, text...)
		}
	}
	dst, text = append(dst, text[:start]...), text[start:]
	for old, isFirst := "", true; ; isFirst = false {
		end := strings.IndexAny(text, stops)
		if end < 0 {
			end = len(text)
		}
		key, _, _ := strings.Cut(text[:end], "=")
		if spelling := change(strings.TrimSpace(key), old); !isFirst {
			dst = append(dst, spelling...)
		}
		if !strings.HasPrefix(text[end:], "&") {
			return append(dst, text...)
		}
		dst, text = append(dst, text[:end+len("&")]...), text[end+len("&"):]
		n := entityLen(text)
		old, text = text[:n], text[n:]
	}
}
