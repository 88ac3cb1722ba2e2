package explain

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

var (
	plainHostBytes  = kernel.NewClass(func(c byte) bool { return c-'a' < 26 || escape.IsDigit(c) || c == '.' || c == '-' })
	plainPathBytes  = classOf("-._~/,:()!*'@=+")
	plainQueryBytes = classOf("-._~/,=&")
)

// isPlain is a quick test for the commonest sound links, which spares them the
// walk. A link that passes has no error and no warning.
func isPlain(link string) bool {
	rest, isAbsolute := strings.CutPrefix(link, "https://")
	if !isAbsolute {
		rest, isAbsolute = strings.CutPrefix(link, "http://")
	}
	if isAbsolute {
		n := kernel.Span(rest, plainHostBytes)
		if !isPlainHost(rest[:n]) {
			return false
		}
		if rest = rest[n:]; rest == "" {
			return true
		}
	}
	if !strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "//") || !mayEndLink(rest[len(rest)-1]) {
		return false
	}
	if rest = rest[kernel.Span(rest, plainPathBytes):]; strings.HasPrefix(rest, "?") {
		if rest = rest[len("?"):]; strings.Contains(rest, "=3D") {
			return false
		}
		rest = rest[kernel.Span(rest, plainQueryBytes):]
	}
	return rest == ""
}

// isPlainHost reports whether every parser takes name as it stands.
func isPlainHost(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot > 0 && dot+1 < len(name) && escape.IsLetter(name[dot+1]) &&
		kernel.Span(name, plainHostBytes) == len(name) && !strings.Contains(name, "xn--")
}

// mayEndLink reports whether c, at a link's end, cannot be a sentence's punctuation.
func mayEndLink(c byte) bool { return strings.IndexByte(sentenceMarks+closingMarks, c) < 0 }
