package links

import (
	"strings"

	"github.com/percent/percent/internal/escape"
)

// This file is the rule for where a link starts in plain text.

// nextScheme finds the first link that starts at or after from and has its colon
// before limit. The body is what follows the scheme's ":" or "://".
func nextScheme(text string, from, limit int) (start, body int, ok bool) {
	for next := from; next < limit; {
		i := strings.IndexByte(text[next:limit], ':')
		if i < 0 {
			break
		}
		colon := next + i
		before, after := text[from:colon], text[colon+1:]
		if strings.HasPrefix(after, "//") {
			if n := schemeLen(before); n > 0 {
				return colon - n, colon + len("://"), true
			}
		} else if strings.HasPrefix(after, `\/\/`) {
			if n := schemeLen(before); n > 0 {
				return colon - n, colon + len(`:\/\/`), true
			}
		} else if n := hostlessSchemeLen(before, after); n > 0 {
			return colon - n, colon + len(":"), true
		}
		next = colon + 1
	}
	return 0, 0, false
}

// schemeLen returns the length of the scheme that text ends in, or 0.
func schemeLen(text string) int {
	// Whatever is stuck to the front of "http" is no part of it, but for "git+".
	for _, usual := range [...]string{"https", "http"} {
		if before, ok := cutSuffixFold(text, usual); ok && !strings.HasSuffix(before, "+") {
			return len(usual)
		}
	}
	const longest = 64
	n := 0
	for i := len(text) - 1; i >= max(0, len(text)-longest) && isSchemeByte(text[i]); i-- {
		if escape.IsLetter(text[i]) {
			n = len(text) - i
		}
	}
	return n
}

func isSchemeByte(c byte) bool {
	return escape.IsLetter(c) || escape.IsDigit(c) || c == '+' || c == '-' || c == '.'
}

// hostlessSchemeLen is schemeLen for the few links without "//" that can be told
// from a word before a colon, by what follows them.
func hostlessSchemeLen(before, after string) int {
	if before == "" || after == "" || !escape.IsLetter(before[len(before)-1]) || after[0] <= ' ' {
		return 0
	}
	word := len(before)
	for word > max(0, len(before)-len(" mailto")) && escape.IsLetter(before[word-1]) {
		word--
	}
	var fits bool
	switch scheme := before[word:]; {
	case strings.EqualFold(scheme, "mailto"):
		fits = true
	case scheme == "tel", scheme == "sms":
		fits = after[0] == '+' || after[0] == '*' || escape.IsDigit(after[0])
	case scheme == "magnet":
		fits = after[0] == '?'
	}
	if !fits {
		return 0
	}
	return len(before) - word
}

// cutSuffixFold takes a suffix of small letters.
func cutSuffixFold(text, suffix string) (before string, found bool) {
	start := len(text) - len(suffix)
	if start < 0 {
		return "", false
	}
	for i := range len(suffix) {
		if text[start+i]|0x20 != suffix[i] {
			return "", false
		}
	}
	return text[:start], true
}
