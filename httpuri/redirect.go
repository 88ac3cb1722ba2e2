package httpuri

import (
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/sets"
	"github.com/percent/percent/uri"
)

// LocalRedirect reports whether a browser that is sent to next stays on this
// origin, and returns next fit for a Location header: with spaces, backslashes and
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
	if kernel.Span(next, notControl) < len(next) {
		return "", false
	}
	return string(percent.Encode(next, inLocation)), true
}

var (
	notControl = kernel.NewClass(func(c byte) bool { return c >= ' ' && c != 0x7F })

	// http.Redirect cleans a fragment as if it were path, which can bring a backslash to the front.
	inLocation = sets.WHATWGC0.Escape(` \`)
)
