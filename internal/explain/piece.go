package explain

import (
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/uri"
)

// A piece is text that knows which bytes of the input it came from.
type piece struct {
	text  string
	at    int    // where text starts in its layer
	layer *layer // nil for the input itself
}

// A layer is a value with one level of escapes taken off.
type layer struct {
	offsets []int32 // in the input, of each byte and of the end
	outer   *layer
	depth   int
	json    bool // the escapes were JSON's
}

func (p piece) slice(start, end int) piece { return piece{p.text[start:end], p.at + start, p.layer} }
func (p piece) from(start int) piece       { return p.slice(start, len(p.text)) }
func (p piece) cut(s uri.Span) piece       { return p.slice(s.Start, s.End) }

// offset returns where text[i] is in the input.
func (p piece) offset(i int) int {
	if p.layer == nil {
		return p.at + i
	}
	return int(p.layer.offsets[p.at+i])
}

func (p piece) node(kind Kind) Node {
	return Node{Kind: kind, Start: p.offset(0), End: p.offset(len(p.text))}
}

func (p piece) depth() int {
	if p.layer == nil {
		return 0
	}
	return p.layer.depth
}

// nested reports whether p came out of percent-encoded text. If so its raw
// characters were checked out there, and how it spells them matters little.
func (p piece) nested() bool {
	l := p.layer
	for l != nil && l.json {
		l = l.outer
	}
	return l != nil
}

// decoded returns p without its percent escapes.
func (p piece) decoded() piece {
	return p.unescape(false, func(dst []byte, s string) ([]byte, int) {
		c, next := escape.ByteAt(s, 0)
		return append(dst, c), next
	})
}

// unquoted returns p without the escapes of a JSON string.
func (p piece) unquoted() piece {
	if !strings.Contains(p.text, `\`) {
		return p
	}
	return p.unescape(true, func(dst []byte, s string) ([]byte, int) {
		if s[0] == '\\' {
			for _, n := range [...]int{len(`\n`), len(`\u00e9`), len(`\ud83d\ude00`)} {
				if out, err := jsontext.AppendUnquote(dst, `"`+s[:min(n, len(s))]+`"`); err == nil {
					return out, n
				}
			}
		}
		return append(dst, s[0]), 1
	})
}

// unescape makes a layer. Its next appends what the first n bytes of s stand for.
func (p piece) unescape(json bool, next func(dst []byte, s string) (out []byte, n int)) piece {
	text, offsets := make([]byte, 0, len(p.text)), make([]int32, 0, len(p.text)+1)
	var n int
	for i := 0; i < len(p.text); i += n {
		for text, n = next(text, p.text[i:]); len(offsets) < len(text); {
			offsets = append(offsets, int32(p.offset(i)))
		}
	}
	offsets = append(offsets, int32(p.offset(len(p.text))))
	return piece{text: string(text), layer: &layer{offsets, p.layer, p.depth() + 1, json}}
}

// spell returns how the input must write s for it to appear in p's layer.
func (p piece) spell(s string) string {
	for l := p.layer; l != nil; l = l.outer {
		if l.json {
			quoted, _ := jsontext.AppendQuote(nil, s) // a fix is valid UTF-8
			s = string(quoted[1 : len(quoted)-1])
		} else {
			s = string(percent.Encode(s, percent.Component))
		}
	}
	return s
}

// respell is spell for a text that replaces p. What both have in common keeps its
// spelling, so that a fix does not swap one encoder's habits for another's.
func (p piece) respell(s, input string) string {
	if p.layer == nil {
		return s
	}
	var spellings [utf8.RuneSelf]string
	for i := range len(p.text) {
		if c := p.text[i]; c < utf8.RuneSelf && c != '%' {
			spellings[c] = input[p.offset(i):p.offset(i+1)]
		}
	}
	var b strings.Builder
	for _, r := range s {
		if r >= utf8.RuneSelf {
			b.WriteString(p.spell(string(r)))
			continue
		}
		if spellings[r] == "" {
			spellings[r] = p.spell(string(r))
		}
		b.WriteString(spellings[r])
	}
	return b.String()
}
