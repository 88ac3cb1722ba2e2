package secret

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// A setting is a name and a value: a parameter, a JSON field, a header, or a part
// of a connection string or an env file.
type setting struct {
	name       string
	kind       Kind
	nameStart  int
	quotedName bool
	separator  int // the offset of its '=' or ':'
	style      style
	ownLine    bool // only indentation or "export" comes before it
}

// A style is the syntax around a setting, which says what ends its value.
type style uint8

const (
	loose      style = iota // only the start of another setting or word shows the end
	query                   // ?a=1&b=2
	connection              // a=1;b=2
	variable                // DB_PASSWORD=1, or db.password=1 on a line of its own
)

// setting hides the value after the '=' or ':' at offset i, if its name is a secret's.
func (s *scanner) setting(i int, out *output) {
	t, sure := s.nameBefore(i)
	if t.kind == None || s.enterString(i, out) {
		return
	}
	s.readSurroundings(&t)
	start, ok := s.valueStart(t)
	if !ok {
		return
	}
	span := Span{Start: start, Kind: t.kind}
	switch c := s.text[start]; {
	case t.quotedName && (c == '[' || c == '{'):
		if sure {
			s.hideJSON(span, out)
		}
		return
	case isQuote(c) && t.style != query:
		span.Start, span.End = start+1, closingQuote(s.text, start)
	case !sure: // this ends at a '=', since what is not hidden is searched again
		span.End = len(s.text) - len(strings.TrimLeft(s.text[start+kernel.Span(s.text[start:], tokenBytes):], "="))
	case t.quotedName:
		span = s.jsonScalar(span)
	default:
		span.End = s.valueEnd(t, start)
	}
	if !sure && !isKey(s.text[span.Start:span.End]) {
		return
	}
	if s.hide(span, out); isQuote(s.text[start]) {
		s.quotes = span.End + 1
	}
}

// isKey reports whether the value of a name such as "key" or "code" is a
// credential, and not a path or a word.
func isKey(value string) bool {
	return looksRandom(value) && strings.Count(value, "/")+strings.Count(value, "%2F") <= 1 && !strings.Contains(value[len(value)-len(".html"):], ".")
}

// nameBefore reads the name that the separator at offset i follows.
func (s *scanner) nameBefore(i int) (t setting, sure bool) {
	floor, end := max(i-longestName, 0), i
	for end > floor && (s.text[end-1] == ' ' || s.text[end-1] == '\t') {
		end--
	}
	quoted := end > floor && isQuote(s.text[end-1])
	for end > floor && isQuote(s.text[end-1]) { // CSV doubles it
		end--
	}
	start := backOver(s.text, floor, end, nameBytes)
	if quoted {
		if open := strings.LastIndexByte(s.text[floor:start], s.text[end]); open >= 0 && !strings.ContainsAny(s.text[floor+open:start], "\n=:/?") {
			start = floor + open + 1
		} else if start > floor && s.text[start-1] != '\n' {
			return t, false
		}
	}
	name := s.text[start:end]
	if strings.IndexByte(name, '%') >= 0 {
		if s.text[i] == ':' { // this is JSON with escaped quotes, and so a layer further in
			return t, false
		}
		var buffer [longestName]byte
		t.kind, sure = nameKind(kernel.String(percents.appendUnescaped(buffer[:0], name)))
	} else {
		t.kind, sure = nameKind(name)
	}
	t.name, t.nameStart, t.quotedName, t.separator = name, start, quoted, i
	return t, sure
}

func (s *scanner) readSurroundings(t *setting) {
	line, complete := s.lineBefore(t.nameStart)
	lead := strings.Trim(line, " \t\uFEFF")
	// The start of a string is more often the start of a message than of a file.
	startsLine := complete && (s.depth == 0 || len(line) < t.nameStart)
	t.ownLine = startsLine && isAnyWord(lead, "", "-", "#", "export", "set", "env")
	switch before := byteAt(line, len(line)-1); {
	case s.text[t.separator] == ':' || t.quotedName:
	case isOneOf(before, "?&"), before == '#' && lead != "#", strings.HasSuffix(line, "&amp;"), strings.Contains(t.name, "%"):
		t.style = query
	case strings.HasSuffix(lead, ";"):
		t.style = connection
	case t.name != "PWD" && t.name == strings.ToUpper(t.name), t.ownLine && !s.whole && strings.Contains(t.name, "."):
		t.style = variable
	}
}

// valueStart returns where a setting's value starts, if it has one that is secret.
func (s *scanner) valueStart(t setting) (start int, ok bool) {
	start = t.separator + 1
	isColon := s.text[t.separator] == ':'
	switch rest := s.text[start:]; {
	case t.style == query:
	case strings.HasPrefix(rest, "= "), isColon && strings.HasPrefix(rest, ":"): // these are operators
		return 0, false
	case strings.HasPrefix(rest, "/") && (t.name == "PWD" || t.name == "OLDPWD") && t.style != connection: // the shell's directory
		return 0, false
	case t.quotedName:
		start = s.skipJSONSpace(len(s.text) - len(strings.TrimPrefix(rest, ">")))
	case strings.HasPrefix(rest, ">") && isOneOf(byteAt(rest, 1), ` "'`): // Ruby and PHP write "=>"
		start = len(s.text) - len(strings.TrimLeft(rest[len(">"):], " "))
	case isColon, t.ownLine && t.style == variable, t.nameStart+len(t.name) < t.separator:
		start = len(s.text) - len(strings.TrimLeft(rest, " \t"))
	}
	line := s.lineAfter(start)
	switch {
	case line == "" || isReference(line) || isColon && strings.HasPrefix(t.name, "$"):
		return 0, false
	case isQuote(line[0]):
		return start, true
	case t.quotedName: // in Markdown, prose follows a name in backquotes
		return start, s.text[t.nameStart+len(t.name)] != '`'
	}
	if scheme, _, ok := strings.Cut(line, " "); ok && t.kind == Token && t.style != query && isAuthScheme(scheme) {
		return start + len(scheme+" "), len(line) > len(scheme+" ")
	}
	return start, !isColon || s.isLabelled(t, start)
}

// isReference reports whether line starts with a value that only names a secret, as
// "${TOKEN}", "$(TOKEN)" and "{{ secrets.TOKEN }}" do.
func isReference(line string) bool {
	line = strings.TrimLeft(line, `"'`)
	if !strings.HasPrefix(line, "${") && !strings.HasPrefix(line, "$(") && !strings.HasPrefix(line, "{{") {
		return false
	}
	name := strings.TrimLeft(line[len("${"):], "{ ")
	rest := strings.TrimLeft(name[kernel.Span(name, nameBytes):], " ")
	after := strings.TrimLeft(rest, "})")
	return after != rest && isOneOf(byteAt(after, 0), " \t\n\"'")
}

// isAuthScheme reports whether word comes before the credentials of an Authorization header.
func isAuthScheme(word string) bool {
	return isAnyWord(word, "Bearer", "Basic", "Token", "Bot", "Negotiate", "NTLM", "OAuth", "ApiKey", "Api-Key", "Key", "DPoP", "JWT", "SSWS",
		"AWS", "AWS4-HMAC-SHA256", "SharedKey", "Splunk")
}

// isLabelled tells "password: hunter2" from "bad password: too short", and from a
// name that is part of a path or an identifier.
func (s *scanner) isLabelled(t setting, start int) bool {
	line := s.lineAfter(start)
	word := line[:kernel.Span(line, wordBytes)]
	isProse := all(strings.TrimRight(word, ".,;:!?)"), escape.IsLetter) && !looksRandom(word)
	switch {
	case !isOneOf(byteAt(s.text, t.nameStart-1), " \t\r\n{(,;\uFEFF"), strings.HasPrefix(word, "//"), len(word) == 1 && isOneOf(word[0], "{[|>"):
		return false
	case start == t.separator+1:
		return true
	case t.ownLine:
		return t.kind == Password || !isProse || len(word) == len(line)
	}
	return !isProse && len(word) >= len("1234") && (t.kind == Password || !all(word, escape.IsDigit))
}
