package whatwg

import (
	"net/netip"

	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/host"
	"github.com/percent/percent/internal/kernel"
)

// This file recognizes the text that a browser would leave as it is, as it does
// nearly all real URLs. A "no" means only that the parser must decide.

// recognizeOrigin reports whether s starts with a canonical http or https origin
// that ends at a '/' or with s, and only then sets u's offsets up to the path.
func (u *URL) recognizeOrigin(s string) bool {
	colon := len("https")
	switch {
	case len(s) <= len("https://"):
		return false
	case s[:7] == "http://":
		colon = len("http")
	case s[:8] != "https://":
		return false
	}
	start := colon + len("://")
	port := start + kernel.Span(s[start:], domainLetters)
	end := port
	if end < len(s) && s[end] != '/' {
		// Only a host with a digit can be an IPv4 address.
		port += kernel.Span(s[port:], domainBytes)
		end = port + canonicalPortLen(s[port:], s[:colon])
		if end < len(s) && s[end] != '/' || host.EndsInNumber(s[start:port]) && !isDottedQuad(s[start:port]) {
			return false
		}
	}
	if port == start {
		return false
	}
	u.colon, u.host, u.port, u.path = colon, start, port, end
	return true
}

// recognizeLocalFile is recognizeOrigin for a file URL with no host.
func (u *URL) recognizeLocalFile(s string) bool {
	const path, afterDrive = len("file://"), len("file:///C")
	if len(s) <= afterDrive || s[:path+1] != "file:///" || s[afterDrive] == '|' {
		return false
	}
	u.colon, u.host, u.port, u.path = len("file"), path, path, path
	return true
}

func isDottedQuad(s string) bool {
	_, err := netip.ParseAddr(s)
	return err == nil
}

// canonicalPortLen returns the length of the colon and port that s starts with, or 0.
func canonicalPortLen(s, scheme string) int {
	if len(s) < 2 || s[0] != ':' || s[1] == '0' {
		return 0
	}
	n := len(":") + digitsLen(s[1:])
	if port := s[1:n]; port == "" || port == host.DefaultPort(scheme) || isOutOfRange(port) {
		return 0
	}
	return n
}

// isOutOfRange takes decimal digits with no leading zero.
func isOutOfRange(port string) bool {
	const highest = "65535"
	return len(port) > len(highest) || len(port) == len(highest) && port > highest
}

// recognizeTarget reports whether s is a special URL's canonical path, query and
// fragment, and if so sets u's offsets for s to stand at u.path.
func (u *URL) recognizeTarget(s string) bool {
	if s == "" || s[0] != '/' {
		return false
	}
	i := kernel.SpanPath(s, pathBytes)
	if i < len(s) && (s[i] == '.' || s[i] == '%') {
		end := i + kernel.Span(s[i:], pathBytes)
		if dots.Has(s[i:end], dots.Browser) {
			return false
		}
		i = end
	}
	if u.query = u.path + i; i < len(s) && s[i] == '?' {
		i += kernel.Span(s[i:], specialQuery.kept)
	}
	if u.fragment = u.path + i; i < len(s) && s[i] == '#' {
		i += kernel.Span(s[i:], fragment.kept)
	}
	return i == len(s)
}
