package secret

import (
	"net/netip"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/kernel"
)

// This file decides which '@' ends a login. RFC 3986 takes the last one before
// the first '/', '?' or '#', but people paste passwords with all four in them. So
// each '@' is judged by how much the text after it looks like a host.

// A grade says how surely a text is a host.
type grade uint8

const (
	noHost       grade = iota
	oneWord            // db
	dottedHost         // db.example, localhost or an IP address
	hostWithPort       // db:5432 or tcp(db)
)

// A host is the reading of the text at some offset as a host, or a list of them.
type host struct {
	grade   grade
	dotted  bool
	badPort bool
	end     int
}

func hostAt(text string, start int) host {
	s := text[start:min(start+reach, len(text))]
	n := 0
	for n < len(s) && (schemeBytes.Has(s[n]) && s[n] != '+' || s[n] >= utf8.RuneSelf || isOneOf(s[n], "_%$")) {
		n++
	}
	if c := byteAt(s, n); c == '[' && n == 0 || c == '{' && (n == 0 || s[:n] == "$") { // an address or a placeholder
		n = strings.IndexAny(s[:kernel.Span(s, wordBytes)], "]}") + 1
	}
	name := strings.TrimSuffix(s[:n], ".")
	h := host{grade: gradeName(name), end: start + n}
	h.dotted = h.grade == dottedHost
	switch c := byteAt(s, n); {
	case c == '(' && isAnyWord(name, "tcp", "tcp4", "tcp6", "unix", "cloudsql"):
		h.grade = hostWithPort
	case c == '/' && n == 0: // a database on this machine
		h.grade = oneWord
	case c == ':':
		digits := len(s[n+1:]) - len(strings.TrimLeft(s[n+1:], "0123456789"))
		h.end += len(":") + digits
		if h.badPort = digits == 0 || digits > len("65535") || !endsHost(text, h.end); !h.badPort && h.grade != noHost {
			h.grade = hostWithPort
		} else if !h.dotted {
			h.grade = noHost
		}
	case !endsHost(text, h.end) || n == reach:
		h.grade = noHost
	}
	return h
}

// isAddress tells a server from the domain of an email address, by what follows it.
func (h host) isAddress(text string) bool {
	after := byteAt(text, h.end)
	return h.grade == hostWithPort || h.dotted && (after == '/' || after == ',' && hostAt(text, h.end+1).grade == hostWithPort)
}

func endsHost(text string, i int) bool {
	c := byteAt(text, i)
	return isOneOf(c, "/?#,;&+ \t\r\n\"'`<>)]}|\\") || isOneOf(c, ".:") && !wordBytes.Has(byteAt(text, i+1))
}

func gradeName(name string) grade {
	if name == "" {
		return noHost
	}
	dot := strings.LastIndexByte(name, '.')
	last := name[dot+1:]
	switch {
	case name == "localhost", name[0] == '[' && strings.Contains(name, ":"):
		return dottedHost
	case dot > 0 && len(last) > 1 && all(last, isLower) && !isAnyWord(last, "png", "jpg", "jpeg", "gif", "svg", "webp"):
		return dottedHost
	case isDigitAt(name, 0), name[0] == 'v' && isDigitAt(name, 1): // a version, as in "pkg@1.2"
		if _, err := netip.ParseAddr(name); err == nil {
			return dottedHost
		}
		return noHost
	}
	return oneWord
}

// hasPaths reports whether a scheme's paths often hold an '@'. A database's do not.
func hasPaths(scheme string) bool {
	scheme = scheme[strings.LastIndexAny(scheme, "+.-")+1:]
	return isAnyWord(scheme, "http", "https", "ws", "wss", "ftp", "ftps", "sftp", "ssh", "git", "docker", "oci", "file")
}

// loginFrom returns the login of the authority that starts at offset start.
func (s *scanner) loginFrom(start int, scheme string) (Login, bool) {
	r := reading{Login: Login{start, -1, -1}, host: hostAt(s.text, start), hasPaths: hasPaths(scheme)}
	r.hasSettings = scheme == "" || scheme == "sqlserver" || strings.HasSuffix(s.text[:start], "jdbc:"+scheme+"://")
	if r.host.badPort {
		r.host.grade = noHost
	}
	return s.bestReading(r)
}

// bestReading improves on r with each later '@'.
func (s *scanner) bestReading(r reading) (Login, bool) {
	spaces, start := 0, r.Start
	for i := start; i < len(s.text) && (r.host.grade == noHost || i < r.host.end+reach); i++ {
		c := s.text[i]
		switch {
		case c == '@':
			if next := hostAt(s.text, i+1); r.yieldsTo(next, s.text, i) {
				if next.badPort && r.Colon < 0 { // the user is an email address, and the password is still to come
					next.grade = noHost
				}
				r.End, r.host, r.passed = i, next, passed{}
			}
			continue
		case !wordBytes.Has(c):
			if spaces++; !s.crossesSpace(&r, i, spaces) {
				return r.result()
			}
		case c == ':' && strings.HasPrefix(s.text[i:], "://") && (r.host.grade != noHost || r.Colon < 0 || r.host.dotted):
			return r.result()
		case c == ':' && r.Colon < 0 && (s.text[start] != '[' || i >= r.host.end):
			r.Colon = i
		case r.Colon < 0 && isOneOf(c, "/?#"): // with no password, the RFC is right
			return r.result()
		case !s.whole && r.host.dotted && r.host.grade != noHost && isOneOf(c, `,|"'<>`): // another cell or tag starts
			return r.result()
		}
		r.pass(c)
	}
	return r.result()
}

// crossesSpace reports whether a password may go on after the nth space, at offset i.
func (s *scanner) crossesSpace(r *reading, i, n int) bool {
	const mostSpaces = 4
	switch {
	case r.Colon < 0, !lineBytes.Has(s.text[i]) && s.depth == 0:
		return false
	case s.whole:
		return !r.host.dotted || r.host.grade == noHost
	}
	// "host: refused" and "host:$PORT is down" have no password.
	return r.End < 0 && r.host.grade == noHost && !r.host.dotted && n <= mostSpaces && i-r.Colon < reach/2 &&
		!isOneOf(s.text[r.Colon+1], " ${<")
}

// A reading is the best split of an authority so far. End is -1 while it has no login.
type reading struct {
	Login
	host        host
	hasPaths    bool
	hasSettings bool // they may follow the host, as in "db:1433;user=ann@corp"
	passed
}

// passed says what lies between a reading's host and the byte in hand.
type passed struct {
	path, query bool // they have started; query stands for a fragment too
	name, value bool // a parameter's name has started; some parameter's value has
}

func (p *passed) pass(c byte) {
	switch c {
	case '/':
		p.path = p.path || !p.query
	case '?', '#':
		p.query, p.name = true, true
	case ';', '&', '+', ' ':
		p.name = true
	case '=':
		p.value = p.name
	}
}

// yieldsTo reports whether the '@' at offset at, with next after it, ends the login instead.
func (r *reading) yieldsTo(next host, text string, at int) bool {
	hasLogin := r.End >= 0
	inSetting := r.value && r.host.grade != noHost && (r.host.dotted || r.hasSettings)
	switch {
	case !r.path && !r.query && !inSetting: // as RFC 3986 has it
		return true
	case r.value && (r.host.grade != noHost || r.host.dotted && r.path && r.End < 0): // as in "?user=ann@example.com"
		return next.isAddress(text) && (!r.path || !r.hasPaths) && !r.host.dotted && r.Colon >= 0
	case r.host.grade == noHost:
		return !hasLogin || next.grade != noHost
	case next.grade == noHost:
		return !r.path && !r.host.dotted && byteAt(text, next.end) == '@'
	case !hasLogin && r.host.dotted:
		return next.grade == hostWithPort && !r.hasPaths
	case !r.path, !r.hasPaths:
		return true
	case !hasLogin:
		between := text[r.host.end:at]
		return next.grade == hostWithPort || !strings.HasSuffix(between, "/") &&
			(!isPathLike(between) || next.dotted && strings.Count(between, "/") == 1)
	}
	return next.grade > r.host.grade
}

// isPathLike tells "/users/ann" from the rest of a password that starts with digits.
func isPathLike(s string) bool {
	last := s[strings.LastIndexByte(s, '/')+1:]
	return kernel.Span(s, tokenBytes) == len(s) && (last == strings.ToLower(last) || !strings.ContainsAny(last, "0123456789"))
}

func (r *reading) result() (Login, bool) {
	if r.End < 0 {
		return Login{}, false
	}
	if r.Colon < 0 || r.Colon > r.End {
		r.Colon = r.End
	}
	return r.Login, true
}
