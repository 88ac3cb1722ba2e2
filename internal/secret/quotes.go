package secret

import (
	"strings"

	"github.com/percent/percent/internal/kernel"
)

// enterString reports whether offset i lies in a quoted string. If so, it searches
// the string as a layer, so that no value runs past the closing quote.
//
// Quotes are followed only when there may be a secret, which spares most lines.
func (s *scanner) enterString(i int, out *output) bool {
	at := max(s.quotes, s.done)
	if at > i {
		return false
	}
	at += strings.LastIndexByte(s.text[at:i], '\n') + 1
	open, end, ok := stringAround(s.text, at, i)
	if !ok {
		s.quotes = i
		return false
	}
	e := verbatim
	if s.text[open] == '"' && open+1+kernel.Span(s.text[open+1:end], unescaped) < end {
		e = backslashes
	}
	s.enter(open+1, end, e, out)
	s.quotes = end + 1
	return true
}

// stringAround follows the quotes of a line from offset at, where no string is
// open. It returns those of the string that holds offset i.
func stringAround(text string, at, i int) (open, end int, ok bool) {
	for ; at < i; at++ {
		if at += kernel.Span(text[at:i], unquoted); at == i || !opensString(text, at) {
			continue
		}
		if end = closingQuote(text, at); end >= i {
			return at, end, true
		}
		at = end
	}
	return 0, 0, false
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

// opensString tells an opening quote from an apostrophe, and from a quote in a value.
func opensString(text string, i int) bool {
	return isQuote(text[i]) && isOneOf(byteAt(text, i-1), " \t\r\n=:,;([{<>+")
}

// closingQuote returns the offset of the quote that closes the one at open, or
// else of the line's end. A quote with more of a word after it closes nothing.
func closingQuote(text string, open int) int {
	quote := text[open]
	for i := open + 1; i < len(text); i++ {
		i += kernel.Span(text[i:], unquoted)
		switch c, next := byteAt(text, i), byteAt(text, i+1); {
		case c == '\n' && byteAt(text, i-1) == '\r':
			return i - 1
		case c == '\n':
			return i
		case c == '\\' && next != '\n', c == quote && next == quote:
			i++
		case c == quote && endsString(text[i+1:]):
			return i
		}
	}
	return len(text)
}

// endsString reports whether a closing quote is likely before rest.
func endsString(rest string) bool {
	c := byteAt(rest, 0)
	return isOneOf(c, " \t\r\n,;:)]}>&=+|") || strings.HasPrefix(rest, "/>") || c == '.' && !wordBytes.Has(byteAt(rest, 1))
}

// trimClosers returns end, less the punctuation of the sentence or the brackets
// around text[start:end], which is the last value of its word.
func (s *scanner) trimClosers(start, end int) int {
	if s.whole {
		return end
	}
	if end > start && isOneOf(s.text[end-1], ",;") && isOneOf(byteAt(s.text, end), " \t") {
		end--
	}
	if end > start && isOneOf(s.text[end-1], ")]}>'`") && s.closes(end-1, start) {
		end--
	}
	return end
}

// closes reports whether the quote or bracket at offset i was opened before the
// value at start.
func (s *scanner) closes(i, start int) bool {
	line, _ := s.lineBefore(start)
	closer := s.text[i : i+1]
	kind := strings.Index(")]}>", closer)
	if kind < 0 {
		return strings.Count(line, closer)%2 == 1
	}
	opener, value := "([{<"[kind:kind+1], s.text[max(start, i-reach):i]
	return strings.Count(line, opener) > strings.Count(line, closer) && strings.Count(value, opener) <= strings.Count(value, closer)
}
