package uri

import (
	"strings"

	"github.com/percent/percent/internal/dataurl"
)

// Equal reports whether u and v are equivalent: whether their normal forms
// [ByScheme] are the same, or they are data: URIs with the same media type and
// the same data. Resolve relative references first.
func (u URI) Equal(v URI) bool {
	_, differ := u.Diff(v, PlusLiteral)
	return !differ
}

// Diff returns the first part in which u and v are not equivalent, if there is
// one. With [PlusSpace], a '+' in one query also matches "%20" in the other; with
// [PlusEither], "%2B" too. The content of a data: URI counts as its path.
func (u URI) Diff(v URI, plus Plus) (part Part, differ bool) {
	if u.layout.text == v.layout.text {
		return 0, false
	}
	// The content comes first: to normalize ";%62ase64" would make it a flag.
	first := PartScheme
	if u.layout.isData() && v.layout.isData() {
		if a, b := u.content(), v.content(); a != b {
			return PartPath, true
		} else if a != (content{}) {
			first = PartFragment
		}
	}
	u, v = u.Normalize(ByScheme), v.Normalize(ByScheme)
	if u.layout.text == v.layout.text {
		return 0, false
	}
	for p := first; p <= PartFragment; p++ {
		a, inU := u.layout.Text(p)
		b, inV := v.layout.Text(p)
		if inU != inV || a != b && (p != PartQuery || !sameButForPlus(a, b, plus)) {
			return p, true
		}
	}
	return 0, false
}

// sameButForPlus compares two normal queries.
func sameButForPlus(a, b string, plus Plus) bool {
	for a != "" && b != "" {
		if b[0] == '+' {
			a, b = b, a
		}
		switch {
		case a[0] == b[0]:
			a, b = a[1:], b[1:]
		case a[0] == '+' && plus != PlusLiteral && strings.HasPrefix(b, "%20"),
			a[0] == '+' && plus == PlusEither && strings.HasPrefix(b, "%2B"):
			a, b = a[1:], b[escapeLen:]
		default:
			return false
		}
	}
	return a == b
}

// A content is what a data: URI stands for.
type content struct{ mediaType, data string }

func (l Layout) isData() bool {
	return l.path == len(dataurl.Scheme) && strings.EqualFold(l.text[:l.path], dataurl.Scheme)
}

// dataHeader returns what stands between the scheme and the comma of a data: URI.
// Nothing decodes that text, so an escape in it must keep its spelling.
func (l Layout) dataHeader() (header string, ok bool) {
	if !l.isData() {
		return "", false
	}
	header, _, ok = strings.Cut(l.text[l.path:l.fragment()], ",")
	return header, ok
}

// content reads a data: URI as a browser does. It returns the zero content if
// that fails.
func (u URI) content() content {
	parts, ok := dataurl.Split(u.layout.text[u.layout.path:u.layout.fragment()])
	if !ok {
		return content{}
	}
	data, ok := parts.AppendData(nil)
	if !ok {
		return content{}
	}
	mediaType, whole := parts.MediaType()
	if !whole { // what a browser passes over may mean something to another reader
		return content{"?" + parts.Header, string(data)}
	}
	// A charset's name has no case (RFC 2046 section 4.1.2).
	if before, charset, ok := strings.Cut(mediaType, ";charset="); ok {
		end := indexOrEnd(charset, ';')
		mediaType = before + ";charset=" + strings.ToLower(charset[:end]) + charset[end:]
	}
	return content{mediaType, string(data)}
}
