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
	t, sure := s.nameBefore(i, &out.lastName)
	if s.text[i] == ':' && t.nameStart > 0 && isOneOf(s.text[t.nameStart-1], ` "'`) && s.curlLogin(t.nameStart, i, out) {
		return
	}
	if t.kind == None || s.enterString(i, out) {
		return
	}
	s.readSurroundings(&t)
	start, ok := s.valueStart(t)
	if rest := strings.TrimSpace(s.lineAfter(i + 1)); sure && s.depth == 0 { // as in YAML, PEM and JSON
		out.runsOn = out.runsOn || endsKeyHeader(rest) || t.quotedName && (rest == "" || rest == "[") || t.ownLine && isBlockStart(rest)
	}
	if !ok {
		return
	}
	span := Span{Start: start, Kind: t.kind}
	switch c := s.text[start]; {
	case t.quotedName && (c == '[' || c == '{'):
		if sure {
			span.Start += len(s.text[start:]) - len(strings.TrimPrefix(s.text[start:], "[]string")) // Go's %#v
			s.hideJSON(span, out)
		}
		return
	case sure && c == '[' && s.text[i] == ':' && start == i+1: // Go's %v of a header or of url.Values
		span.Start, span.End = start+1, closingBracket(s.text, start)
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
	if t.style != query && !isQuote(s.text[start]) && isHarmless(t, s.text[span.Start:span.End]) {
		return
	}
	if s.hide(span, out); isQuote(s.text[start]) {
		s.quotes = span.End + 1
	}
}

// followsPlainKey is a quick test for most of a log's '=': those after a plain key
// of a query that is no secret's.
func (s *scanner) followsPlainKey(i int) bool {
	start := backOver(s.text, max(i-longestName, 0), i, plainKeyBytes)
	before := byteAt(s.text, start-1)
	return (before == '&' || before == '?') && stemOf(s.text[start:i]) == None
}

// nameBefore reads the name that the separator at offset i follows.
func (s *scanner) nameBefore(i int, last *knownName) (t setting, sure bool) {
	floor, end := max(i-longestName, 0), i
	plusIsBlank := s.text[i] == ':' || s.depth > 0 // a form encoder writes it for a space, but "+=" is an operator
	for end > floor && (s.text[end-1] == ' ' || s.text[end-1] == '\t' || s.text[end-1] == '+' && plusIsBlank) {
		end--
	}
	if byteAt(s.text, end-1) == 'm' && end > floor && !escape.IsLetter(byteAt(s.text, end-2)) {
		end = floor + len(trimColour(s.text[floor:end]))
	}
	quoted := end > floor && isQuote(s.text[end-1])
	for end > floor && isQuote(s.text[end-1]) { // CSV doubles it
		end--
	}
	start := backOver(s.text, floor, end, nameBytes)
	if name := s.text[start:end]; s.text[i] == ':' && !strings.HasSuffix(name, "]") {
		start += strings.LastIndexByte(name, '[') + 1 // as in "map[token:"
	}
	if quoted {
		if open := strings.LastIndexByte(s.text[floor:start], s.text[end]); open >= 0 && !strings.ContainsAny(s.text[floor+open:start], "\n=:/?") {
			start = floor + open + 1
		} else if start > floor && s.text[start-1] != '\n' {
			return t, false
		}
	}
	name := s.text[start:end]
	switch {
	case strings.IndexByte(name, '%') >= 0:
		if s.text[i] == ':' { // this is JSON with escaped quotes, and so a layer further in
			return t, false
		}
		var buffer [longestName]byte
		t.kind, sure = nameKind(kernel.String(percents.appendUnescaped(buffer[:0], name)))
	case quoted && strings.Contains(name, `\u`):
		var buffer [longestName]byte
		t.kind, sure = nameKind(kernel.String(backslashes.appendUnescaped(buffer[:0], name)))
	case isAnyWord(name, "value"):
		t.kind, sure = s.pairedKind(start), true
	default:
		t.kind, sure = last.kindOf(name)
	}
	t.name, t.nameStart, t.quotedName, t.separator = name, start, quoted, i
	return t, sure
}

func (s *scanner) readSurroundings(t *setting) {
	line, complete := s.lineBefore(t.nameStart)
	lead := strings.Trim(line, " \t\uFEFF")
	// The start of a string is more often the start of a message than of a file.
	startsLine := complete && (s.depth == 0 || len(line) < t.nameStart)
	t.ownLine = startsLine && (isAnyWord(lead, "", "-", "#", "export", "set", "env") || strings.HasSuffix(lead, " |")) // as Docker Compose starts it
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
