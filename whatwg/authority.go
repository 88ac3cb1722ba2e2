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

// authority reads the slashes before an authority, and the authority.
func (p *parser) authority() *Error {
	slashes := len("//")
	if p.kind == network {
		for slashes = 0; p.isSlash(slashes); {
			slashes++
		}
	}
	p.take(slashes)
	p.out.write("//")

	end := kernel.Span(p.rest, authorityBytes)
	for !p.endsPath(end) && !p.isSlash(end) { // a generic URL's backslash
		end += 1 + kernel.Span(p.rest[end+1:], authorityBytes)
	}
	if p.kind == file {
		return p.fileHost(end)
	}
	hasCredentials := strings.Contains(p.rest[:end], "@")
	if hasCredentials {
		at := strings.LastIndexByte(p.rest[:end], '@')
		p.credentials(p.take(at + 1)[:at])
		end -= at + 1
	}
	n := hostLen(p.rest[:end])
	if n == 0 && (p.kind == network || hasCredentials || end > 0) {
		return p.fail("host-missing", 0)
	}
	if err := p.host(n); err != nil || n == end {
		return err
	}
	p.take(len(":"))
	return p.port(end - n - len(":"))
}

func (p *parser) credentials(s string) {
	name, password, _ := strings.Cut(s, ":")
	p.out.escape(name, userinfo)
	if password != "" {
		p.out.write(":")
		p.out.escape(password, userinfo)
	}
	if name != "" || password != "" {
		p.out.write("@")
	}
}

// hostLen returns the index of the first colon outside brackets, or len(s).
func hostLen(s string) int {
	i := kernel.Span(s, domainBytes)
	for inside := false; i < len(s) && (inside || s[i] != ':'); i++ {
		inside = s[i] == '[' || inside && s[i] != ']'
	}
	return i
}

func (p *parser) markEmptyHost() { p.url.host, p.url.port = p.out.len(), p.out.len() }

func (p *parser) fileHost(n int) *Error {
	// In "file://C:/a" the drive is the start of the path.
	if n == 0 || dots.IsDrive(p.rest[:n]) {
		p.markEmptyHost()
		return nil
	}
	return p.host(n)
}

// host reads a host of n bytes.
func (p *parser) host(n int) (err *Error) {
	p.url.host = p.out.len()
	switch s := p.rest[:n]; {
	case strings.HasPrefix(s, "["):
		err = p.ipv6(s)
	case p.kind == generic:
		err = p.opaqueHost(s)
	default:
		err = p.domain(s)
	}
	p.take(n)
	p.url.port = p.out.len()
	return err
}

func (p *parser) ipv6(s string) *Error {
	if !strings.HasSuffix(s, "]") {
		return p.fail("IPv6-unclosed", len(s))
	}
	addr, err := host.ParseIPv6(s[1 : len(s)-1])
	if e, ok := errors.AsType[*host.Error](err); ok {
		return p.fail(e.Name, len("[")+e.Offset)
	}
	var text [48]byte
	p.out.writeBytes(append(addr.Append(append(text[:0], '[')), ']'))
	return nil
}

func (p *parser) opaqueHost(s string) *Error {
	if i := kernel.Span(s, opaqueHostBytes); i < len(s) {
		return p.fail("host-invalid-code-point", i)
	}
	p.out.escape(s, opaque)
	return nil
}

// domain writes a special URL's host, which may turn out to be an IPv4 address.
func (p *parser) domain(s string) *Error {
	domain := s
	if kernel.Span(s, domainBytes) < len(s) {
		decoded, _ := percent.Decode(percent.Encoded(s), percent.Lenient) // cannot fail
		var err error
		if domain, err = host.ToASCII(decoded); err != nil {
			return p.failInHost(err, decoded == s)
		}
	}
	switch {
	case host.EndsInNumber(domain):
		addr, err := host.ParseIPv4(domain)
		if err != nil {
			return p.failInHost(err, strings.EqualFold(domain, s))
		}
		var text [16]byte
		p.out.writeBytes(addr.AppendTo(text[:0]))
	case p.kind != file || domain != "localhost":
		p.out.write(domain)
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

// port reads a port of n bytes.
func (p *parser) port(n int) *Error {
	for i := range n {
		if !escape.IsDigit(p.rest[i]) {
			return p.fail("port-invalid", i)
		}
	}
	port := p.rest[:n]
	for len(port) > 1 && port[0] == '0' {
		port = port[1:]
	}
	if port != "" && port != host.DefaultPort(p.scheme) {
		if isOutOfRange(port) {
			return p.fail("port-out-of-range", 0)
		}
		p.out.write(":")
		p.out.write(port)
	}
	p.take(n)
	return nil
}
