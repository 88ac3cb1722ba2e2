package uri

import (
	"strings"

	"github.com/percent/percent/internal/address"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// Parse parses an RFC 3986 URI reference. It also takes a zone in an IPv6
// literal, written as "[fe80::1%25eth0]". It changes nothing and allocates
// nothing: Parse(s).String() is s. The error is an [*Error] for the first fault.
func Parse(s string) (URI, error) {
	l, f := scan(s, allowZone)
	return URI{l}, f.asError()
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
	l, f := scan(s, AllowIRI|allowZone)
	if f.found() || escape.IsASCII(s) {
		return URI{l}, f.asError()
	}
	return l.sanitize()
}

// scan splits and validates in one pass: each part ends at the first byte that
// it may not hold, which must be the delimiter of a later part. With a fault it
// returns the zero Layout.
func scan(s string, rules Rules) (Layout, fault) {
	var plain bool
	path := webPrefixLen(s)
	if path > 0 {
		path += kernel.Span(s[path:], hostChars)
		plain = path == len(s) || endsAuthority(s[path])
	} else {
		plain = rules&NeedScheme == 0 && (s == "" || s[0] == '/' && !strings.HasPrefix(s, "//"))
	}
	if !plain {
		var f fault
		if path, f = scanHead(s, rules); f.found() {
			return Layout{}, f
		}
	}

	query := path + kernel.Span(s[path:], pathChars) // most paths have no escape, and Span is quicker
	if query == len(s) {
		return Layout{s, path, query}, fault{}
	}
	if s[query] != '?' {
		query = skipValid(s, query, PartPath, pathChars, rules)
	}
	end, part := query, PartPath
	if end < len(s) && s[end] == '?' {
		end, part = skipValid(s, end+1, PartQuery, queryChars, rules), PartQuery
	}
	if end < len(s) && s[end] == '#' {
		end, part = skipValid(s, end+1, PartFragment, queryChars, rules), PartFragment
	}
	if end < len(s) {
		return Layout{}, faultAt(s, end, part)
	}
	return Layout{s, path, query}, fault{}
}

// scanHead returns where the path starts, or the first fault before it.
func scanHead(s string, rules Rules) (path int, _ fault) {
	switch path = schemeLen(s); {
	case path > 0:
	case colonInFirstSegment(s):
		if address.IsSCP(s) {
			return 0, fault{PartScheme, 0, ErrSCP}
		}
		return 0, fault{PartScheme, schemePrefix(s), ErrScheme}
	case rules&NeedScheme != 0:
		return 0, fault{PartScheme, 0, ErrRelative}
	}
	if !strings.HasPrefix(s[path:], "//") {
		return path, fault{}
	}
	path += len("//")
	path += kernel.Span(s[path:], hostChars)
	if path < len(s) && s[path] == ':' {
		path += 1 + countDigits(s[path+1:])
	}
	if path == len(s) || endsAuthority(s[path]) {
		return path, fault{}
	}
	path += kernel.Span(s[path:], insideAuthority)
	return path, Layout{s, path, path}.checkAuthority(rules)
}

// colonInFirstSegment reports whether a colon would make a relative
// reference look as if it had a scheme (RFC 3986 section 4.2).
func colonInFirstSegment(reference string) bool {
	return strings.IndexByte(reference[:kernel.Span(reference, insideAuthority)], ':') >= 0
}
