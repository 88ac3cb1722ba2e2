package uri

import (
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/address"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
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
	if l, f := scan(s, allowZone); !f.found() {
		return URI{l}, nil
	}
	return Split(s).sanitize()
}

// AppendSanitize appends the text of what [Sanitize] returns to dst. On an error
// it appends nothing.
func AppendSanitize(dst []byte, s string) ([]byte, error) {
	if _, f := scan(s, allowZone); !f.found() {
		return append(dst, s...), nil
	}
	out, _, _, f := Split(s).appendSanitized(dst)
	if f.found() {
		return dst, f.asError()
	}
	return out, nil
}

func (l Layout) sanitize() (URI, error) {
	if len(l.text) > scratchLen {
		text, path, query, f := l.appendSanitized(make([]byte, 0, len(l.text)+2*kernel.Count(l.text, queryChars)+len("./")))
		if f.found() {
			return URI{}, f.asError()
		}
		return URI{Layout{kernel.String(text), path, query}}, nil // a long text is not copied again
	}
	var scratch [3*scratchLen + len("./")]byte
	text, path, query, f := l.appendSanitized(scratch[:0])
	if f.found() {
		return URI{}, f.asError()
	}
	return written(text, path, query), nil
}

// appendSanitized also returns the offsets that a Layout of the result has.
func (l Layout) appendSanitized(dst []byte) (_ []byte, path, query int, f fault) {
	start := len(dst)
	if dst, f = l.appendSanitizedHead(dst); f.found() {
		return dst, 0, 0, f
	}
	path = len(dst)
	dst = closePath(appendRepair(dst, l.pathText(), sets.RFC3986Path), start, path, l.hasAuthority())
	query, fragment := len(dst), l.fragment()
	dst = appendRepair(dst, l.text[l.query:fragment], sets.RFC3986Query)
	if fragment < len(l.text) {
		dst = appendRepair(append(dst, '#'), l.text[fragment+1:], sets.RFC3986Fragment)
	}
	return dst, path - start, query - start, fault{}
}

// appendSanitizedHead finds any fault before it writes.
func (l Layout) appendSanitizedHead(dst []byte) ([]byte, fault) {
	if l.path == 0 && address.IsSCP(l.text) {
		return dst, fault{PartScheme, 0, ErrSCP}
	}
	if l.hasPlainHead() {
		return append(dst, l.text[:l.path]...), fault{}
	}
	authority, host, port := l.head()
	if host == authority {
		return append(dst, l.text[:authority]...), fault{}
	}
	// A bad port comes first: it often shows that the host is really a user name.
	if f := l.checkPort(port); f.found() {
		return dst, f
	}
	name, f := sanitizeHost(l.text[host:port], l.scheme())
	if f.Offset += host; f.found() {
		return dst, f
	}
	userinfo := authority + len("//")
	if dst = append(dst, l.text[:userinfo]...); host > userinfo {
		dst = append(appendRepair(dst, l.text[userinfo:host-1], sets.RFC3986Userinfo), '@')
	}
	return append(append(dst, name...), l.text[port:l.path]...), fault{}
}

func sanitizeHost(host, scheme string) (string, fault) {
	if isLiteral(host) {
		return sanitizeLiteral(host)
	}
	if escape.IsASCII(host) || !hasDomains(scheme) {
		return string(percent.Repair(percent.Encoded(host), sets.RFC3986Host)), fault{}
	}
	if domain, ok := toDomain(decode(percent.Encoded(host), percent.Lenient)); ok {
		return domain, fault{}
	}
	return "", fault{PartHost, 0, ErrDomain}
}

// sanitizeLiteral takes a host that starts with '['. Only its zone can be
// repaired, which people write as their system does: "[fe80::1%eth0]".
func sanitizeLiteral(literal string) (string, fault) {
	f := checkLiteral(literal, allowZone)
	mark, end := indexOrEnd(literal, '%'), indexOrEnd(literal, ']')
	if !f.found() || mark > end || end != len(literal)-1 {
		return literal, f
	}
	zone, marked := strings.CutPrefix(literal[mark:end], zoneMark)
	if !marked {
		zone = zone[1:]
	}
	repaired := literal[:mark] + zoneMark + string(appendRepair(nil, zone, percent.Component)) + "]"
	if checkLiteral(repaired, allowZone).found() {
		return literal, f
	}
	return repaired, fault{}
}

func appendRepair(dst []byte, s string, set *percent.Set) []byte {
	return percent.AppendRepair(dst, percent.Encoded(s), set)
}
