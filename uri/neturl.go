package uri

import (
	"net/url"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
)

// URL returns u as a [*url.URL], whose String is u's but for the case of the
// scheme and the spelling of the escapes in the userinfo.
//
// Where net/url would change more than that, as by dropping an empty fragment,
// or refuses a valid URI, the result is an [*Error] holding [ErrLossy].
func (u URI) URL() (*url.URL, error) {
	converted, err := url.Parse(u.layout.text)
	if err != nil {
		// Its error quotes the text. What it refuses of a valid URI is the host.
		return nil, u.lossy(PartHost)
	}
	if converted.Opaque == "" && converted.EscapedPath() != string(u.Path()) { // it takes all of "///p" for a path
		return nil, u.lossy(PartPath)
	}
	back := Split(converted.String())
	for p := PartScheme; p <= PartFragment; p++ {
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
	if u == nil {
		return URI{}, nil
	}
	repaired := *u
	repaired.RawPath = string(PathSanitizer.Sanitize(u.RawPath))
	repaired.RawQuery = string(QuerySanitizer.Sanitize(u.RawQuery))
	repaired.RawFragment = string(FragmentSanitizer.Sanitize(u.RawFragment))
	noAuthority := u.Host == "" && u.User == nil && (u.Scheme == "" || u.OmitHost)
	if path := repaired.EscapedPath(); noAuthority && strings.HasPrefix(path, "//") {
		// String would write this path where it is read as a host.
		repaired.Path, repaired.RawPath = "/."+u.Path, "/."+path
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
