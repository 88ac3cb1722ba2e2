// Package address recognizes what people write in a URL's place, and RFC 3986
// would take for something else: "example.com/a" for a path, "localhost:8080"
// for a scheme, and "git@example.com:a/b" for a file's name.
package address

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

var nameBytes = kernel.NewClass(func(c byte) bool {
	return escape.IsLetter(c) || escape.IsDigit(c) || c == '-' || c == '.' || c == '_' || c == '+' || c > '~'
})

// cutName returns the user's, host's or scheme's name that text starts with, and the rest.
func cutName(text string) (name, rest string) {
	n := kernel.Span(text, nameBytes)
	return text[:n], text[n:]
}

// HasWebPrefix reports whether text starts with "http://" or "https://", as most URLs do.
func HasWebPrefix(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}

// IsSCP reports whether text is "user@host:path", as scp and git write a remote file.
func IsSCP(text string) bool {
	if HasWebPrefix(text) {
		return false // the common case needs no search
	}
	user, rest := cutName(text)
	rest, hasUser := strings.CutPrefix(rest, "@")
	if user == "" || !hasUser {
		return false
	}
	host, rest := cutName(rest)
	return host != "" && strings.HasPrefix(rest, ":") && !startsWithPort(rest)
}

// CanStartWithHost reports whether text has no scheme, and its start can be read
// as an authority. That holds for "intranet/a", which can be a relative path too,
// but not for an email address or for what fills a table's gaps, such as "N/A" and "Total".
func CanStartWithHost(text string) bool {
	name, rest := cutName(text)
	switch {
	case name == "" || name[0] == '.':
		return strings.HasPrefix(text, "[")
	case strings.HasPrefix(rest, "@"):
		return strings.ContainsAny(rest, ":/")
	case rest != "" && !strings.ContainsAny(rest[:1], ":/?#"):
		return false
	case !strings.HasPrefix(rest, ":"):
		return strings.Contains(name, ".") || name == "localhost" || len(name) > 1 && rest != ""
	case strings.HasPrefix(rest, ":/") || IsOpaqueScheme(name) || name == "http" || name == "https":
		return false
	}
	return startsWithPort(rest) || strings.Contains(rest[:authorityLen(rest)], "@")
}

// LooksLikeHost reports whether text is much more likely to start with a host
// than to be a reference. A bare "readme.md" is not, although Moldova has that ending.
func LooksLikeHost(text string) bool {
	if !CanStartWithHost(text) {
		return false
	}
	name, rest := cutName(text)
	ending := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	switch {
	case name == "":
		return strings.Contains(text[:authorityLen(text)], "::")
	case strings.HasPrefix(rest, ":"), strings.HasPrefix(name, "www."):
		return true
	case len(ending) == len(name) || ending == "":
		return name == "localhost"
	case escape.IsDigit(ending[0]):
		return strings.Count(name, ".") == 3 && strings.Trim(name, ".0123456789") == ""
	case strings.HasPrefix(rest, "/"):
		return len(ending) > 1 && !strings.ContainsAny(ending, "0123456789_") && !slices.Contains([]string{"php", "cgi", "aspx", "jsp", "js", "git"}, ending)
	}
	return slices.Contains([]string{"com", "org", "net", "edu", "gov", "example"}, ending)
}

// LooksLikeQuery reports whether text starts with a key and a value. A path such as "year=2027/a" does not.
func LooksLikeQuery(text string) bool {
	key, rest := cutName(text)
	value, _, _ := strings.Cut(rest, "&")
	return key != "" && strings.HasPrefix(value, "=") && !strings.Contains(value, "/")
}

// startsWithPort reports whether rest is a colon and a port, and then the end of an authority.
func startsWithPort(rest string) bool {
	digits := rest[1:authorityLen(rest)]
	return digits != "" && len(digits) <= len("65535") && strings.Trim(digits, "0123456789") == ""
}

func authorityLen(text string) int {
	if i := strings.IndexAny(text, "/?#"); i >= 0 {
		return i
	}
	return len(text)
}

// IsOpaqueScheme reports whether name is a scheme in common use that has no host, and that digits or an '@' may follow.
func IsOpaqueScheme(name string) bool {
	return slices.Contains([]string{
		"tel", "sms", "fax", "callto", "facetime", "skype", "geo", "isbn", "issn", "pmid", "urn", "tag", "data", "javascript",
		"mailto", "sip", "sips", "xmpp", "acct", "news", "cid", "mid", "jdbc", "pkg", "npm",
	}, strings.ToLower(name))
}
