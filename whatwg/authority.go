package whatwg

import (
	"errors"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/host"
	"github.com/percent/percent/internal/kernel"
)

// readAuthority reads the slashes before an authority, and the authority.
func (p *parser) readAuthority() *Error {
	switch {
	case strings.HasPrefix(p.rest(), "//") && !p.isSlash(len("//")):
		p.keep(len("//"))
	case p.kind == network:
		p.replace(len(p.rest())-len(strings.TrimLeft(p.rest(), `/\`)), "//")
	default:
		p.replace(len("//"), "//")
	}

	end := p.authorityLen()
	if p.kind == file {
		return p.readFileHost(end)
	}
	at := strings.LastIndexByte(p.rest()[:end], '@')
	hasLogin := at >= 0
	if hasLogin {
		p.readLogin(at)
		end -= at + len("@")
	}
	n := hostLen(p.rest()[:end])
	if n == 0 && (p.kind == network || hasLogin || end > 0) {
		return p.fail("host-missing", 0)
	}
	if err := p.readHost(n); err != nil || n == end {
		return err
	}
	return p.readPort(len(":"), end-n-len(":"))
}

// endsAuthority reports whether the authority is over at the byte that is i after the next.
func (p *parser) endsAuthority(i int) bool { return p.isSlash(i) || p.endsPath(i) }

// authorityLen returns the length of the authority that comes next.
func (p *parser) authorityLen() int {
	n := kernel.Span(p.rest(), authorityBytes)
	for !p.endsAuthority(n) { // a generic URL's backslash
		n += 1 + kernel.Span(p.rest()[n+1:], authorityBytes)
	}
	return n
}

// readLogin reads a user name and a password of n bytes, and the '@' after them.
func (p *parser) readLogin(n int) {
	name, password, _ := strings.Cut(p.rest()[:n], ":")
	p.escape(len(name), userinfo)
	if password != "" {
		p.keep(len(":"))
		p.escape(len(password), userinfo)
	} else if len(name) < n {
		p.drop(len(":"))
	}
	if name != "" || password != "" {
		p.keep(len("@"))
	} else {
		p.drop(len("@"))
	}
}

// hostLen returns the index of the first colon outside brackets, or len(s).
func hostLen(s string) int {
	i := kernel.Span(s, anyCaseDomainBytes)
	for inside := false; i < len(s) && (inside || s[i] != ':'); i++ {
		inside = s[i] == '[' || inside && s[i] != ']'
	}
	return i
}

func digitsLen(s string) (n int) {
	for n < len(s) && escape.IsDigit(s[n]) {
		n++
	}
	return n
}

func (p *parser) markEmptyHost() { p.url.host, p.url.port = p.len(), p.len() }

func (p *parser) readFileHost(n int) *Error {
	// In "file://C:/a" the drive is the start of the path.
	if n == 0 || dots.IsDrive(p.rest()[:n]) {
		p.markEmptyHost()
		return nil
	}
	return p.readHost(n)
}

// readHost reads a host of n bytes.
func (p *parser) readHost(n int) (err *Error) {
	p.url.host = p.len()
	switch s := p.rest()[:n]; {
	case strings.HasPrefix(s, "["):
		err = p.readIPv6(s)
	case p.kind == generic:
		err = p.readOpaqueHost(s)
	default:
		err = p.readDomain(s)
	}
	p.url.port = p.len()
	return err
}

func (p *parser) readIPv6(s string) *Error {
	if !strings.HasSuffix(s, "]") {
		return p.fail("IPv6-unclosed", len(s))
	}
	addr, err := host.ParseIPv6(s[1 : len(s)-1])
	if e, ok := errors.AsType[*host.Error](err); ok {
		return p.fail(e.Name, len("[")+e.Offset)
	}
	var text [48]byte
	p.replaceWithBytes(len(s), append(addr.Append(append(text[:0], '[')), ']'))
	return nil
}

func (p *parser) readOpaqueHost(s string) *Error {
	if i := kernel.Span(s, opaqueHostBytes); i < len(s) {
		return p.fail("host-invalid-code-point", i)
	}
	p.escape(len(s), opaque)
	return nil
}

// readDomain reads a special URL's host, which may turn out to be an IPv4 address.
func (p *parser) readDomain(s string) *Error {
	if p.kind == network && kernel.Span(s, domainBytes) == len(s) && !host.EndsInNumber(s) {
		p.keep(len(s))
		return nil
	}
	decoded, _ := percent.Decode(percent.Encoded(s), percent.Lenient) // cannot fail
	domain, err := host.ToASCII(decoded)
	switch {
	case err != nil:
		return p.failInHost(err, decoded == s)
	case host.EndsInNumber(domain):
		addr, err := host.ParseIPv4(domain)
		if err != nil {
			return p.failInHost(err, strings.EqualFold(domain, s))
		}
		var text [16]byte
		p.replaceWithBytes(len(s), addr.AppendTo(text[:0]))
	case p.kind == file && domain == "localhost":
		p.drop(len(s))
	default:
		p.replace(len(s), domain)
	}
	return nil
}

// failInHost converts an error of package host. Its offset is of use only if
// that package saw the host as it was written.
func (p *parser) failInHost(err error, asWritten bool) *Error {
	e, _ := errors.AsType[*host.Error](err)
	if asWritten {
		return p.fail(e.Name, e.Offset)
	}
	return p.fail(e.Name, 0)
}

// readPort reads a colon of the given length, which a setter's value lacks, and a port of n bytes.
func (p *parser) readPort(colon, n int) *Error {
	port := p.rest()[colon : colon+n]
	if i := digitsLen(port); i < n {
		return p.fail("port-invalid", colon+i)
	}
	for len(port) > 1 && port[0] == '0' {
		port = port[1:]
	}
	switch {
	case port == "" || port == host.DefaultPort(p.scheme):
		p.drop(colon + n)
	case isOutOfRange(port):
		return p.fail("port-out-of-range", colon)
	default:
		p.replace(colon, ":")
		p.replace(n, port)
	}
	return nil
}
