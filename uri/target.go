package uri

import (
	"log/slog"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/secret"
)

// A Target is the second word of an HTTP request line (RFC 9112 section 3.2), with
// the bytes that the client sent. It is no [URI]: "//a/b" is a path, there is no
// fragment, and it may hold what browsers leave unescaped. It is immutable. The
// zero Target has no form, path or query.
type Target struct{ layout Layout }

// A TargetForm is one of the four shapes of a request target.
type TargetForm uint8

// The forms. The zero TargetForm is that of the zero Target.
const (
	OriginForm    TargetForm = iota + 1 // "/path?query"
	AbsoluteForm                        // "http://host/path?query", as a proxy gets it
	AuthorityForm                       // "host:port", for CONNECT
	AsteriskForm                        // "*", for OPTIONS
)

// ParseTarget parses a request target of any form. It changes nothing and
// allocates nothing.
//
// In the path and the query it takes all that clients send raw, such as "[]|{}^",
// a stray '%' and bytes outside ASCII. A '#', a space or a control is an [*Error].
// [Target.Check] is the test of whether the path is safe to route on.
func ParseTarget(s string) (Target, error) {
	path := 0
	if s == "" || s[0] != '/' {
		var f fault
		if path, f = targetHead(s); f.found() {
			return Target{}, f.asError()
		}
	}
	query := path + kernel.Span(s[path:], targetPathChars)
	if query < len(s) {
		if s[query] != '?' {
			return Target{}, &Error{PartPath, query, ErrCharacter}
		}
		if end := query + kernel.Span(s[query:], targetChars); end < len(s) {
			return Target{}, &Error{PartQuery, end, ErrCharacter}
		}
	}
	return Target{Layout{s, path, query}}, nil
}

// targetHead returns where the path starts in a target that is not in origin form.
func targetHead(s string) (path int, _ fault) {
	if s == "*" {
		return len(s), fault{}
	}
	if isHostAndPort(s) {
		f := Split("//" + s).checkAuthority(allowZone)
		f.Offset -= len("//")
		return len(s), f
	}
	l := Split(s)
	if l.authority() == 0 {
		return 0, fault{PartPath, 0, ErrTarget}
	}
	if host, _ := l.Span(PartHost); host.Start == host.End && hasDomains(l.scheme()) {
		return 0, fault{PartHost, host.Start, ErrNoHost}
	}
	return l.path, l.checkAuthority(allowZone)
}

// isHostAndPort prefers the authority form where the grammar is ambiguous:
// "example.com:443" could be a scheme and a path too.
func isHostAndPort(s string) bool {
	host, port := cutPort(s)
	return host != "" && len(port) > len(":") && countDigits(port[1:]) == len(port[1:]) && !strings.ContainsAny(host, "/?#@")
}

// String returns the text, as it was sent. [Target.Redacted] is for logs.
func (t Target) String() string { return t.layout.text }

// Form returns the target's form.
func (t Target) Form() TargetForm {
	switch s := t.layout.text; {
	case s == "":
		return 0
	case t.layout.path == 0:
		return OriginForm
	case s == "*":
		return AsteriskForm
	case isHostAndPort(s):
		return AuthorityForm
	}
	return AbsoluteForm
}

// Path returns the path, which is empty in the authority and asterisk forms.
func (t Target) Path() Path { return Path(t.layout.pathText()) }

// Query returns the query.
func (t Target) Query() Query { return t.layout.queryText() }

// Layout returns where the parts lie in the text. In the authority and asterisk
// forms, which no URI has, it is the zero Layout.
func (t Target) Layout() Layout {
	if form := t.Form(); form == AuthorityForm || form == AsteriskForm {
		return Layout{}
	}
	return t.layout
}

// CutPrefix returns the target in origin form without the leading segments that
// decode to those of prefix, or else t and false. The rest keeps its bytes.
//
// The prefix is data in which '/' separates, and slashes at its ends do not
// matter. "/api" is cut from "/api/a%2Fb" and "/%61pi?q", which leaves "/a%2Fb" and
// "/?q". It is not cut from "/apis", "/api%2Fa" or "//api".
func (t Target) CutPrefix(prefix string) (Target, bool) {
	l := t.Layout()
	rest := l.pathText()
	if !strings.HasPrefix(rest, "/") && !l.hasAuthority() {
		return t, false
	}
	if prefix = strings.Trim(prefix, "/"); prefix != "" {
		for want := range strings.SplitSeq(prefix, "/") {
			if rest == "" {
				return t, false
			}
			end := 1 + indexOrEnd(rest[1:], '/')
			if !decodesTo(percent.Encoded(rest[1:end]), want, PlusLiteral) {
				return t, false
			}
			rest = rest[end:]
		}
	}
	if rest == "" {
		return Target{Layout{"/" + l.text[l.query:], 0, len("/")}}, true
	}
	return Target{Layout{l.text[l.query-len(rest):], 0, len(rest)}}, true
}

// Redacted returns the text with "xxxxx" for each secret, as [URI.Redacted] does.
func (t Target) Redacted() string { return secret.RedactURL(t.layout.text) }

// LogValue makes [log/slog] write the redacted form.
func (t Target) LogValue() slog.Value { return slog.StringValue(t.Redacted()) }
