package secret

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// This file judges whether what follows a secret's name is a secret, and where it starts.

// valueStart returns where a setting's value starts, if it has one that is secret.
func (s *scanner) valueStart(t setting) (start int, ok bool) {
	start = t.separator + 1
	start += colourLen(s.text[start:])
	isColon := s.text[t.separator] == ':'
	switch rest := s.text[start:]; {
	case t.style == query:
	case isColon && strings.HasPrefix(rest, `= "`):
		start += len("= ")
	case !isColon && strings.HasPrefix(rest, " ") && startsSetting(rest[1:]) && byteAt(s.text, t.separator-1) != ' ':
		return 0, false
	case strings.HasPrefix(rest, "= "), isColon && strings.HasPrefix(rest, ":"): // these are operators
		return 0, false
	case strings.HasPrefix(rest, "/") && (t.name == "PWD" || t.name == "OLDPWD") && t.style != connection: // the shell's directory
		return 0, false
	case t.quotedName:
		start = s.skipJSONSpace(len(s.text) - len(strings.TrimPrefix(rest, ">")))
	case strings.HasPrefix(rest, ">") && isOneOf(byteAt(rest, 1), ` "'`): // Ruby and PHP write "=>"
		start = len(s.text) - len(strings.TrimLeft(rest[len(">"):], " "))
	case s.depth > 0 && byteAt(s.text, t.separator-1) == '+': // a form encoder's spaces
		start = len(s.text) - len(strings.TrimLeft(rest, "+"))
	case isColon, t.ownLine && t.style == variable, byteAt(s.text, t.separator-1) == ' ':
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
	case !isOneOf(byteAt(s.text, t.nameStart-1), " \t\r\n{([,;\uFEFF"), strings.HasPrefix(word, "//"), word == "{", word == "[", isBlockStart(word):
		return false
	case start == t.separator+1: // but not a line number
		return t.kind == Password || !all(strings.TrimRight(word, ")"), escape.IsDigit)
	case t.ownLine:
		return t.kind == Password || !isProse || len(word) == len(line)
	}
	return !isProse && len(word) >= len("1234") && (t.kind == Password || !all(word, escape.IsDigit))
}

func isBlockStart(value string) bool {
	return value != "" && isOneOf(value[0], "|>") && strings.Trim(value[1:], "+-") == ""
}

// closingBracket returns the offset of the first ']' after open that ends a word,
// or else of the line's end.
func closingBracket(text string, open int) int {
	i := open + 1
	for lineBytes.Has(byteAt(text, i)) && (text[i] != ']' || !isOneOf(byteAt(text, i+1), " \t\r\n],}")) {
		i++
	}
	return i
}

// isHarmless reports whether a bare value shows that its name means something else,
// as in "pass=12 fail=0", "sig=SIGTERM" and "mountToken: false".
func isHarmless(t setting, value string) bool {
	switch t.name {
	case "pass":
		return len(value) < len("1234") && all(value, escape.IsDigit)
	case "sig":
		return strings.HasPrefix(value, "SIG") && all(value, isUpper)
	}
	return t.kind == Token && isAnyWord(value, "true", "false", "null")
}

// isKey reports whether the value of a name such as "key" or "code" is a
// credential, and not a path or a word.
func isKey(value string) bool {
	return looksRandom(value) && strings.Count(value, "/")+strings.Count(value, "%2F") <= 1 && !strings.Contains(value[len(value)-len(".html"):], ".")
}
