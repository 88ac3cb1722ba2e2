package whatwg

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/host"
	"github.com/percent/percent/internal/kernel"
)

// Parse parses an absolute URL as a browser does. It allocates nothing if s is
// already in the form that a browser gives it. The error is an [*Error].
//
// The standard's input is Unicode text. Bytes of s that are not UTF-8 are
// escaped as they are, not replaced; in a domain they are an error.
func Parse(s string) (u URL, err error) {
	if u.recognizeOrigin(s) && u.recognizeTarget(s[u.path:]) {
		u.href = s
		return u, nil
	}
	return parse(s, &URL{})
}

// Parse parses ref, which may be relative, as a link on a page at u.
func (u URL) Parse(ref string) (URL, error) {
	link := u
	if strings.HasPrefix(ref, "/") {
		if !strings.HasPrefix(ref, "//") && kindOf(u.scheme()) == network && link.recognizeTarget(ref) {
			link.href = u.href[:u.path] + ref
			return link, nil
		}
	} else if link.recognizeOrigin(ref) {
		return Parse(ref)
	}
	return parse(ref, &u)
}

// A kind is a class of schemes that parse alike. The standard calls all but
// the generic ones special.
type kind uint8

const (
	generic kind = iota
	network      // http, https, ws, wss and ftp
	file
)

func kindOf(scheme string) kind {
	switch {
	case host.DefaultPort(scheme) != "":
		return network
	case scheme == "file":
		return file
	}
	return generic
}

// A parser runs the standard's basic URL parser a part at a time, where the
// standard goes a code point at a time. Each method that reads a part takes it
// off the front of rest and writes its serialization.
type parser struct {
	rest   string
	out    output
	url    URL // its offsets into out
	scheme string
	kind   kind
}

func parse(input string, base *URL) (URL, error) {
	s, start := strip(input)
	// The slack is for the slashes that a browser adds.
	var p parser
	p.rest, p.out.input, p.out.room = s, s, len(s)+len("///")
	if p.url.recognizeOrigin(s) {
		p.kind = network
		p.out.write(p.take(p.url.path))
		p.absolutePath("")
		p.queryAndFragment("")
	} else if err := p.parse(base); err != nil {
		err.Offset = unstrip(input, start, err.Offset)
		return URL{}, err
	}
	p.url.href = p.out.view(0)
	return p.url, nil
}

// strip removes the controls and spaces around input, and the tabs and
// newlines in it. It also returns where the result starts.
func strip(input string) (s string, start int) {
	end := len(input)
	for start < end && input[start] <= ' ' {
		start++
	}
	for start < end && input[end-1] <= ' ' {
		end--
	}
	if s = input[start:end]; kernel.Span(s, unstripped) == len(s) {
		return s, start
	}
	kept := make([]byte, 0, len(s))
	for s != "" {
		n := kernel.Span(s, unstripped)
		kept, s = append(kept, s[:n]...), s[min(n+1, len(s)):]
	}
	return kernel.String(kept), start
}

// unstrip turns an offset in the result of strip into one in its input.
func unstrip(input string, start, offset int) int {
	i := start
	for ; i < len(input) && (offset > 0 || isTabOrNewline(input[i])); i++ {
		if !isTabOrNewline(input[i]) {
			offset--
		}
	}
	return i
}

// fail returns the named error for the byte at rest[i].
func (p *parser) fail(name string, i int) *Error {
	return &Error{Name: name, Offset: len(p.out.input) - len(p.rest) + i}
}

func (p *parser) parse(base *URL) *Error {
	hasScheme := p.cutScheme()
	if !hasScheme {
		if base.href == "" || base.hasOpaquePath() && !strings.HasPrefix(p.rest, "#") {
			return p.fail("missing-scheme-non-relative-URL", 0)
		}
		p.scheme = base.scheme()
	}
	p.kind = kindOf(p.scheme)
	// "https:a" is relative to an https base, but "git:a" never is.
	if hasScheme && (p.kind == generic || p.scheme != base.scheme()) {
		base = nil
	} else {
		p.out.room += len(base.href)
	}
	p.out.write(p.scheme)
	p.out.write(":")
	p.url.colon = len(p.scheme)

	switch {
	case p.isSlash(0) && p.isSlash(1), p.kind == network && base == nil:
		if err := p.authority(); err != nil {
			return err
		}
		p.absolutePath("")
	case base != nil:
		p.relative(base)
		return nil
	case p.kind == file:
		p.out.write("//")
		p.markEmptyHost()
		p.absolutePath("")
	case p.isSlash(0):
		p.markEmptyHost()
		p.absolutePath("")
	default:
		p.markEmptyHost()
		p.opaquePath()
	}
	p.queryAndFragment("")
	return nil
}

func (p *parser) cutScheme() bool {
	s := p.rest
	for i := range len(s) {
		switch c := s[i]; {
		case c == ':' && i > 0:
			p.scheme, p.rest = lowerScheme(s[:i]), s[i+1:]
			return true
		case escape.IsLetter(c), i > 0 && (escape.IsDigit(c) || c == '+' || c == '-' || c == '.'):
		default:
			return false
		}
	}
	return false
}

// lowerScheme is strings.ToLower, with no allocation for the usual schemes.
func lowerScheme(s string) string {
	for _, usual := range [...]string{"https", "http"} {
		if len(s) == len(usual) && strings.EqualFold(s, usual) {
			return usual
		}
	}
	return strings.ToLower(s)
}

// isSlash reports whether rest[i] separates segments.
func (p *parser) isSlash(i int) bool {
	return i < len(p.rest) && (p.rest[i] == '/' || p.rest[i] == '\\' && p.kind != generic)
}

// endsPath reports whether the path is over at rest[i].
func (p *parser) endsPath(i int) bool {
	return i == len(p.rest) || p.rest[i] == '?' || p.rest[i] == '#'
}

// take removes the first n bytes of rest and returns them.
func (p *parser) take(n int) string {
	taken := p.rest[:n]
	p.rest = p.rest[n:]
	return taken
}

// relative reads a reference that has no authority of its own.
func (p *parser) relative(base *URL) {
	p.url.host, p.url.port = base.host, base.port
	if p.endsPath(0) {
		p.out.write(base.href[base.colon+1 : base.query])
		p.url.path = base.path
		p.queryAndFragment(base.href[base.query:base.fragment])
		return
	}
	if base.hasAuthority() {
		p.out.write(base.href[base.colon+1 : base.path])
	}
	p.absolutePath(p.inheritedPath(base.Pathname()))
	p.queryAndFragment("")
}

// queryAndFragment reads the last two parts. If there is no query, it writes
// the inherited one, which includes its '?'.
func (p *parser) queryAndFragment(inherited string) {
	p.url.query = p.out.len()
	if p.rest == "" && inherited == "" {
		p.url.fragment = p.url.query
		return
	}
	set := specialQuery
	if p.kind == generic {
		set = query
	}
	if own, _, _ := strings.Cut(p.rest, "#"); own != "" {
		p.out.escape(p.take(len(own)), set)
	} else {
		p.out.write(inherited)
	}
	p.url.fragment = p.out.len()
	p.out.escape(p.rest, fragment)
}
