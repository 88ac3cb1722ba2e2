package secret

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// This file finds where a value ends when no quote says so.

// valueEnd returns where a value without quotes ends.
func (s *scanner) valueEnd(t setting, start int) int {
	i := start
	if c := s.text[start]; c == '{' && t.style != query || isQuote(c) { // delimiters between these are data
		if c == '{' {
			c = '}'
		}
		line := s.lineAfter(start + 1)
		for n := strings.IndexByte(line, c); n >= 0; n = strings.IndexByte(line, c) {
			if i, line = i+n+1, line[n+1:]; byteAt(line, 0) != c {
				i++
				break
			}
			i, line = i+1, line[1:]
		}
	}
	for ; ; i++ {
		i += kernel.Span(s.text[i:], valueBytes)
		switch c := byteAt(s.text, i); {
		case c == '\r' || c == '\n':
			return i
		case c == ' ' || c == '\t':
			if s.whole && (t.style == query || !startsSetting(s.text[i+1:])) && t.kind == Password {
				continue
			}
			if more := s.moreWords(t, i); more > 0 {
				return i + more
			}
			if t.kind == Token && !s.whole && i > start+1 && s.text[i-1] == '.' { // a sentence ends
				i--
			}
			return s.trimClosers(start, i)
		case s.endsValue(t, start, i):
			return i
		}
	}
}

// endsValue reports whether the punctuation at offset i ends the value at start.
func (s *scanner) endsValue(t setting, start, i int) bool {
	c, rest := s.text[i], s.text[i+1:]
	switch c {
	case '&':
		if t.style == connection {
			return startsSetting(rest) && strings.Contains(s.wordBefore(t.nameStart), "?")
		}
		return t.style == query || t.endsBefore(rest) || t.style == loose && strings.HasPrefix(rest, "amp;")
	case ';':
		return t.style == connection || t.endsBefore(rest) || t.style == loose && !lineBytes.Has(byteAt(rest, 0))
	case ',':
		isCell := !s.whole && (strings.HasPrefix(rest, "http") && strings.Contains(rest[:min(len(rest), len("https://"))], "://") ||
			strings.Contains(s.wordBefore(t.nameStart), ",http"))
		return isCell || t.style == loose && startsSetting(rest)
	case '#':
		return t.kind == Token && (t.style == query || t.style == connection)
	case '?':
		return t.kind == Token && t.style == connection
	case '<':
		return !s.whole && (strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "br"))
	}
	next := byteAt(rest, 0)
	return !s.whole && (!wordBytes.Has(next) || isOneOf(next, ".,;:)]}<")) && s.closes(i, start)
}

// endsBefore reports whether rest, after a '&' or a ';', is the next setting of a
// form or a connection string that t starts.
func (t setting) endsBefore(rest string) bool {
	if t.style == query || !startsSetting(rest) {
		return false
	}
	// A variable's value may hold anything, so only a plain word ends it.
	name, _, _ := strings.Cut(rest, "=")
	return t.style == loose || !strings.Contains(t.name, "_") && len(name) >= len("user") && all(name, escape.IsLetter)
}

// moreWords returns how much of the text from the space at offset i still belongs
// to a password, as in "Password=open sesame;" or on a line of an env file.
func (s *scanner) moreWords(t setting, i int) int {
	if t.kind != Password || t.style == query {
		return 0
	}
	line := s.lineAfter(i)
	words, rest, closed := strings.Cut(line, ";")
	switch {
	case t.ownLine && (s.text[t.separator] == ':' || t.nameStart+len(t.name) < t.separator): // YAML or INI
		words, _, _ = strings.Cut(s.text[i:i+kernel.Span(s.text[i:], lineBytes)], " #")
	case strings.Contains(words, "="):
		return 0
	case closed && (t.style == connection || startsSetting(rest)):
	case t.style == connection:
		if before, _ := s.lineBefore(t.nameStart); !startsSetting(before) || strings.Count(before, "=") > strings.Count(before, ";")+1 {
			return 0
		}
	case t.ownLine && !strings.Contains(line, " -") && !strings.Contains(line, " ./"): // no command follows
		words, _, _ = strings.Cut(line, " #")
	default:
		return 0
	}
	return len(strings.TrimRight(words, " \t"))
}

// startsSetting reports whether s starts as "name=" or "Data Source=" does.
func startsSetting(s string) bool {
	s = s[:min(len(s), longestName)]
	n := kernel.Span(s, keyBytes)
	if n > 0 && isUpper(s[0]) && byteAt(s, n) == ' ' && isUpper(byteAt(s, n+1)) {
		n += 1 + kernel.Span(s[n+1:], nameBytes)
	}
	return n > 0 && byteAt(s, n) == '='
}
