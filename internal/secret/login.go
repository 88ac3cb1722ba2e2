package secret

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// A Login says that text[Start:End] is a user name and perhaps a password, and
// that an '@' follows. The password starts after Colon, which is End if there is
// none. In Oracle's "user/password@", Colon is the offset of the slash.
type Login struct{ Start, Colon, End int }

// FindLogin returns the login of a URL or a connection string as its author meant
// it, even if the password holds a raw '@', '/', '?' or '#'.
func FindLogin(url string) (Login, bool) {
	at := strings.IndexByte(url, '@')
	if at < 0 {
		return Login{}, false
	}
	s := scanner{text: url, whole: true, nextAt: -1, nextSlashes: -1, nextBlank: -1}
	start := len(url) - len(strings.TrimLeft(url, " \t\r\n"))
	if strings.HasPrefix(url[start:], "//") {
		return s.loginFrom(start+len("//"), "")
	}
	// Several schemes may come first, as in "jdbc:mysql://".
	i := start + kernel.Span(url[start:], userBytes)
	for ; byteAt(url, i) == ':'; i += 1 + kernel.Span(url[i+1:], userBytes) {
		if login, ok := s.loginAtColon(i); ok || strings.HasPrefix(url[i:], "://") {
			return login, ok
		}
	}
	if login, ok := s.slashLogin(at); ok && login.Start <= i {
		return login, true
	}
	// This is "git@host:path" or "user@host/path", but not an email address.
	if user := url[start:at]; user != "" && kernel.Span(user, userBytes) == len(user) {
		host := url[at+1:]
		return Login{start, at, at}, isOneOf(byteAt(host, kernel.Span(host, schemeBytes)), ":/(")
	}
	return Login{}, false
}

// DropLogin returns url without the login that [FindLogin] finds.
func DropLogin(url string) string {
	login, ok := FindLogin(url)
	switch {
	case !ok:
		return url
	case url[login.Colon] == '/': // Oracle needs its '@' even with no login
		return url[:login.Start] + url[login.End:]
	}
	return url[:login.Start] + url[login.End+len("@"):]
}

// loginAtColon returns the login that follows the scheme whose colon is at offset
// i, or whose user name ends there.
func (s *scanner) loginAtColon(i int) (Login, bool) {
	at, ok := s.atAfter(i)
	if !ok || at-i > reach && !s.whole && at > s.wordEnd(i) {
		return Login{}, false
	}
	floor, rest := max(s.done, i-reach), s.text[i+1:]
	scheme := s.text[backOver(s.text, floor, i, schemeBytes):i]
	switch {
	case strings.HasPrefix(rest, "//"):
		return s.loginFrom(i+len("://"), scheme)
	case strings.HasPrefix(rest, `\/`), len(rest) > len("%2F%2F") && isAnyWord(rest[:len("%2F%2F")], "%2F%2F"):
		return Login{}, false // it is a layer further in
	case isAnyWord(scheme, "thin", "oci", "oci8"): // Oracle's drivers
		slash := i + 1 + kernel.Span(rest, nameBytes)
		if byteAt(s.text, slash) != '/' {
			return Login{}, false
		}
		return s.bestReading(reading{Login: Login{i + 1, slash, -1}})
	case isAnyWord(scheme, "http", "https", "ws", "wss", "ftp", "sip", "sips"): // these need no slashes
		return s.loginFrom(len(s.text)-len(strings.TrimLeft(rest, `/\`)), scheme)
	}
	start := backOver(s.text, floor, i, userBytes)
	if strings.HasSuffix(s.text[:start], "//") && byteAt(s.text, start-len("://")) != ':' {
		return s.loginFrom(start, "")
	}
	return s.bareLogin(start, i, at)
}

// bareLogin reads "user:password@host" with no scheme before it. The first '@'
// after the colon is at offset at.
func (s *scanner) bareLogin(start, colon, at int) (Login, bool) {
	user := s.text[start:colon]
	isRemotePath := strings.Contains(user, "@") && isOneOf(s.text[colon+1], "/~") // as in "ann@host:/tmp/a@b"
	if user == "" || isRemotePath || colon < s.noBareLogin || isLabel(user) || !isOneOf(byteAt(s.text, start-1), " \t\r\n\"'`=([{<>,;") ||
		at > s.wordEnd(colon) && (!s.whole || start > 0 || s.text[colon+1] == ' ') || s.index(&s.nextSlashes, colon, "://") < at {
		return Login{}, false
	}
	login, ok := s.loginFrom(start, "")
	if !ok || login.Colon != colon {
		return Login{}, false
	}
	host := hostAt(s.text, login.End+1)
	isAddress := host.grade == hostWithPort || byteAt(s.text, host.end) == '/'
	isList := !s.whole && strings.ContainsAny(s.text[colon:login.End], `,;|"`)
	if host.grade == noHost || isList && !isAddress {
		s.noBareLogin = login.End
		return Login{}, false
	}
	return login, true
}

// isLabel reports whether a word before a colon is a scheme or a label, and no user.
func isLabel(word string) bool {
	isHour := all(word, escape.IsDigit) && len(word) <= len("12") || len(word) == len("2006-01-02T15") && word[len("2006-01-02")] == 'T' && word[len("2006")] == '-'
	return isHour || strings.HasPrefix(word, "git@") || isAnyWord(word,
		"mailto", "xmpp", "acct", "urn", "tag", "cid", "mid", "news", "tel", "sms", "data", "file", "magnet", "javascript", "geo",
		"jdbc", "pkg", "npm", "jsr", "from", "to", "cc", "bcc", "reply-to", "email", "e-mail", "mail", "smtp", "contact", "author",
		"owner", "sender", "recipient", "assignee", "site", "id", "serviceAccount", "group", "rfc822")
}

// slashLogin reads Oracle's "user/password@host", whose first '@' is at offset at.
// A path or a package's version looks much the same, so it needs another sign.
func (s *scanner) slashLogin(at int) (Login, bool) {
	floor := max(s.done, at-reach)
	if strings.IndexByte(s.text[floor:at], '/') < 0 {
		return Login{}, false
	}
	word := backOver(s.text, floor, at, wordBytes)
	slash := word + strings.IndexByte(s.text[word:at], '/')
	if slash < word || slash+1 == at {
		return Login{}, false
	}
	start := backOver(s.text, word, slash, nameBytes)
	if user := s.text[start:slash]; user == "" || !escape.IsLetter(user[0]) || strings.Contains(user, ".") {
		return Login{}, false
	}
	rest := s.lineAfter(at)
	rest = rest[:kernel.Span(rest, wordBytes)]
	end := at + strings.LastIndexByte(rest[:indexOrEnd(rest, "=")], '@')
	host := hostAt(s.text, end+1)

	before, _ := s.lineBefore(start)
	command := strings.TrimRight(before, ` "'=`)
	command = command[backOver(command, 0, len(command), nameBytes):]
	password := s.text[slash+1 : end]
	switch {
	case !isOneOf(byteAt(s.text, start-1), " \t\r\n\"'`=("):
		return Login{}, false
	case isAnyWord(command, "sqlplus", "sqlldr", "expdp", "impdp", "userid", "conn", "connect"):
	case host.grade == hostWithPort, strings.HasPrefix(s.text[end:], "@//"), strings.HasPrefix(s.text[end:], "@("):
	case strings.Contains(password, "/") || host.grade == noHost:
		return Login{}, false
	case !strings.ContainsAny(password, "0123456789") || password == strings.ToLower(password):
		return Login{}, false
	}
	return Login{start, slash, end}, true
}

func indexOrEnd(s, chars string) int {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return i
	}
	return len(s)
}
