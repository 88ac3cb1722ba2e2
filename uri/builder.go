package uri

import (
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/escape"
)

// A Builder makes a URI from raw data, or edits one. It encodes each argument,
// so what is parsed and decoded later is the data that was given. Whatever no
// method touches keeps its bytes.
//
// A Builder is an immutable value: each method returns a new one, so calls
// chain, and one Builder can be the start of many. The first faulty argument is
// reported by [Builder.URI]. The zero Builder starts from the empty reference.
type Builder struct {
	base URI

	scheme, user, password, host, port, path, fragment replacement

	domain   string // the host under a scheme of domain names; "" if it is none
	segments *segment
	params   *paramEdit
	plus     Plus
	err      error
}

// A replacement is new text for a piece of the base, encoded and with its
// delimiter, so that "" removes the piece.
type replacement struct {
	text string
	made bool
}

func replace(text string) replacement { return replacement{text, true} }

func (r replacement) or(old string) string {
	if r.made {
		return r.text
	}
	return old
}

// A segment is the last of a list, which Builders with the same past share.
type segment struct {
	previous *segment
	text     percent.Encoded
}

// Edit returns a Builder that starts from u.
func (u URI) Edit() Builder { return Builder{base: u} }

func (b Builder) fail(f fault) Builder {
	if b.err == nil {
		b.err = f.asError()
	}
	return b
}

// Scheme sets the scheme.
func (b Builder) Scheme(scheme string) Builder {
	if n := schemePrefix(scheme); n == 0 || n < len(scheme) {
		return b.fail(fault{PartScheme, n, ErrScheme})
	}
	b.scheme = replace(scheme + ":")
	return b
}

// User sets the user name, and keeps a password.
func (b Builder) User(name string) Builder {
	b.user = replace(encode(name) + "@")
	return b
}

// Password sets the password, and keeps a user name.
func (b Builder) Password(password string) Builder {
	b.password = replace(":" + encode(password))
	return b
}

// Host sets the host. One with a colon must be an IPv6 address, with or without
// its brackets, and perhaps with a zone as in "fe80::1%eth0"; a port goes to
// [Builder.Port]. An international name is written as [Sanitize] does.
func (b Builder) Host(host string) Builder {
	if isLiteral(host) || strings.Contains(host, ":") {
		literal, f := encodeLiteral(host)
		b.host, b.domain = replace("//"+literal), "//"+literal
		return b.fail(f)
	}
	b.host = replace("//" + encode(host))
	b.domain = b.host.text
	if !escape.IsASCII(host) {
		b.domain = ""
		if domain, ok := appendDomain([]byte("//"), host); ok {
			b.domain = string(domain)
		}
	}
	return b
}

func encodeLiteral(host string) (string, fault) {
	literal := host
	if !isLiteral(host) {
		literal = "[" + host + "]"
	}
	added := (len(literal) - len(host)) / 2
	if address, zone, ok := strings.Cut(literal, "%"); ok && strings.HasSuffix(zone, "]") {
		literal = address + zoneMark + encode(zone[:len(zone)-1]) + "]"
	}
	f := checkLiteral(literal, allowZone)
	f.Offset = min(f.Offset-added, len(host))
	return literal, f
}

// Port sets the port, which is given in decimal digits.
func (b Builder) Port(port string) Builder {
	if n := countDigits(port); n < len(port) {
		return b.fail(fault{PartPort, n, ErrPort})
	}
	b.port = replace(":" + port)
	return b
}

// Path sets the whole path, in which each '/' is a separator. A segment of "."
// or ".." is a fault. After an authority, the path gets a leading '/' if it has none.
func (b Builder) Path(path string) Builder {
	if hasDots(path) {
		for span := range Path(path).Spans() {
			if isDots(path[span.Start:span.End]) {
				return b.fail(fault{PartPath, span.Start, ErrDotSegment})
			}
		}
	}
	b.path, b.segments = replace(string(percent.Encode(path, percent.Path))), nil
	return b
}

// Segment adds one segment to the path, in which a '/' is data. The first one
// that is added fills a trailing slash: "/api/" and "v1" give "/api/v1".
//
// "." and ".." are faults, since no escape keeps them from meaning this
// directory and its parent.
func (b Builder) Segment(data string) Builder {
	if isDots(data) {
		return b.fail(fault{PartPath, 0, ErrDotSegment})
	}
	b.segments = &segment{b.segments, percent.Encode(data, percent.Component)}
	return b
}

// Fragment sets the fragment.
func (b Builder) Fragment(data string) Builder {
	b.fragment = replace("#" + encode(data))
	return b
}

// Drop removes a part with its delimiter. The host takes the userinfo and the
// port with it, and the path is left empty.
func (b Builder) Drop(p Part) Builder {
	none := replace("")
	switch p {
	case PartScheme:
		b.scheme = none
	case PartUserinfo:
		b.user, b.password = none, none
	case PartHost:
		b.user, b.password, b.host, b.port = none, none, none, none
	case PartPort:
		b.port = none
	case PartPath:
		b.path, b.segments = none, nil
	case PartQuery:
		b.params = &paramEdit{kind: dropQuery}
	case PartFragment:
		b.fragment = none
	}
	return b
}

// URI returns the result, or an [*Error] for the first fault.
func (b Builder) URI() (URI, error) {
	var scratch [scratchLen]byte
	text, err := b.AppendEdit(scratch[:0], b.base)
	if err != nil {
		return URI{}, err
	}
	return written(text), nil
}

// AppendEdit makes the Builder's changes to u, rather than to the URI that it
// started from, and appends the text of the result to dst. So one Builder can
// edit many URIs, also concurrently. On an error it appends nothing.
func (b Builder) AppendEdit(dst []byte, u URI) ([]byte, error) {
	if b.err != nil {
		return dst, b.err
	}
	l, start := u.Layout(), len(dst)
	dst = slices.Grow(dst, len(l.text))
	hasAuthority := l.hasAuthority()
	if b.scheme.made || b.user.made || b.password.made || b.host.made || b.port.made {
		scheme := b.scheme.or(l.text[:l.authority()])
		var f fault
		if dst, f = b.appendAuthority(append(dst, scheme...), l, strings.TrimSuffix(scheme, ":")); f.found() {
			return dst[:start], f.asError()
		}
		hasAuthority = len(dst) > start+len(scheme)
	} else {
		dst = append(dst, l.text[:l.path]...)
	}

	path, oldPath := len(dst), b.path.or(l.text[l.path:l.query])
	if b.segments != nil {
		dst = b.segments.appendAll(append(dst, strings.TrimSuffix(oldPath, "/")...))
	} else {
		dst = append(dst, oldPath...)
	}
	dst = closePath(dst, start, path, hasAuthority)
	fragment := l.fragment()
	dst = b.params.appendQuery(dst, l.text[l.query:fragment])
	return append(dst, b.fragment.or(l.text[fragment:])...), nil
}

func (b *Builder) appendAuthority(dst []byte, l Layout, scheme string) ([]byte, fault) {
	userinfo, hasUserinfo := l.Text(PartUserinfo)
	colon := indexOrEnd(userinfo, ':')
	user, password := userinfo[:colon], b.password.or(userinfo[colon:])
	if b.user.made {
		user, hasUserinfo = strings.CutSuffix(b.user.text, "@")
	}
	hasUserinfo = hasUserinfo || password != ""

	span, hasHost := l.Span(PartHost)
	host, port := l.text[span.Start:span.End], b.port.or(l.text[span.End:l.path])
	if b.host.made {
		host, hasHost = strings.CutPrefix(b.host.text, "//")
		if hasHost && hasDomains(scheme) {
			if host, hasHost = strings.CutPrefix(b.domain, "//"); !hasHost {
				return dst, fault{PartHost, 0, ErrDomain}
			}
		}
	}
	if !hasHost {
		if hasUserinfo || port != "" {
			return dst, fault{PartHost, 0, ErrNoHost}
		}
		return dst, fault{}
	}

	dst = append(dst, "//"...)
	if hasUserinfo {
		dst = append(append(append(dst, user...), password...), '@')
	}
	return append(append(dst, host...), port...), fault{}
}

func (s *segment) appendAll(dst []byte) []byte {
	if s.previous != nil {
		dst = s.previous.appendAll(dst)
	}
	return append(append(dst, '/'), s.text...)
}

func isDots(segment string) bool { return dots.Count(segment, dots.RFC3986) > 0 }

func encode(data string) string { return string(percent.Encode(data, percent.Component)) }
