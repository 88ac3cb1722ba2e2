package uri

import (
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/address"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/sets"
)

// Sanitize makes a valid URI reference of text that is meant as one. It keeps
// valid escapes as they are, and escapes what may not stand where it does: a
// stray '%', controls, the space, <>"{}|\^` and all that is not ASCII, each '#'
// after the first, brackets outside an IP literal, and each '@' of the authority
// but the last. Valid text comes back unchanged, with no allocation.
//
// Under http, https, ws, wss and ftp, a host with characters outside ASCII goes
// through non-transitional UTS 46 instead. A relative path whose first segment
// has a colon gets "./" in front.
//
// It fails, with an [*Error], only where escaping cannot help: in a port, an IP
// literal or an international domain name, and for scp's "git@host:path".
func Sanitize(s string) (URI, error) {
	if u, ok := scan(s); ok {
		return u, nil
	}
	return Split(s).sanitize()
}

// AppendSanitize appends the text of what [Sanitize] returns to dst. On an error
// it appends nothing.
func AppendSanitize(dst []byte, s string) ([]byte, error) {
	if _, ok := scan(s); ok {
		return append(dst, s...), nil
	}
	out, f := Split(s).appendSanitized(dst)
	if f.found() {
		return dst, f.asError()
	}
	return out, nil
}

func (l Layout) sanitize() (URI, error) {
	var scratch [scratchLen]byte
	text, f := l.appendSanitized(scratch[:0])
	if f.found() {
		return URI{}, f.asError()
	}
	return written(text), nil
}

func (l Layout) appendSanitized(dst []byte) ([]byte, fault) {
	if l.path == 0 && address.IsSCP(l.text) {
		return dst, fault{PartScheme, 0, ErrSCP}
	}
	start := len(dst)
	dst, f := l.appendSanitizedHead(slices.Grow(dst, len(l.text)))
	if f.found() {
		return dst, f
	}
	path, fragment := len(dst), l.fragment()
	dst = appendRepair(dst, l.text[l.path:l.query], sets.RFC3986Path)
	dst = closePath(dst, start, path, l.hasAuthority())
	dst = appendRepair(dst, l.text[l.query:fragment], sets.RFC3986Query)
	if fragment < len(l.text) {
		dst = appendRepair(append(dst, '#'), l.text[fragment+1:], sets.RFC3986Fragment)
	}
	return dst, fault{}
}

func (l Layout) appendSanitizedHead(dst []byte) ([]byte, fault) {
	if l.hasPlainHead() {
		return append(dst, l.text[:l.path]...), fault{}
	}
	authority, host, port := l.head()
	if host == authority {
		return append(dst, l.text[:authority]...), fault{}
	}
	userinfo := authority + len("//")
	if dst = append(dst, l.text[:userinfo]...); host > userinfo {
		dst = append(appendRepair(dst, l.text[userinfo:host-1], sets.RFC3986Userinfo), '@')
	}
	// A bad port comes first: it often shows that the host is really a user name.
	if f := l.checkPort(port); f.found() {
		return dst, f
	}
	dst, f := appendSanitizedHost(dst, l.text[host:port], l.scheme())
	f.Offset += host
	return append(dst, l.text[port:l.path]...), f
}

func appendSanitizedHost(dst []byte, host, scheme string) ([]byte, fault) {
	if isLiteral(host) {
		return appendSanitizedLiteral(dst, host)
	}
	if escape.IsASCII(host) || !hasDomains(scheme) {
		return appendRepair(dst, host, sets.RFC3986Host), fault{}
	}
	name, _ := percent.Decode(percent.Encoded(host), percent.Lenient) // cannot fail
	dst, ok := appendDomain(dst, name)
	if !ok {
		return dst, fault{PartHost, 0, ErrDomain}
	}
	return dst, fault{}
}

// appendSanitizedLiteral appends a host that starts with '['. Only its zone can
// be repaired, which people write as their system does: "[fe80::1%eth0]".
func appendSanitizedLiteral(dst []byte, literal string) ([]byte, fault) {
	f := checkLiteral(literal, allowZone)
	if !f.found() {
		return append(dst, literal...), f
	}
	mark, end := indexOrEnd(literal, '%'), indexOrEnd(literal, ']')
	if mark > end || end != len(literal)-1 {
		return dst, f
	}
	zone, marked := strings.CutPrefix(literal[mark:end], zoneMark)
	if !marked {
		zone = zone[1:]
	}
	start := len(dst)
	dst = append(append(dst, literal[:mark]...), zoneMark...)
	dst = append(appendRepair(dst, zone, percent.Component), ']')
	if checkLiteral(string(dst[start:]), allowZone).found() {
		return dst[:start], f
	}
	return dst, fault{}
}

func appendRepair(dst []byte, s string, set *percent.Set) []byte {
	return percent.AppendRepair(dst, percent.Encoded(s), set)
}
