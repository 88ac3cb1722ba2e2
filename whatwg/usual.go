package whatwg

import (
	"encoding/binary"
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// This file makes the repairs that web URLs usually need, with few passes over
// the text. What it does not take is left to the general readers.

// readUsualOrigin reads "http://" or "https://", a name in ASCII and any port, all
// in any case. It reports whether the input starts with those.
func (p *parser) readUsualOrigin() (isUsual bool, err *Error) {
	s, scheme := p.input, webScheme(p.input)
	if scheme == "" {
		return false, nil
	}
	start := len(scheme) + len("://")
	port := start + kernel.Span(s[start:], anyCaseDomainLetters)
	if port < len(s) && escape.IsDigit(s[port]) {
		if port += kernel.Span(s[port:], anyCaseDomainBytes); mayEndInNumber(s[start:port]) {
			return false, nil
		}
	}
	end := port
	if end < len(s) && s[end] == ':' {
		end += len(":") + digitsLen(s[end+1:])
	}
	if p.scheme, p.kind = scheme, network; port == start || !p.endsAuthority(end) {
		return false, nil
	}
	p.url.colon, p.url.host, p.url.port = len(scheme), start, port
	if s[0] == 'h' && kernel.Span(s[:port], noCapitals) == port {
		p.keep(port)
	} else {
		p.lower(port)
	}
	if end > port {
		err = p.readPort(len(":"), end-port-len(":"))
	}
	return true, err
}

// webScheme returns "http" or "https" if s starts with it, in any case, and "://".
func webScheme(s string) string {
	const caseBits, http = 0x20202020, 'h' | 't'<<8 | 't'<<16 | 'p'<<24
	switch {
	case len(s) < len("https://") || binary.LittleEndian.Uint32([]byte(s[:4]))|caseBits != http:
		return ""
	case s[4:7] == "://":
		return "http"
	case s[4]|0x20 == 's' && s[5:8] == "://":
		return "https"
	}
	return ""
}

// mayEndInNumber reports whether the last label is empty or starts with a digit.
func mayEndInNumber(domain string) bool {
	last := domain[strings.LastIndexByte(domain, '.')+1:]
	return last == "" || escape.IsDigit(last[0])
}

// readUsualPath reads the part of a network URL's path that needs only escapes, or
// "." segments dropped. It reports whether that is all of the path. If not, it has
// stopped between segments.
func (p *parser) readUsualPath() bool {
	for strings.HasPrefix(p.rest(), "/") {
		rest := p.rest()
		n := kernel.SpanPath(rest, escapablePathBytes)
		isAll := p.endsPath(n)
		if !isAll && !strings.HasPrefix(rest[n:], "./") {
			break
		}
		if !isAll {
			n -= len("/")
		}
		if p.unusual == 0 {
			p.keep(n)
		} else {
			p.escape(n, path)
		}
		if isAll {
			return true
		}
		p.drop(len("/."))
	}
	return false
}
