package uri

import (
	"net/url"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/neturl"
)

// URL returns u as a [*url.URL], whose String is u's but for the case of the
// scheme and the spelling of the escapes in the userinfo.
//
// Where net/url would change more than that, as by dropping an empty fragment,
// or refuses a valid URI, the result is an [*Error] holding [ErrLossy].
func (u URI) URL() (*url.URL, error) {
	l, converted := u.layout, new(url.URL)
	if !l.fillHead(converted) {
		return u.parseURL()
	}
	neturl.SetPath(converted, l.pathText())
	if l.query == len(l.text) {
		return converted, nil
	}
	fragment := l.fragment()
	if l.query < fragment {
		converted.RawQuery, converted.ForceQuery = l.text[l.query+1:fragment], l.query+1 == fragment
	}
	if fragment+1 == len(l.text) {
		return nil, u.lossy(PartFragment)
	}
	if fragment < len(l.text) {
		neturl.SetFragment(converted, l.text[fragment+1:])
	}
	return converted, nil
}

// fillHead sets the fields before the path, unless net/url has rules of its own for such a head.
func (l Layout) fillHead(u *url.URL) bool {
	if l.path == 0 {
		return l.pathText() != "*"
	}
	if host := webPrefixLen(l.text); host > 0 && host < l.path && host+kernel.Span(l.text[host:], hostChars) == l.path {
		u.Scheme, u.Host = l.text[:host-len("://")], l.text[host:l.path]
		return true
	}
	authority, host, port := l.head()
	if host == port || host+kernel.Span(l.text[host:], hostChars) < port {
		return false
	}
	u.Scheme, u.Host = strings.ToLower(l.scheme()), l.text[host:l.path]
	if login := authority + len("//"); login < host {
		if user, password, ok := percent.Encoded(l.text[login : host-1]).Cut(':'); ok {
			u.User = url.UserPassword(decode(user, percent.Strict), decode(password, percent.Strict))
		} else {
			u.User = url.User(decode(user, percent.Strict))
		}
	}
	return true
}

// parseURL has net/url parse the text, and looks for what it has changed.
func (u URI) parseURL() (*url.URL, error) {
	converted, err := url.Parse(u.layout.text)
	if err != nil {
		// Its error quotes the text. What it refuses of a valid URI is the host.
		return nil, u.lossy(PartHost)
	}
	if converted.Opaque == "" && converted.EscapedPath() != string(u.Path()) { // it takes all of "///p" for a path
		return nil, u.lossy(PartPath)
	}
	back := Split(converted.String())
	for p := PartScheme; p <= PartFragment && back != u.layout; p++ {
		got, kept := back.Text(p)
		want, present := u.layout.Text(p)
		if kept != present || p > PartUserinfo && got != want {
			return nil, u.lossy(p)
		}
	}
	return converted, nil
}

func (u URI) lossy(p Part) error {
	span, _ := u.layout.Span(p)
	return &Error{p, span.Start, ErrLossy}
}

// FromURL returns the URI that u stands for, sanitized. A nil u is the empty
// reference. An error's offset is into u's String.
//
// It is more exact than sanitizing u's String, which turns "%2F" into "/" if the
// path also has a character that lacks its escape.
func FromURL(u *url.URL) (URI, error) {
	switch {
	case u == nil:
		return URI{}, nil
	case u.Host != "" && strings.HasPrefix(u.Opaque, "/"):
		// This is how a request is made to send its path unchanged. String would lose the host.
		request := *u
		request.Opaque = ""
		neturl.SetPath(&request, strings.TrimPrefix(u.Opaque, "//"+u.Host))
		return fromString(&request)
	case u.Opaque != "" || u.User != nil || !isUsualHead(u.Scheme, u.Host):
		return fromString(u)
	}
	var scratch [scratchLen]byte
	text := scratch[:0]
	if u.Host != "" {
		text = append(append(append(text, u.Scheme...), "://"...), u.Host...)
	}
	path := len(text)
	text = closePath(PathSanitizer.AppendSanitize(text, neturl.Path(u)), 0, path, u.Host != "")
	query := len(text)
	if u.RawQuery != "" || u.ForceQuery {
		text = QuerySanitizer.AppendSanitize(append(text, '?'), u.RawQuery)
	}
	if u.Fragment != "" {
		text = FragmentSanitizer.AppendSanitize(append(text, '#'), neturl.Fragment(u))
	}
	return written(text, path, query), nil
}

// isUsualHead reports whether both are empty, or a web scheme and a valid name with or without a port.
func isUsualHead(scheme, host string) bool {
	if scheme != "https" && scheme != "http" {
		return scheme == "" && host == ""
	}
	name := kernel.Span(host, hostChars)
	return name > 0 && (name == len(host) || host[name] == ':' && !checkDigits(host, name+1).found())
}

func fromString(u *url.URL) (URI, error) {
	repaired := *u
	repaired.RawPath = string(PathSanitizer.Sanitize(u.RawPath))
	repaired.RawQuery = string(QuerySanitizer.Sanitize(u.RawQuery))
	repaired.RawFragment = string(FragmentSanitizer.Sanitize(u.RawFragment))
	noAuthority := u.Host == "" && u.User == nil && (u.Scheme == "" || u.OmitHost)
	if noAuthority && strings.HasPrefix(repaired.EscapedPath(), "//") {
		// String would write this path where it is read as a host.
		repaired.Path, repaired.RawPath = "/."+u.Path, "/."+repaired.EscapedPath()
	}
	converted, err := Sanitize(repaired.String())
	if err != nil || escape.IsASCII(u.Host) || !hasDomains(u.Scheme) {
		return converted, err
	}
	// String has escaped the name, where net/http would send Punycode.
	name := decode(converted.Host(), percent.Strict)
	if isLiteral(name) {
		return converted, nil
	}
	return converted.Edit().Host(name).URI()
}
