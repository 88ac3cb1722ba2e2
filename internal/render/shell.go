package render

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
)

// CommandLine returns a line for bash or zsh that runs percent with args. It is
// all printable, and the shell expands nothing in it. No argument can hold a NUL.
func CommandLine(args []string) string {
	words := []string{"percent"}
	for _, arg := range args {
		words = append(words, shellWord(arg))
	}
	return strings.Join(words, " ")
}

func shellWord(arg string) string {
	needsQuotes := func(r rune) bool {
		return r >= utf8.RuneSelf || r == '~' || !percent.IsUnreserved(byte(r)) && !strings.ContainsRune("%+,/:@", r)
	}
	switch {
	case arg != "" && !strings.ContainsFunc(arg, needsQuotes):
		return arg
	case utf8.ValidString(arg) && !strings.ContainsFunc(arg, func(r rune) bool { return !escape.Printable(r) }):
		return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	word := []byte("$'")
	for _, c := range []byte(arg) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' || c == '!' {
			word = fmt.Appendf(word, `\x%02X`, c)
		} else {
			word = append(word, c)
		}
	}
	return string(word) + "'"
}
