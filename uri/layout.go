package uri

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/secret"
)

// A Layout says where the parts of a text lie, whether or not the text is
// valid. The zero Layout is that of the empty text.
type Layout struct {
	// An absent part takes no room, so its offset is that of the next.
	//
	//	https://user:pw@example.com:8080/a/b?k=v#top
	//	      |         |          |    |   |   |
	//	      authority host       port path|   fragment
	//	                                    query
	//
	// Only two offsets are kept, and the others found from them: the compiler
	// holds a struct in registers up to four words, and copying a larger one
	// through memory costs as much as parsing.
	text        string
	path, query int
}

// Split finds the parts of any text, as [Sanitize] does, and never fails.
//
// It follows RFC 3986 appendix B, except that only a well-formed scheme counts
// as one. The userinfo ends at the authority's last '@', and the port follows
// the host's first ':' outside brackets.
func Split(s string) Layout {
	path := schemeLen(s)
	if strings.HasPrefix(s[path:], "//") {
		path += len("//")
		path += kernel.Span(s[path:], insideAuthority)
	}
	return Layout{s, path, path + kernel.Span(s[path:], insidePath)}
}

// schemeLen returns the length of the scheme and colon that s starts with, or 0.
func schemeLen(s string) int {
	if n := webPrefixLen(s); n > 0 {
		return n - len("//")
	}
	if n := schemePrefix(s); n > 0 && n < len(s) && s[n] == ':' {
		return n + 1
	}
	return 0
}

// webPrefixLen returns the length of the "http://" or "https://" that most URIs start with, or 0.
func webPrefixLen(s string) int {
	if len(s) >= len("https://") && s[:len("https://")] == "https://" {
		return len("https://")
	}
	if len(s) >= len("http://") && s[:len("http://")] == "http://" {
		return len("http://")
	}
	return 0
}

// schemePrefix returns how much of the start of s could be a scheme.
func schemePrefix(s string) int {
	if s == "" || !escape.IsLetter(s[0]) {
		return 0
	}
	return kernel.Span(s, schemeChars)
}

// Span returns where a part lies, without its delimiters. If the part is absent,
// it returns the empty span where the part would stand, and false. The path is
// always present, although it may be empty.
func (l Layout) Span(p Part) (span Span, present bool) {
	switch p {
	case PartScheme:
		n := len(l.scheme())
		return Span{0, n}, n > 0
	case PartUserinfo:
		authority, host, _ := l.head()
		if start := authority + len("//"); host > start {
			return Span{start, host - 1}, true
		}
		return Span{host, host}, false
	case PartHost:
		authority, host, port := l.head()
		return Span{host, port}, host > authority
	case PartPort:
		_, _, port := l.head()
		return afterDelimiter(port, l.path)
	case PartPath:
		return Span{l.path, l.query}, true
	case PartQuery:
		return afterDelimiter(l.query, l.fragment())
	case PartFragment:
		return afterDelimiter(l.fragment(), len(l.text))
	}
	return Span{}, false
}

func afterDelimiter(start, end int) (Span, bool) {
	return Span{min(start+1, end), end}, start < end
}

// Text returns the bytes of a part's span, and whether the part is present.
func (l Layout) Text(p Part) (text string, present bool) {
	span, present := l.Span(p)
	return l.text[span.Start:span.End], present
}

// Password returns the span of the login's password, as its author meant it.
//
// That is what follows the first ':' of the userinfo. But people also paste
// passwords with a raw '/', '?' or '#', which ends the authority early, and the
// span covers those whole. [URI.Redacted] hides other secrets too.
func (l Layout) Password() (span Span, present bool) {
	if login, found := secret.FindLogin(l.text); found && login.Colon < login.End {
		return Span{login.Colon + 1, login.End}, true
	}
	return Span{}, false
}

func (l Layout) pathText() string { return l.text[l.path:l.query] }

func (l Layout) queryText() Query {
	if l.query == len(l.text) || l.text[l.query] == '#' {
		return ""
	}
	return Query(l.text[l.query+1 : l.fragment()])
}

func (l Layout) authority() int {
	if l.path == 0 {
		return 0
	}
	return schemeLen(l.text)
}

func (l Layout) scheme() string { return l.text[:max(l.authority()-1, 0)] }

func (l Layout) hasAuthority() bool { return l.path > l.authority() }

// hasPlainHead reports whether all before the path is nothing, or "http://" or
// "https://" and a host in lower case. That is valid and normal as it stands.
func (l Layout) hasPlainHead() bool {
	host := webPrefixLen(l.text)
	return l.path == 0 || host > 0 && host+kernel.Span(l.text[host:], lowerHostChars) == l.path
}

// head returns the offsets that lie before the path.
func (l Layout) head() (authority, host, port int) {
	if host = webPrefixLen(l.text[:l.path]); host > 0 {
		authority = host - len("//")
	} else if authority = l.authority(); authority == l.path {
		return authority, authority, authority
	}
	host = authority + len("//")
	if host+kernel.Span(l.text[host:], hostChars) == l.path {
		return authority, host, l.path
	}
	host += strings.LastIndexByte(l.text[host:l.path], '@') + 1
	port = host
	if isLiteral(l.text[host:l.path]) {
		port += indexOrEnd(l.text[host:l.path], ']')
	}
	return authority, host, port + indexOrEnd(l.text[port:l.path], ':')
}

func (l Layout) fragment() int {
	if l.query == len(l.text) {
		return l.query
	}
	return l.query + indexOrEnd(l.text[l.query:], '#')
}
