// Package whatwg parses URLs as browsers do, by the WHATWG URL Standard.
//
// A browser repairs as it parses: it lower-cases the host, turns backslashes
// into slashes, removes dot segments and escapes what it will not send. Use
// this package to learn where a link really leads, and package uri to read or
// edit a URI without changing it.
package whatwg

import (
	"strings"

	"github.com/percent/percent"
)

// A URL is an absolute URL in the standard's serialization. It is an immutable
// value, and two are == when their strings are. The zero URL is no URL: its
// parts are empty, and as a base it stands for none.
//
// The getters are those of JavaScript's URL class. None decodes anything.
//
// The With methods are that class's setters. Each returns the URL that a browser
// would have afterwards, even beside an error. The error, an [*Error], says what
// a browser ignores in silence: all of the value, or its end. A value is text for
// a URL and not data, so its escapes stay as they are.
type URL struct {
	// https://user:pass@example.com:8080/a/b?q=1#top
	//      |            |          |    |   |   |
	//      colon        host       port path|   fragment
	//                                       query
	//
	// An absent part starts where it would stand, and so is empty.
	href                                     string
	colon, host, port, path, query, fragment int
}

// String returns the URL as a browser serializes it: its href.
func (u URL) String() string { return u.href }

// Protocol returns the scheme and its colon, as "https:".
func (u URL) Protocol() string { return u.href[:min(u.colon+1, len(u.href))] }

// Username returns the user name.
func (u URL) Username() string {
	name, _, _ := strings.Cut(u.credentials(), ":")
	return name
}

// Password returns the password.
func (u URL) Password() string {
	_, password, _ := strings.Cut(u.credentials(), ":")
	return password
}

// Host returns the host and any port, as "example.com:8080".
func (u URL) Host() string {
	if !u.hasAuthority() {
		return ""
	}
	return u.href[u.host:u.path]
}

// Hostname returns the host alone. An IPv6 address keeps its brackets.
func (u URL) Hostname() string { return u.href[u.host:u.port] }

// NetHost returns the host as [net.JoinHostPort] takes it: decoded, and an IPv6
// address without its brackets.
func (u URL) NetHost() string {
	name := u.Hostname()
	if strings.HasPrefix(name, "[") {
		return name[1 : len(name)-1]
	}
	name, _ = percent.Decode(percent.Encoded(name), percent.Lenient) // cannot fail
	return name
}

// Port returns the port, or "" if it is absent or the scheme's default.
func (u URL) Port() string {
	return strings.TrimPrefix(u.Host()[u.port-u.host:], ":")
}

// Pathname returns the path.
func (u URL) Pathname() string { return u.href[u.path:u.query] }

// Search returns the query and its '?', or "" if it is absent or empty.
func (u URL) Search() string { return unlessBare(u.href[u.query:u.fragment]) }

// Hash returns the fragment and its '#', or "" if it is absent or empty.
func (u URL) Hash() string { return unlessBare(u.href[u.fragment:]) }

// Origin returns the serialized origin, as "https://example.com:8080". It is
// "null" for an opaque origin, a file URL's included; two URLs whose origins
// are "null" do not have the same origin.
func (u URL) Origin() string {
	if u.scheme() == "blob" {
		inner, _ := Parse(u.Pathname()) // a failure gives the zero URL, and so "null"
		if scheme := inner.scheme(); scheme != "http" && scheme != "https" {
			return "null"
		}
		u = inner
	}
	switch {
	case kindOf(u.scheme()) != network:
		return "null"
	case u.credentials() == "":
		return u.href[:u.path]
	}
	return u.scheme() + "://" + u.Host()
}

// These take a pointer, since the compiler would copy a URL for each call.

func (u *URL) scheme() string     { return u.href[:u.colon] }
func (u *URL) hasAuthority() bool { return u.host > u.colon+1 }

func (u *URL) hasOpaquePath() bool {
	return !u.hasAuthority() && !strings.HasPrefix(u.href[u.path:], "/")
}

func (u *URL) credentials() string {
	start := u.colon + len("://")
	if u.host <= start {
		return ""
	}
	return u.href[start : u.host-len("@")]
}

// unlessBare returns a part unless it is only its delimiter.
func unlessBare(part string) string {
	if len(part) == 1 {
		return ""
	}
	return part
}
