package secret

import (
	"strings"

	"github.com/percent/percent/internal/kernel"
)

// This file finds the values whose name is not joined to them by a '=' or a ':'.

// element hides the text of an XML element, whose opening tag ends at offset i.
func (s *scanner) element(i int, out *output) {
	start := backOver(s.text, max(i-longestName, 0), i, nameBytes)
	name := s.text[start:i]
	if !isOneOf(byteAt(s.text, start-1), "<:") || NameKind(name) == None {
		return
	}
	// Without its closing tag, this is a placeholder such as "<password>".
	value := s.text[i+1:]
	value = value[:kernel.Span(value, elementBytes)]
	end := i + 1 + len(value)
	if strings.HasPrefix(s.text[end:], "</") && strings.Contains(s.lineAfter(end), name+">") && !isReference(value) && !s.enterString(i, out) {
		s.hide(Span{Start: i + 1, End: end, Kind: NameKind(name)}, out)
	}
}

// flag hides the argument after a flag such as "--password", which starts at offset i.
func (s *scanner) flag(i int, out *output) {
	if !strings.HasPrefix(s.text[i:], "--") || !isOneOf(byteAt(s.text, i-1), " \t\n\"'=") {
		return
	}
	line := s.lineAfter(i)
	if strings.HasPrefix(line, "-----BEGIN ") && endsKeyHeader(line) {
		out.runsOn = true
	}
	name := line[:kernel.Span(line, nameBytes)]
	kind := NameKind(name)
	if kind == None || isSwitch(name) {
		return
	}
	gap := len(line[len(name):]) - len(strings.TrimLeft(line[len(name):], ` ",`))
	value, start := line[len(name)+gap:], i+len(name)+gap
	switch between := line[len(name):][:gap]; {
	case value == "" || isOneOf(value[0], "-<|") || isReference(value):
	case between == `","` || between == `", "`: // a list of arguments in JSON
		s.hideQuoted(start-1, kind, out)
	case between != " " && between != ` "` || s.enterString(i, out):
	case between == ` "`:
		s.hideQuoted(start-1, kind, out)
	case isQuote(value[0]):
		s.hideQuoted(start, kind, out)
	default:
		s.hide(Span{Start: start, End: start + kernel.Span(s.text[start:], wordBytes), Kind: kind}, out)
	}
}

// isSwitch reports whether a flag that speaks of a secret takes no argument.
func isSwitch(flag string) bool {
	return strings.HasSuffix(flag, "-stdin") || strings.HasPrefix(flag, "--no-") || strings.HasPrefix(flag, "--ask-") || strings.HasPrefix(flag, "--with-")
}

func (s *scanner) hideQuoted(open int, kind Kind, out *output) {
	end := closingQuote(s.text, open)
	s.hide(Span{Start: open + 1, End: end, Kind: kind}, out)
	s.quotes = end + 1
}

// endsKeyHeader reports whether a line ends as the first of a private key in PEM does.
func endsKeyHeader(line string) bool { return strings.HasSuffix(line, "PRIVATE KEY-----") }

// curlLogin hides the password of "curl -u user:password", whose colon is at offset i.
func (s *scanner) curlLogin(userStart, i int, out *output) bool {
	before := strings.TrimRight(s.text[max(userStart-len(` --user "`), 0):userStart], `"'`)
	if !strings.HasSuffix(before, " -u ") && !strings.HasSuffix(before, " --user ") {
		return false
	}
	if line, _ := s.lineBefore(userStart); !strings.Contains(line, "curl") || isReference(s.lineAfter(i+1)) {
		return false
	}
	end := i + kernel.Span(s.text[i:], wordBytes)
	if isQuote(s.text[userStart-1]) {
		end = closingQuote(s.text, userStart-1)
	} else if s.enterString(i, out) {
		return true
	}
	s.hide(Span{Start: i + 1, End: end, Kind: Password}, out)
	s.quotes = end + 1
	return true
}

// pairedKind returns the kind of a setting called "value" that starts at offset i,
// from the name before it, as in {"name":"password","value":"…"} and in XML.
func (s *scanner) pairedKind(i int) Kind {
	before := strings.TrimRight(s.text[max(i-longestName, 0):i], `"', `)
	start := backOver(before, 0, len(before), nameBytes)
	label := strings.TrimRight(before[:start], `"':= `)
	if !isAnyWord(label[backOver(label, 0, len(label), nameBytes):], "name", "key") {
		return None
	}
	return NameKind(before[start:])
}

// trimColour returns s without the terminal's colour code at its end, if any.
func trimColour(s string) string {
	if i := strings.LastIndexByte(s, '\x1b'); i >= 0 && i+colourLen(s[i:]) == len(s) {
		return s[:i]
	}
	return s
}

// colourLen returns the length of the colour code that s starts with, or 0.
func colourLen(s string) int {
	if rest, ok := strings.CutPrefix(s, "\x1b["); ok {
		if rest = strings.TrimLeft(rest, "0123456789;"); strings.HasPrefix(rest, "m") {
			return len(s) - len(rest) + len("m")
		}
	}
	return 0
}
