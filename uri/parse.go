package uri

import (
	"strings"

	"github.com/percent/percent/internal/kernel"
)

// Parse parses an RFC 3986 URI reference. It also takes a zone in an IPv6
// literal, written as "[fe80::1%25eth0]". It changes nothing and allocates
// nothing: Parse(s).String() is s. The error is an [*Error] for the first fault.
func Parse(s string) (URI, error) {
	if u, ok := scan(s); ok {
		return u, nil
	}
	return URI{}, Split(s).check(allowZone).asError()
}

// MustParse is [Parse] for a text that is known to be valid. It panics on an error.
func MustParse(s string) URI {
	u, err := Parse(s)
	if err != nil {
		panic(err)
	}
	return u
}

// ParseIRI parses an RFC 3987 IRI reference and maps it to a URI, as [Sanitize]
// does. Like [Parse], it takes an IPv6 zone.
func ParseIRI(s string) (URI, error) {
	if u, ok := scan(s); ok {
		return u, nil
	}
	l := Split(s)
	if f := l.check(AllowIRI | allowZone); f.found() {
		return URI{}, f.asError()
	}
	return l.sanitize()
}

// scan splits and validates in one pass: each part ends at the first byte that
// it may not hold, which must be the delimiter of a later part. It does not say
// what is wrong; that is left to [Layout.check].
func scan(s string) (u URI, valid bool) {
	path := webPrefixLen(s)
	if path > 0 {
		path += kernel.Span(s[path:], hostChars)
		valid = path == len(s) || endsAuthority(s[path])
	} else {
		valid = s == "" || s[0] == '/' && !strings.HasPrefix(s, "//")
	}
	if !valid {
		if path, valid = scanHead(s); !valid {
			return URI{}, false
		}
	}

	query := path + spanValid(s[path:], pathChars)
	end := query
	if end < len(s) && s[end] == '?' {
		end += 1 + kernel.SpanEscaped(s[end+1:], queryChars)
	}
	if end < len(s) && s[end] == '#' {
		end += 1 + kernel.SpanEscaped(s[end+1:], queryChars)
	}
	return URI{Layout{s, path, query}}, end == len(s)
}

// spanValid is [kernel.SpanEscaped] for text that seldom has an escape.
func spanValid(s string, chars *kernel.Class) int {
	n := kernel.Span(s, chars)
	if n < len(s) && s[n] == '%' {
		n += kernel.SpanEscaped(s[n:], chars)
	}
	return n
}

// scanHead returns where the path starts, and whether all before it is valid.
func scanHead(s string) (path int, valid bool) {
	path = schemeLen(s)
	if !strings.HasPrefix(s[path:], "//") {
		return path, path > 0 || !colonInFirstSegment(s)
	}
	path += len("//")
	path += kernel.Span(s[path:], hostChars)
	if path < len(s) && s[path] == ':' {
		path += 1 + countDigits(s[path+1:])
	}
	if path == len(s) || endsAuthority(s[path]) {
		return path, true
	}
	path += kernel.Span(s[path:], insideAuthority)
	return path, !Layout{s, path, path}.checkAuthority(allowZone).found()
}

// colonInFirstSegment reports whether a colon would make a relative
// reference look as if it had a scheme (RFC 3986 section 4.2).
func colonInFirstSegment(reference string) bool {
	return strings.IndexByte(reference[:kernel.Span(reference, insideAuthority)], ':') >= 0
}
