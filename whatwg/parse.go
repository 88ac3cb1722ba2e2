package whatwg

import (
	"strings"

	"github.com/percent/percent/internal/kernel"
)

// Parse parses an absolute URL as a browser does. It allocates nothing if s is
// already in the form that a browser gives it. The error is an [*Error].
//
// The standard's input is Unicode text. Bytes of s that are not UTF-8 are
// escaped as they are, not replaced; in a domain they are an error.
func Parse(s string) (u URL, err error) {
	if (u.recognizeOrigin(s) || u.recognizeLocalFile(s)) && u.recognizeTarget(s[u.path:]) {
		u.href = s
		return u, nil
	}
	err = u.parse(s, nil)
	return u, err
}

// MustParse is [Parse] for a URL that is known to be valid. It panics on an error.
func MustParse(s string) URL {
	u, err := Parse(s)
	if err != nil {
		panic(err)
	}
	return u
}

// Parse parses ref, which may be relative, as a link on a page at u.
func (u URL) Parse(ref string) (link URL, err error) {
	switch {
	case u.href == "" || link.recognizeOrigin(ref):
		return Parse(ref)
	case strings.HasPrefix(ref, "/") && !strings.HasPrefix(ref, "//") && kindOf(u.scheme()) == network:
		if link = u; link.recognizeTarget(ref) {
			link.href = u.href[:u.path] + ref
			return link, nil
		}
		link = URL{}
	}
	err = link.parse(ref, &u)
	return link, err
}

// A parser runs the standard's basic URL parser a part at a time, where the
// standard goes a code point at a time. There is a method to read each part,
// which parsing and the setters share.
type parser struct {
	splicer
	url    URL // its offsets into the output
	scheme string
	kind   kind
}

// parse sets u to the URL that input gives, or else to the zero URL. If u has
// offsets already, they are those of an origin that was recognized in input.
func (u *URL) parse(input string, base *URL) error {
	var p parser
	trimmed, start := trim(input)
	p.start(trimmed, len("///"))
	if u.path > 0 {
		p.url.copyOffsets(u)
		p.kind = kindOf(input[:u.colon])
		p.keep(u.path)
		p.readTarget("")
	} else if err := p.readURL(base); err != nil {
		return err.at(input, start)
	}
	u.copyOffsets(&p.url)
	u.href = p.output(0)
	return nil
}

// copyOffsets moves a word at a time. Copying the struct would load several
// words at once that were just stored singly, which stalls the CPU.
func (u *URL) copyOffsets(from *URL) {
	u.colon, u.host, u.port = from.colon, from.host, from.port
	u.path, u.query, u.fragment = from.path, from.query, from.fragment
}

// trim removes the controls and spaces around input, and returns where the rest starts.
func trim(input string) (s string, start int) {
	end := len(input)
	for start < end && input[start] <= ' ' {
		start++
	}
	for start < end && input[end-1] <= ' ' {
		end--
	}
	return input[start:end], start
}

// fail returns the named error for the byte that is i after the next to be read.
func (p *parser) fail(name string, i int) *Error { return &Error{Name: name, Offset: p.read + i} }

// readURL reads all of the input. The base may be nil.
func (p *parser) readURL(base *URL) *Error {
	if isUsual, err := p.readUsualOrigin(); isUsual {
		if err == nil {
			p.readTarget("")
		}
		return err
	}
	switch {
	case p.readScheme():
		// "https:a" is relative to an https base, but "git:a" never is.
		if p.kind = kindOf(p.scheme); base != nil && (p.kind == generic || p.scheme != base.scheme()) {
			base = nil
		}
	case base == nil || base.hasOpaquePath() && !strings.HasPrefix(p.input, "#"):
		return p.fail("missing-scheme-non-relative-URL", 0)
	default:
		p.scheme, p.kind = base.scheme(), kindOf(base.scheme())
		p.added += base.fragment
		p.insert(base.Protocol())
	}
	p.url.colon = len(p.scheme)

	switch {
	case p.isSlash(0) && p.isSlash(1), p.kind == network && base == nil:
		if err := p.readAuthority(); err != nil {
			return err
		}
	case base != nil:
		p.readRelative(base)
		return nil
	case p.kind == file:
		p.insert("//")
		p.markEmptyHost()
	case p.isSlash(0):
		p.markEmptyHost()
	default:
		p.markEmptyHost()
		p.readOpaquePath()
		p.readQueryAndFragment()
		return nil
	}
	p.readTarget("")
	return nil
}

// isSlash reports whether the byte that is i after the next separates segments.
func (p *parser) isSlash(i int) bool {
	i += p.read
	return i < len(p.input) && (p.input[i] == '/' || p.input[i] == '\\' && p.kind != generic)
}

// endsPath reports whether the path is over at the byte that is i after the next.
func (p *parser) endsPath(i int) bool {
	i += p.read
	return i == len(p.input) || p.input[i] == '?' || p.input[i] == '#'
}

// readRelative reads a reference that has no authority of its own.
func (p *parser) readRelative(base *URL) {
	p.url.host, p.url.port = base.host, base.port
	afterScheme := base.colon + len(":")
	if !p.endsPath(0) {
		if base.hasAuthority() {
			p.insert(base.href[afterScheme:base.path])
		}
		p.readTarget(p.inheritedPath(base.Pathname()))
		return
	}
	p.insert(base.href[afterScheme:base.query])
	p.url.path = base.path
	if strings.HasPrefix(p.rest(), "?") {
		p.readQueryAndFragment()
		return
	}
	p.url.query = base.query
	p.insert(base.href[base.query:base.fragment])
	p.readFragment()
}

// readTarget reads a path of segments, to follow the inherited ones, and all after it.
func (p *parser) readTarget(inherited string) {
	if p.url.path = p.len(); inherited != "" {
		p.insert(inherited)
	}
	if p.kind != network || !p.readUsualPath() {
		p.readPath(kernel.Span(p.rest(), untilQuery))
	}
	p.readQueryAndFragment()
}

func (p *parser) readQueryAndFragment() {
	p.url.query = p.len()
	if p.url.fragment = p.url.query; p.read == len(p.input) {
		return
	}
	query, _, _ := strings.Cut(p.rest(), "#")
	if p.unusual == 0 {
		p.keep(len(query))
	} else {
		p.readQuery(len(query))
	}
	p.readFragment()
}

// readQuery reads n bytes of a query.
func (p *parser) readQuery(n int) {
	set := specialQuery
	if p.kind == generic {
		set = query
	}
	p.escape(n, set)
}

// readFragment reads the rest of the input as a fragment, with its '#'.
func (p *parser) readFragment() {
	if p.url.fragment = p.len(); p.read < len(p.input) {
		p.escape(len(p.rest()), fragment)
	}
}
