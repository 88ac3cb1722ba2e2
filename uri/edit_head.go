package uri

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/secret"
)

// appendHead appends the edited scheme and authority. It finds any fault before it writes.
func (p *plan) appendHead(dst []byte, l Layout) (_ []byte, hasAuthority bool, _ fault) {
	// Most often a plain host takes the place of another, or of none.
	const schemeAndHost = 1<<schemeSlot | 1<<hostSlot
	if p.plainHost && p.replaced&headSlots == schemeAndHost && l.hasPlainHead() {
		if scheme, host := p.slots[schemeSlot].data, p.slots[hostSlot].data; scheme != "" && host != "" {
			return append(append(appendScheme(dst, scheme), "//"...), host...), true, fault{}
		}
	}

	authority, hostStart, portStart := l.head()
	scheme := l.text[:max(authority-1, 0)]
	if e := p.slots[schemeSlot]; e != nil {
		scheme = e.data
	}

	host, hasHost := l.text[hostStart:portStart], hostStart > authority
	if e := p.slots[hostSlot]; e != nil {
		if host, hasHost = e.data, !e.drops(); e.kind == setHostPort {
			host, _ = cutPort(host)
		}
		if !p.plainHost && kernel.Span(host, unreservedChars) < len(host) {
			var ok bool
			if host, ok = encodeHost(host, scheme); !ok {
				return dst, false, fault{PartHost, 0, ErrDomain}
			}
		}
	}

	port, hasPort := l.text[min(portStart+1, l.path):l.path], portStart < l.path
	if e := p.slots[portSlot]; e != nil && e.kind == setHostPort {
		_, port = cutPort(e.data)
		port, hasPort = strings.CutPrefix(port, ":")
	} else if e != nil {
		port, hasPort = e.data, !e.drops()
	}

	login := l.text[min(authority+len("//"), hostStart):hostStart]
	hasLogin := login != ""
	if user, password := p.slots[userSlot], p.slots[passwordSlot]; user != nil || password != nil {
		hasLogin = user == nil || password == nil || !user.drops() || !password.drops()
	}

	if !hasHost && (hasLogin || hasPort) || host == "" && p.replaced&schemeAndHost != 0 && hasDomains(scheme) {
		return dst, false, fault{PartHost, 0, ErrNoHost}
	}
	if scheme != "" {
		dst = appendScheme(dst, scheme)
	}
	if !hasHost {
		return dst, false, fault{}
	}
	if dst = append(dst, "//"...); hasLogin {
		dst = p.appendLogin(dst, strings.TrimSuffix(login, "@"))
	}
	if dst = append(dst, host...); hasPort {
		dst = append(append(dst, ':'), port...)
	}
	return dst, true, fault{}
}

func appendScheme(dst []byte, scheme string) []byte {
	if scheme == "https" {
		return append(dst, "https:"...) // a constant needs no call to copy
	}
	return append(append(dst, scheme...), ':')
}

func (p *plan) appendLogin(dst []byte, old string) []byte {
	colon := indexOrEnd(old, ':')
	if e := p.slots[userSlot]; e != nil {
		dst = appendData(dst, e.data)
	} else {
		dst = append(dst, old[:colon]...)
	}
	if e := p.slots[passwordSlot]; e == nil {
		dst = append(dst, old[colon:]...)
	} else if !e.drops() {
		dst = appendData(append(dst, ':'), e.data)
	}
	return append(dst, '@')
}

// cutPort cuts before the colon of a port. Several colons outside brackets are a bare IPv6 address.
func cutPort(hostPort string) (host, colonAndPort string) {
	colon := strings.LastIndexByte(hostPort, ':')
	if colon < 0 || strings.Contains(hostPort[:colon], ":") && hostPort[colon-1] != ']' {
		return hostPort, ""
	}
	return hostPort[:colon], hostPort[colon:]
}

func isRawLiteral(host string) bool { return isLiteral(host) || strings.IndexByte(host, ':') >= 0 }

func checkRawHost(host string) fault {
	if !isRawLiteral(host) {
		return fault{}
	}
	f := checkLiteral(encodeLiteral(host), allowZone)
	if !isLiteral(host) {
		f.Offset -= len("[")
	}
	f.Offset = min(f.Offset, len(host))
	return f
}

// encodeHost returns a host that has passed checkRawHost as it stands in a URI.
func encodeHost(host, scheme string) (_ string, ok bool) {
	switch {
	case isRawLiteral(host):
		return encodeLiteral(host), true
	case escape.IsASCII(host) || !hasDomains(scheme):
		return string(appendData(nil, host)), true
	}
	return toDomain(strings.Clone(host))
}

func encodeLiteral(host string) string {
	var scratch [64]byte
	literal := scratch[:0]
	if isLiteral(host) {
		literal = append(literal, host...)
	} else {
		literal = append(append(append(literal, '['), host...), ']')
	}
	if address, zone, ok := strings.Cut(string(literal), "%"); ok && strings.HasSuffix(zone, "]") {
		literal = append(literal[:len(address)], zoneMark...)
		literal = append(appendData(literal, strings.TrimSuffix(zone, "]")), ']')
	}
	return string(literal)
}

// findLogin prepares an edit of the password where RFC 3986 does not see the login
// as its author meant it. It cuts out a secret that reaches past the authority, of
// which a part would stay. And it leaves alone what only looks like a userinfo, as
// the host and the settings of "sqlserver://db;user=ann@corp" do.
func (p *plan) findLogin(l Layout, valid bool) (Layout, fault) {
	userinfo, _ := l.Text(PartUserinfo)
	hasSemicolon := strings.Contains(userinfo, ";")
	if !hasSemicolon && !strings.Contains(l.text[l.path:], "@") {
		return l, fault{}
	}
	text := strings.Clone(l.text) // the finder would move l's own to the heap
	login, found := secret.FindLogin(text)
	switch user := p.slots[userSlot]; {
	case !found && hasSemicolon:
		if user == nil || !user.drops() || !p.slots[passwordSlot].drops() {
			return l, fault{PartUserinfo, strings.IndexByte(text, ';'), ErrCharacter}
		}
		if host := p.slots[hostSlot]; host == nil || !host.drops() {
			p.slots[userSlot], p.slots[passwordSlot] = nil, nil
		}
		return l, fault{}
	case !found || login.End < l.path:
		return l, fault{}
	case user != nil:
		text = secret.DropLogin(text)
	default:
		text = text[:login.Colon] + text[login.End:]
	}
	if valid {
		return scan(text, allowZone)
	}
	return Split(text), fault{}
}
