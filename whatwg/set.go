package whatwg

import (
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/host"
)

// WithProtocol returns u with another scheme, given with or without its colon.
// A special scheme (http, https, ws, wss, ftp or file) can only give way to another.
func (u URL) WithProtocol(value string) (URL, error) {
	var p parser
	p.edit(&u, 0, value)
	n := schemeLen(p.input)
	if n == 0 || n < len(p.input) && p.input[n] != ':' {
		return u, p.fail("scheme-invalid", n).at(value, 0)
	}
	p.scheme = strings.ToLower(p.input[:n])
	switch next := kindOf(p.scheme); {
	case u.href == "":
		return u, &Error{Name: "URL-missing"}
	case (p.kind == generic) != (next == generic),
		next == file && (u.credentials() != "" || u.Port() != ""),
		p.kind == file && next != file && u.Hostname() == "":
		return u, &Error{Name: "scheme-incompatible"}
	}
	p.replace(n, p.scheme)
	p.url.colon = n
	if u.hasAuthority() && u.port < u.path && u.href[u.port+len(":"):u.path] == host.DefaultPort(p.scheme) {
		u.dropPort()
	}
	p.resume(&u, u.colon, fromHost)
	return u, p.leftOver(value, n+len(":"))
}

// WithUsername returns u with another user name; "" removes it.
func (u URL) WithUsername(value string) (URL, error) { return u.withLogin(value, u.Password()) }

// WithPassword returns u with another password; "" removes it. As in all the
// setters, a '%' stays as it is, so escape a password that may hold one with
// [percent.Component] first.
func (u URL) WithPassword(value string) (URL, error) { return u.withLogin(u.Username(), value) }

func (u URL) withLogin(name, password string) (URL, error) {
	if !u.takesLoginAndPort() {
		return u, u.refusal("credentials-not-allowed")
	}
	// Tabs and newlines are escaped here, where the other setters remove them.
	var p parser
	p.url.colon = u.colon
	p.added = len(u.href) + len(name) + len(":@") + len(password)
	p.insert(u.href[:u.colon+len("://")])
	p.buf = percent.AppendEncode(p.buf, name, userinfo.set)
	if password != "" {
		p.buf = percent.AppendEncode(append(p.buf, ':'), password, userinfo.set)
	}
	if name != "" || password != "" {
		p.insert("@")
	}
	p.resume(&u, u.host, fromHost)
	return u, nil
}

// WithHost returns u with another host and, if value has one, another port.
func (u URL) WithHost(value string) (URL, error) { return u.withHost(value, true) }

// WithHostname returns u with another host and the same port.
func (u URL) WithHostname(value string) (URL, error) { return u.withHost(value, false) }

func (u URL) withHost(value string, mayHavePort bool) (URL, error) {
	if u.hasOpaquePath() {
		return u, u.refusal("opaque-path")
	}
	var p parser
	p.edit(&u, u.host, value)
	if !u.hasAuthority() {
		p.insert("//")
	}
	end := p.authorityLen()
	n := end
	if p.kind != file {
		n = hostLen(p.input[:end])
	}
	switch {
	case n == 0 && (p.kind == network || end > 0 || u.credentials() != "" || u.Port() != ""):
		return u, &Error{Name: "host-missing"}
	case n < end && !mayHavePort:
		return u, p.fail("port-in-hostname", n).at(value, 0)
	case n == 0:
		p.markEmptyHost()
	default:
		if err := p.readHost(n); err != nil {
			return u, err.at(value, 0)
		}
	}

	var err error
	if n+len(":") < end {
		failure := p.readLeadingPort()
		if failure == nil {
			p.resume(&u, u.path, fromPath)
			return u, p.leftOver(value, p.read)
		}
		err = failure.at(value, 0) // the host changes all the same
	} else {
		err = p.leftOver(value, end)
	}
	if u.hasAuthority() {
		p.insert(u.href[u.port:u.path])
	}
	p.resume(&u, u.path, fromPath)
	return u, err
}

// WithPort returns u with another port. Both "" and the scheme's default remove it.
func (u URL) WithPort(value string) (URL, error) {
	switch {
	case !u.takesLoginAndPort():
		return u, u.refusal("port-not-allowed")
	case value == "":
		u.dropPort()
		return u, nil
	}
	var p parser
	p.edit(&u, u.port, value)
	if err := p.readLeadingPort(); err != nil {
		return u, err.at(value, 0)
	}
	p.resume(&u, u.path, fromPath)
	return u, p.leftOver(value, p.read)
}

func (u *URL) dropPort() {
	if u.port < u.path {
		var p parser
		p.edit(u, u.port, "")
		p.resume(u, u.path, fromPath)
	}
}

// WithPathname returns u with another path. A '?' or a '#' in value is escaped.
func (u URL) WithPathname(value string) (URL, error) {
	if u.hasOpaquePath() {
		return u, u.refusal("opaque-path")
	}
	start := u.path
	if !u.hasAuthority() {
		start = u.host // before any "/." that guards the old path
	}
	var p parser
	p.edit(&u, start, value)
	if p.input == "" && !u.hasAuthority() {
		p.input = "/"
	}
	p.url.path = start
	p.readPath(len(p.input))
	p.resume(&u, u.query, fromQuery)
	return u, nil
}

// WithSearch returns u with another query, given with or without its '?'; "" removes it.
func (u URL) WithSearch(value string) (URL, error) {
	if u.href == "" {
		return u, &Error{Name: "URL-missing"}
	}
	var p parser
	p.edit(&u, u.query, strings.TrimPrefix(value, "?"))
	if value != "" {
		p.insert("?")
		p.readQuery(len(p.input))
	}
	p.resume(&u, u.fragment, fromFragment)
	return u, nil
}

// WithHash returns u with another fragment, given with or without its '#'; "" removes it.
func (u URL) WithHash(value string) (URL, error) {
	switch {
	case u.href == "":
		return u, &Error{Name: "URL-missing"}
	case value == "":
		u.href = u.href[:u.fragment]
		return u, nil
	}
	var p parser
	p.edit(&u, u.fragment, strings.TrimPrefix(value, "#"))
	p.insert("#")
	p.escape(len(p.input), fragment)
	u.href = p.output(0)
	return u, nil
}

func (u *URL) takesLoginAndPort() bool { return u.host < u.port && u.scheme() != "file" }

// refusal returns the named error, or that for the zero URL.
func (u *URL) refusal(name string) error {
	if u.href == "" {
		name = "URL-missing"
	}
	return &Error{Name: name}
}

// edit makes p write u up to start, and gives it value to read.
func (p *parser) edit(u *URL, start int, value string) {
	p.url.copyOffsets(u)
	p.scheme, p.kind = u.scheme(), kindOf(u.scheme())
	p.start(value, len(u.href)+len("//"))
	p.insert(u.href[:start])
}

// A tail is the first of the parts that follow the one that was set.
type tail uint8

const (
	fromHost tail = iota
	fromPath
	fromQuery
	fromFragment
)

// resume writes u from start on, where the given tail lies, and makes u the new URL.
func (p *parser) resume(u *URL, start int, parts tail) {
	shift := p.len() - start
	switch parts {
	case fromHost:
		p.url.host, p.url.port = u.host+shift, u.port+shift
		fallthrough
	case fromPath:
		p.url.path = u.path + shift
		fallthrough
	case fromQuery:
		p.url.query = u.query + shift
		fallthrough
	case fromFragment:
		p.url.fragment = u.fragment + shift
	}
	p.insert(u.href[start:])
	u.copyOffsets(&p.url)
	u.href = p.output(0)
}

// readLeadingPort reads a port up to its last digit, after the colon of a host
// if there is one. A setter takes that much, whatever follows.
func (p *parser) readLeadingPort() *Error {
	colon := min(p.read, len(":"))
	n := digitsLen(p.rest()[colon:])
	if n == 0 {
		return p.fail("port-invalid", colon)
	}
	return p.readPort(colon, n)
}

// leftOver returns an error if the input goes on past end, where the standard stops reading.
func (p *parser) leftOver(value string, end int) error {
	if end >= len(p.input) {
		return nil
	}
	return (&Error{Name: "text-ignored", Offset: end}).at(value, 0)
}
