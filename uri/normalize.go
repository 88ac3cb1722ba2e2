package uri

import (
	"bytes"
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// A Level says how much [URI.Normalize] assumes.
type Level uint8

const (
	// BySyntax is RFC 3986 section 6.2.2, which holds for every scheme. The scheme
	// and the host go to lower case (an IPv6 zone does not), escapes get their
	// normal spelling, and a path that starts with '/' loses its dot segments.
	BySyntax Level = iota

	// ByScheme adds section 6.2.3. An empty port goes, and an empty path after an
	// authority becomes "/". Under http, https, ws, wss and ftp, a port loses its
	// leading zeros, the default port goes, and an escaped international host
	// becomes Punycode. The domains of a mailto URI go to lower case.
	ByScheme
)

// Normalize returns the normal spelling of u, or u itself, with no allocation,
// if it is normal already.
//
// It never merges slashes, sorts a query, drops an empty '?' or '#', touches a
// '+', decodes a reserved character or applies Unicode normalization: each of
// those can make one URI of two different ones.
func (u URI) Normalize(level Level) URI {
	if u.isPlainlyNormal() {
		return u
	}
	if len(u.layout.text) > scratchLen && u.layout.isNormal(level) { // a short one is quicker to rewrite on the stack
		return u
	}
	var scratch [scratchLen]byte
	text := u.appendNormal(scratch[:0], level)
	if string(text) == u.layout.text {
		return u
	}
	return written(text)
}

// AppendNormalize appends the text of what [URI.Normalize] returns to dst.
func (u URI) AppendNormalize(dst []byte, level Level) []byte {
	if u.isPlainlyNormal() {
		return append(dst, u.layout.text...)
	}
	return u.appendNormal(dst, level)
}

func (u URI) isPlainlyNormal() bool {
	return u.layout.hasPlainHead() && u.hasNoEscape() && u.Path() != "" && !hasDots(string(u.Path()))
}

func (u URI) appendNormal(dst []byte, level Level) []byte {
	l, start := u.layout, len(dst)
	dst = l.appendNormalHead(slices.Grow(dst, len(l.text)), level)
	if header, ok := u.dataHeader(); ok {
		return appendNormal(append(dst, header...), l.text[l.path+len(header):])
	}

	// Escapes come first: "%2E%2E" is a dot segment too (section 6.2.2.2).
	path := len(dst)
	dst = appendNormal(dst, l.text[l.path:l.query])
	switch {
	case len(dst) == path:
		if level == ByScheme && l.hasAuthority() {
			dst = append(dst, '/')
		}
	case dst[path] == '/':
		if hasDots(kernel.String(dst[path:])) {
			dst = closePath(dots.Append(dst[:path], dst[path:], dots.RFC3986), start, path, l.hasAuthority())
		}
	case level == ByScheme && string(dst[start:path]) == "mailto:":
		lowerMailDomains(dst[path:])
	}
	return appendNormal(dst, l.text[l.query:])
}

// isNormal finds out without a copy of the whole text. It may say no in error.
func (l Layout) isNormal(level Level) bool {
	switch path := l.text[l.path:l.query]; {
	case path == "":
		if level == ByScheme && l.hasAuthority() {
			return false
		}
	case path[0] == '/':
		if hasDots(path) {
			return false
		}
	case level == ByScheme && l.text[:l.path] == "mailto:":
		return false
	}
	var scratch [scratchLen]byte
	if string(l.appendNormalHead(scratch[:0], level)) != l.text[:l.path] {
		return false
	}
	for tail := l.text[l.path:]; tail != ""; {
		piece := tail[:escape.Whole(tail[:min(len(tail), scratchLen)])]
		if string(appendNormal(scratch[:0], piece)) != piece {
			return false
		}
		tail = tail[len(piece):]
	}
	return true
}

func (l Layout) appendNormalHead(dst []byte, level Level) []byte {
	if l.hasPlainHead() {
		return append(dst, l.text[:l.path]...)
	}
	authority, host, port := l.head()
	dst = appendNormal(appendLower(dst, l.text[:authority]), l.text[authority:host])
	if level != ByScheme {
		return append(appendNormalHost(dst, l.text[host:port], false), l.text[port:l.path]...)
	}
	usual := defaultPort(l.scheme())
	return appendNormalPort(appendNormalHost(dst, l.text[host:port], usual != ""), l.text[port:l.path], usual)
}

func appendNormalPort(dst []byte, port, usual string) []byte {
	port = strings.TrimPrefix(port, ":")
	for usual != "" && len(port) > 1 && port[0] == '0' {
		port = port[1:]
	}
	if port == "" || port == usual {
		return dst
	}
	return append(append(dst, ':'), port...)
}

func appendNormalHost(dst []byte, name string, isDomain bool) []byte {
	first := indexOrEnd(name, '%')
	if isLiteral(name) || first == len(name) {
		return appendNormal(appendLower(dst, name[:first]), name[first:]) // what is left is a zone
	}
	if isDomain {
		if decoded := decode(percent.Encoded(name), percent.Strict); !escape.IsASCII(decoded) {
			if out, ok := appendDomain(dst, decoded); ok {
				return out
			}
		}
	}
	// Escapes come first here too: "%41" is an upper-case letter.
	start := len(dst)
	dst = appendNormal(dst, name)
	lowerInPlace(dst[start:])
	return dst
}

// lowerMailDomains puts the domain of each address in a list in lower case. The
// local part is the recipient's business (RFC 5321 section 2.4).
func lowerMailDomains(addresses []byte) {
	if bytes.Contains(addresses, []byte("%22")) {
		return // a quoted local part can hold an '@' and a ',' of its own
	}
	for len(addresses) > 0 {
		var address []byte
		address, addresses, _ = bytes.Cut(addresses, []byte(","))
		if at := bytes.LastIndexByte(address, '@'); at >= 0 {
			lowerInPlace(address[at:])
		}
	}
}

// appendNormal appends valid text with its escapes in their normal spelling.
func appendNormal(dst []byte, s string) []byte {
	if len(s) < escapeLen {
		return append(dst, s...)
	}
	dst, _ = percent.AppendNormalize(dst, percent.Encoded(s)) // a URI has no stray '%'
	return dst
}
