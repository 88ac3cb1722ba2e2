package uri

import (
	"bytes"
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
	l := u.layout
	plain := l.plainLen()
	if plain == len(l.text) {
		return u
	}
	var short [scratchLen]byte
	scratch := short[:0]
	if size := len(l.text) + len("/"); size > len(short) {
		long := borrowScratch(size)
		defer longScratch.Put(long)
		scratch = *long
	}
	text, path, query := l.appendNormal(scratch, level, plain)
	if string(text) == l.text {
		return u
	}
	return written(text, path, query)
}

// AppendNormalize appends the text of what [URI.Normalize] returns to dst.
func (u URI) AppendNormalize(dst []byte, level Level) []byte {
	plain := u.layout.plainLen()
	if plain == len(u.layout.text) {
		return append(dst, u.layout.text...)
	}
	dst, _, _ = u.layout.appendNormal(dst, level, plain)
	return dst
}

// plainLen returns how much of the text is sure to be normal: a plain head, a path, and all up to
// the first doubtful escape or possible dot segment. If the head is not plain or the path is empty, it returns -1.
func (l Layout) plainLen() int {
	if l.path == l.query || !l.hasPlainHead() {
		return -1
	}
	n := l.path + kernel.SpanPath(l.text[l.path:], notPercent)
	if rest := l.text[n:]; len(rest) > escapeLen && rest[0] == '%' && rest[1] >= '8' && hasOnlyHighEscapes(rest) {
		if n >= l.query || !dots.Has(l.text[n:l.query], dots.RFC3986) {
			return len(l.text)
		}
	}
	return n
}

var escapeDigits = kernel.NewFinder("%", "01234567", "abcdef")

// hasOnlyHighEscapes reports whether text is short, and each escape is in upper case and of a byte
// outside ASCII. So a link in another script is known to be normal without a copy.
func hasOnlyHighEscapes(text string) bool {
	var blocks [4]kernel.Masks
	if kernel.Find(blocks[:], text, escapeDigits) < len(text) {
		return false
	}
	var before, doubts uint64
	for i := range blocks {
		percents, ofASCII, lower := blocks[i][0], blocks[i][1], blocks[i][2]
		first, second := percents<<1|before>>63, percents<<2|before>>62
		doubts, before = doubts|first&ofASCII|(first|second)&lower, percents
	}
	return doubts == 0
}

// appendNormal takes the [Layout.plainLen], and also returns the offsets that a Layout of the result has.
func (l Layout) appendNormal(dst []byte, level Level, plain int) (_ []byte, path, query int) {
	start, hasAuthority := len(dst), l.path > 0
	if plain >= 0 {
		dst = append(dst, l.text[:l.path]...)
	} else {
		dst, hasAuthority = l.appendNormalHead(dst, level)
	}
	path = len(dst)
	old, tail := l.pathText(), l.text[l.query:]
	if header, ok := l.dataHeader(); ok {
		inPath := min(len(header), len(old))
		dst = appendNormal(append(dst, old[:inPath]...), old[inPath:])
		return appendNormal(append(dst, header[inPath:]...), tail[len(header)-inPath:]), l.path, len(dst) - start
	}

	switch {
	case old == "":
		if level == ByScheme && hasAuthority {
			dst = append(dst, '/')
		}
	case old[0] != '/':
		if dst = appendNormal(dst, old); level == ByScheme && string(dst[start:path]) == "mailto:" {
			lowerMailDomains(dst[path:])
		}
	case plain < l.query && dots.Has(l.text[max(plain, l.path):l.query], dots.Browser):
		dst = closePath(appendWithoutDots(dst, "", old, true), start, path, hasAuthority)
	default:
		dst = appendNormal(dst, old)
	}
	return appendNormal(dst, tail), path - start, len(dst) - start
}

func (l Layout) appendNormalHead(dst []byte, level Level) (_ []byte, hasAuthority bool) {
	authority, host, port := l.head()
	scheme := l.text[:max(authority-1, 0)]
	if host <= authority+len("//") && strings.IndexByte(l.text[host:port], '%') < 0 {
		dst = appendLower(dst, l.text[:port])
	} else {
		dst = appendNormal(appendLower(dst, l.text[:authority]), l.text[authority:host])
		dst = appendNormalHost(dst, l.text[host:port], level == ByScheme && hasDomains(scheme))
	}
	if level == ByScheme && port < l.path {
		return appendNormalPort(dst, l.text[port:l.path], defaultPort(scheme)), true
	}
	return append(dst, l.text[port:l.path]...), host > authority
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
			if domain, ok := toDomain(decoded); ok {
				return append(dst, domain...)
			}
		}
	}
	// Escapes come first: "%41" is an upper-case letter.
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
