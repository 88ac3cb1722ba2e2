package uri

import (
	"log/slog"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/secret"
)

// A URI is a valid URI reference: its text, and where each part lies. It is
// immutable, and two are == exactly if their texts are; [URI.Equal] is the
// comparison that knows the rules. The zero URI is the empty reference.
//
// The parts come as they were written, still encoded and without their
// delimiters. One that is absent comes as "", like one that is empty:
// [URI.Has] tells them apart.
type URI struct{ layout Layout }

// String returns the text, password and all. [URI.Redacted] is for logs.
func (u URI) String() string { return u.layout.text }

// Scheme returns the scheme, in the case in which it was written.
func (u URI) Scheme() string { return u.layout.scheme() }

// Userinfo returns the userinfo. Cut it at ':' to get a user and a password.
func (u URI) Userinfo() percent.Encoded { return percent.Encoded(u.part(PartUserinfo)) }

// Host returns the host, without the port. An IP literal keeps its brackets.
func (u URI) Host() percent.Encoded { return percent.Encoded(u.part(PartHost)) }

// NetHost returns the host as [net.JoinHostPort] and a resolver take it: decoded,
// and without the brackets of an IP literal.
func (u URI) NetHost() string {
	host := string(u.Host())
	if isLiteral(host) {
		host = host[1 : len(host)-1]
	}
	name := decode(percent.Encoded(host), percent.Strict)
	if !escape.IsASCII(name) && hasDomains(u.Scheme()) {
		if domain, ok := toDomain(name); ok {
			return domain
		}
	}
	return name
}

// Port returns the port's digits.
func (u URI) Port() string { return u.part(PartPort) }

// Path returns the path.
func (u URI) Path() Path { return Path(u.layout.pathText()) }

// Query returns the query.
func (u URI) Query() Query { return u.layout.queryText() }

// Fragment returns the fragment.
func (u URI) Fragment() percent.Encoded { return percent.Encoded(u.part(PartFragment)) }

func (u URI) part(p Part) string {
	text, _ := u.layout.Text(p)
	return text
}

// Has reports whether a part is present, even if empty: "p?" has a query, and
// "file:///p" has a host. Every URI has a path.
func (u URI) Has(p Part) bool {
	_, present := u.layout.Span(p)
	return present
}

// Layout returns where the parts lie in the text.
func (u URI) Layout() Layout { return u.layout }

// Clone returns u with a text of its own, so that a link cut from a large page
// does not keep the page in memory.
func (u URI) Clone() URI {
	u.layout.text = strings.Clone(u.layout.text)
	return u
}

// Redacted returns the text with "xxxxx" for each password and token: in the
// login, under a parameter's name such as "password" or "access_token", and in a
// URL or JSON that is nested in a value.
func (u URI) Redacted() string { return secret.RedactURL(u.layout.text) }

// LogValue makes [log/slog] write the redacted form.
func (u URI) LogValue() slog.Value { return slog.StringValue(u.Redacted()) }
