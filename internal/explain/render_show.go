package explain

import (
	"fmt"
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// show makes any bytes safe to display, in the notation that [Report] describes.
func show(s string) string {
	var out []byte
	done := 0
	for i := kernel.Span(s, escape.PrintableASCII); i < len(s); {
		r, n := utf8.DecodeRuneInString(s[i:])
		switch {
		case isInvalid(r, n):
			out, done = fmt.Appendf(append(out, s[done:i]...), "<%02X>", s[i]), i+n
		case !escape.Printable(r):
			out, done = fmt.Appendf(append(out, s[done:i]...), "<%U>", r), i+n
		}
		i += n
	}
	if done == 0 {
		return s
	}
	return string(append(out, s[done:]...))
}

func (n *Node) setValue(value string) {
	if n.Text = show(value); n.Text != value {
		n.Exact = []byte(value)
	}
}
