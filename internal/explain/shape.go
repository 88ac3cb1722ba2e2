package explain

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/host"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/secret"
	"github.com/percent/percent/uri"
)

// This file judges what a text is meant as, from its shape alone.

func classOf(extra string) *kernel.Class {
	return kernel.NewClass(func(c byte) bool { return isAlphanumericOr(c, extra) })
}

func isAlphanumericOr(c byte, extra string) bool {
	return escape.IsLetter(c) || escape.IsDigit(c) || strings.IndexByte(extra, c) >= 0
}

var (
	hostBytes = kernel.NewClass(func(c byte) bool { return percent.IsUnreserved(c) || c >= 0x80 })
	keyBytes  = kernel.NewClass(func(c byte) bool { return hostBytes.Has(c) || strings.IndexByte("%[]+$&:", c) >= 0 })
)

// schemeOf returns the scheme of s in lower case, and what follows its colon.
func schemeOf(s string) (scheme, rest string) {
	scheme, ok := uri.Split(s[:strings.IndexByte(s, ':')+1]).Text(uri.PartScheme)
	if !ok {
		return "", s
	}
	return strings.ToLower(scheme), s[len(scheme)+1:]
}

// isSpecial reports whether browsers treat the scheme as one with a domain name.
func isSpecial(scheme string) bool { return host.DefaultPort(scheme) != "" }

// isKnown reports whether a word before a colon is surely a scheme, and not a
// host or a user, even with no "//" after it.
func isKnown(scheme string) bool {
	switch scheme {
	case "about", "acct", "blob", "cid", "data", "file", "geo", "javascript", "jdbc", "magnet", "mailto", "mid",
		"news", "pkg", "sip", "sips", "sms", "tag", "tel", "urn", "view-source", "xmpp":
		return true
	}
	return isSpecial(scheme)
}

// isURL reports whether a whole input is meant as a URL or a reference.
func isURL(s string) bool {
	scheme, rest := schemeOf(s)
	switch {
	case s == "":
		return false
	case strings.IndexByte("/?#", s[0]) >= 0, strings.HasPrefix(s, "./"), strings.HasPrefix(s, "../"):
		return true
	case strings.HasPrefix(rest, "//"), isKnown(scheme) && !strings.HasPrefix(rest, " "), lacksScheme(s), brokenScheme(s) > 0:
		return true
	case scpColon(s) > 0:
		return true
	case scheme != "": // but not "C:\dir", "Note: this" or "dc:title=a"
		return len(scheme) > 1 && !strings.Contains(rest, " ") && !isForm(s)
	}
	path, query, _ := strings.Cut(s, "?")
	return !strings.ContainsAny(path, ` ="`) && !strings.Contains(path, "://") && strings.Contains(query, "=")
}

// hasHiddenScheme reports whether s starts with a scheme but for an invisible character.
func hasHiddenScheme(s string) bool {
	head, _, _ := strings.Cut(s[:min(len(s), 32)], "/")
	visible := strings.Join(strings.FieldsFunc(head, isInvisible), "")
	scheme, _ := schemeOf(visible)
	return visible != head && isSpecial(scheme)
}

// isRelative reports whether a whole input is a path with a file's name, as "docs/a b.pdf" is.
func isRelative(s string) bool {
	path := s[:indexAnyOrEnd(s, "?#")]
	return strings.ContainsAny(path, "/%") && !strings.ContainsAny(path, ":\"\r\n") && !strings.Contains(path, " /") &&
		hasFileExtension(path) && !isEncodedLink(s)
}

// hasFileExtension reports whether name ends as a page's or a download's does.
func hasFileExtension(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot > 0 && slices.Contains([]string{
		"html", "htm", "shtml", "php", "asp", "aspx", "jsp", "cgi", "pdf", "txt", "md", "xml", "json", "csv", "css", "js",
		"png", "jpg", "jpeg", "gif", "svg", "webp", "mp3", "mp4", "zip", "gz", "doc", "docx", "xls", "xlsx", "ppt", "pptx",
	}, strings.ToLower(name[dot+1:]))
}

// isLikelyFile reports whether a document's link that could start with a host is
// rather a relative path, as "go.mod/x" and "README.md" are.
func isLikelyFile(s string) bool {
	name := strings.ToLower(s[:indexAnyOrEnd(s, "/?#")])
	return !strings.ContainsAny(name, ":@") && !isHostName(name, false)
}

// isEncodedLink reports whether s starts with an escaped "scheme://", or is a
// path whose slashes are all escaped.
func isEncodedLink(s string) bool {
	const longest = len("postgresql%25253A%25252F%25252F")
	head := s[:min(len(s), longest)]
	if scheme, rest := schemeOf(head); !strings.Contains(head, "%") || scheme != "" && !strings.HasPrefix(rest, "%") || head[0] == '/' {
		return false
	}
	for range 3 {
		head = decode(head, 0)
	}
	if scheme, rest := schemeOf(head); scheme != "" {
		return strings.HasPrefix(rest, "//") || scheme == "mailto" && !strings.Contains(s, ":")
	}
	return head[0] == '/' && !strings.ContainsAny(s, "/ ")
}

// scpColon returns the offset of the colon in "git@host:path", or 0 if s is not that.
func scpColon(s string) int {
	at := kernel.Span(s, hostBytes)
	if at == 0 || !strings.HasPrefix(s[at:], "@") {
		return 0
	}
	colon := at + 1 + kernel.Span(s[at+1:], hostBytes)
	path, ok := strings.CutPrefix(s[colon:], ":")
	if !ok || colon == at+1 || path == "" || strings.ContainsAny(path, "@ ") || isPort(path[:indexAnyOrEnd(path, "/")]) {
		return 0
	}
	return colon
}

// isDriverAddress reports whether s is in the syntax of Oracle's driver, or of Go's for MySQL.
func isDriverAddress(s string) bool {
	if strings.HasPrefix(s, "oracle:") && !strings.HasPrefix(s, "oracle://") {
		return true
	}
	return (strings.Contains(s, "@tcp(") || strings.Contains(s, "@unix(")) && startsWithLogin(s)
}

// startsWithLogin reports whether s starts as "user:password@host" does.
func startsWithLogin(s string) bool {
	login, ok := secret.FindLogin(s)
	return ok && login.Start == 0 && s[login.Colon] == ':' && !strings.Contains(s[:login.End], " ")
}

// nestedKind returns the structure of a decoded value, or "" if it has none.
func nestedKind(value string, mayBeForm bool) Kind {
	switch {
	case isJSON(value):
		return JSON
	case strings.Contains(strings.TrimSpace(value), "\n"): // a text of several lines is no link
		return ""
	case isList(value):
		return List
	case isNestedURL(value):
		return URL
	case mayBeForm && isNestedForm(value):
		return Form
	}
	return ""
}

// isList reports whether s is URLs and names with single spaces between, and not
// a sentence or one URL with a space in it.
func isList(s string) bool {
	if !strings.Contains(s, " ") || !strings.Contains(s, "://") {
		return false
	}
	urls, names := 0, 0
	for word := range strings.SplitSeq(s, " ") {
		switch scheme, rest := schemeOf(word); {
		case scheme != "" && strings.HasPrefix(rest, "//"):
			urls++
		case word == "openid", word == "email", word == "profile", word == "offline_access":
			names++
		case word == "" || kernel.Span(word, hostBytes) < len(word):
			return false
		}
	}
	return urls > 1 || names > 0
}

// isNestedURL is isURL for a decoded value, which is far more often plain data.
func isNestedURL(s string) bool {
	switch scheme, rest := schemeOf(s); {
	case scheme == "" && strings.HasPrefix(s, "/"):
		return strings.ContainsAny(s, "?%")
	case strings.HasPrefix(rest, "//"):
		authority, _, _ := strings.Cut(rest[len("//"):], "/")
		return !strings.Contains(authority, " ")
	case scheme != "":
		return rest != "" && (isKnown(scheme) || strings.Contains(rest, "?")) && !strings.Contains(rest, " ")
	}
	return strings.ContainsAny(s, "?%") && !strings.Contains(s, " ") && isURL(s)
}

// lacksScheme reports whether s starts with an authority, as "example.com/a",
// "host:8080" and "user:password@host" do, and "notes.txt" does not.
func lacksScheme(s string) bool {
	name := s[:kernel.Span(s, hostBytes)]
	rest := s[len(name):]
	switch {
	case strings.HasPrefix(s, "["):
		literal, _, _ := strings.Cut(s[1:], "]")
		_, err := host.ParseIPv6(literal)
		return err == nil
	case startsWithLogin(s):
		return true
	case name == "" || name[0] == '.' || strings.HasPrefix(rest, "://"):
		return false
	case strings.HasPrefix(rest, ":"):
		port := rest[1 : 1+indexAnyOrEnd(rest[1:], "/?#")]
		// "12:30" and "Psalm_23:4" are not hosts and ports.
		isWords := strings.Trim(name, "0123456789") == "" || strings.Contains(name, "_") && name != strings.ToLower(name)
		return !isKnown(strings.ToLower(name)) && isPort(port) && !isWords
	case rest != "" && strings.IndexByte("/?#", rest[0]) < 0:
		return false
	}
	return isHostName(strings.ToLower(name), strings.HasPrefix(rest, "/"))
}

func isHostName(name string, hasPath bool) bool {
	if _, err := netip.ParseAddr(name); err == nil || name == "localhost" || strings.HasPrefix(name, "www.") {
		return true
	}
	dot := strings.LastIndexByte(name, '.')
	switch last := name[dot+1:]; last {
	case "com", "org", "net", "edu", "gov", "io":
		return dot > 0
	case "php", "html", "htm", "asp", "aspx", "jsp", "cgi", "js", "git":
		return false
	default:
		return dot > 0 && hasPath && len(last) > 1 && !strings.ContainsAny(last, "0123456789_~")
	}
}

func isPort(s string) bool {
	_, err := strconv.ParseUint(s, 10, 16)
	return err == nil
}

// brokenScheme returns the length of a start such as "://" or "https//", or 0.
func brokenScheme(s string) int {
	for _, start := range [...]string{"://", "http//", "https//", "http;//", "https;//", "http: //", "https: //"} {
		if strings.HasPrefix(s, start) {
			return len(start)
		}
	}
	return 0
}

// isForm reports whether s starts with a key and an '=' that is not padding.
func isForm(s string) bool {
	n := kernel.Span(s, keyBytes)
	if n == 0 || n == len(s) || s[n] != '=' || s[0] == ':' {
		return false
	}
	isPadding := strings.Trim(s[n:], "=") == "" && len(s)%4 == 0 && kernel.Span(s, base64Bytes) == n
	return !isPadding
}

// isNestedForm is isForm for a decoded value, which may be base64 or a phrase.
func isNestedForm(s string) bool {
	key, value, _ := strings.Cut(s, "=")
	return strings.Trim(value, "=") != "" && isForm(s) && !strings.ContainsAny(key, "+:") && !strings.ContainsAny(value, " ;")
}

// isJSON reports whether s is a JSON object or array.
func isJSON(s string) bool {
	s = strings.TrimLeft(s, " \t\r\n")
	return s != "" && (s[0] == '{' || s[0] == '[') && jsontext.Value(s).IsValid(tolerantJSON...)
}

func indexAnyOrEnd(s, chars string) int {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return i
	}
	return len(s)
}
