package httpuri

import (
	"strings"

	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/uri"
)

// LocalRedirect reports whether a browser that is sent to next stays on this
// origin, and returns next fit for a Location header: with its spaces and its
// bytes outside ASCII escaped. Give it a parameter's value, decoded once.
//
// It refuses the empty text, anything with a scheme or a host, a control, a space
// at the start, and a backslash in the path, which browsers read as a slash. It also
// refuses a path such as "/.//example.com", which cleaning could turn into a host.
func LocalRedirect(next string) (string, bool) {
	path, _ := uri.Split(next).Span(uri.PartPath)
	text := next[:path.End]
	if next == "" || next[0] == ' ' || path.Start > 0 || strings.Contains(text, `\`) ||
		strings.Contains(text, "//") && dots.Has(text, dots.Browser) {
		return "", false
	}
	var escaped []byte
	copied := 0
	for i := range len(next) {
		switch c := next[i]; {
		case c < ' ' || c == 0x7F:
			return "", false
		case c == ' ' || c > 0x7F:
			escaped, copied = escape.Append(append(escaped, next[copied:i]...), c), i+1
		}
	}
	return string(escaped) + next[copied:], true
}
