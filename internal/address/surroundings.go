package address

import (
	"strings"
	"unicode"

	"github.com/percent/percent/internal/kernel"
)

// Surroundings returns where text shows itself to be more than one URL: a list of
// them, a URL after other text, a spreadsheet's formula or a line of a log. It returns -1 if it does not.
func Surroundings(text string) (offset int, kind Surrounding) {
	if strings.HasPrefix(text, "=") && strings.Contains(text, `("`) {
		return 0, Formula
	}
	if start := prefixLen(text); start > 0 {
		return start, Prefix
	}
	for i := 0; ; {
		if i += kernel.Span(text[i:], InsideWord); i == len(text) {
			return -1, 0
		}
		i++
		switch rest := text[i:]; {
		case HasWebPrefix(rest):
			return i, List
		case strings.HasPrefix(rest, "HTTP/") && text[i-1] == ' ':
			return i, Log
		}
	}
}

// prefixLen returns the length of what stands before the web scheme of text's first segment.
func prefixLen(text string) int {
	if text == "" || text[0] == '/' || strings.HasPrefix(text, "http") {
		return 0
	}
	first := text[:authorityLen(text)]
	name := strings.TrimRightFunc(strings.TrimSuffix(first, ":"), unicode.IsLetter)
	if !strings.HasPrefix(text[len(first):], "//") || !strings.HasPrefix(strings.ToLower(first[len(name):]), "http") {
		return 0
	}
	if isScheme := strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789+-.:") == ""; isScheme { // as in "git+https:" and "blob:https:"
		return 0
	}
	return len(name)
}

// A Surrounding is what else a text can be.
type Surrounding uint8

// The surroundings.
const (
	List Surrounding = iota
	Formula
	Log
	Prefix // such as a bracket, an invisible character or another cell
)

// InsideWord holds the bytes that cannot part a URL from its surroundings.
var InsideWord = kernel.NewClass(func(c byte) bool { return c > ' ' && c != '|' })
