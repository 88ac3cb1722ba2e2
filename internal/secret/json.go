package secret

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// skipJSONSpace skips white space, and the '+' that a form encoder writes for it.
func (s *scanner) skipJSONSpace(i int) int {
	blanks := " \t+"
	if s.whole || s.depth > 0 {
		blanks = " \t+\r\n"
	}
	return len(s.text) - len(strings.TrimLeft(s.text[i:], blanks))
}

// jsonScalar finds the end of a value without quotes. A literal such as null is no secret.
func (s *scanner) jsonScalar(span Span) Span {
	span.End = span.Start
	for !isOneOf(byteAt(s.text, span.End), " \t\r\n,]}") {
		span.End++
	}
	value := s.text[span.Start:span.End]
	if isAnyWord(value, "true", "false", "null", "none", "nil") {
		span.End = span.Start
	}
	span.isNumber = all(value, func(c byte) bool { return escape.IsDigit(c) || isOneOf(c, "-.") })
	return span
}

// hideJSON hides each value in the array or object at span.Start, but not the keys.
func (s *scanner) hideJSON(span Span, out *output) {
	i := span.Start
	for depth := 0; lineBytes.Has(byteAt(s.text, i)); i = s.skipJSONSpace(i) {
		value := Span{Start: i, Kind: span.Kind}
		switch c := s.text[i]; {
		case c == '[' || c == '{':
			depth, i = depth+1, i+1
		case c == ']' || c == '}':
			depth, i = depth-1, i+1
		case isOneOf(c, ",:=>"):
			i++
		case isQuote(c):
			value.Start, value.End = i+1, closingQuote(s.text, i)
			if i = value.End; byteAt(s.text, i) == c {
				i++
			}
			if !isOneOf(byteAt(s.text, s.skipJSONSpace(i)), ":=") {
				s.hide(value, out)
			}
		default:
			value = s.jsonScalar(value)
			s.hide(value, out)
			i = max(value.End, i+kernel.Span(s.text[i:], schemeBytes), i+1)
		}
		if depth == 0 {
			break
		}
	}
	s.finish(i, out)
}
