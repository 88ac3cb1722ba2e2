package links

import (
	"html"
	"iter"
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// The tokenizer of x/net/html can read attributes too, but it gives no positions,
// and linking that code builds a table of entities each time the command starts.

// The bytes that each part of a tag goes on over, in the HTML Standard's tokenizer.
var (
	inSpace         = kernel.NewClass(func(c byte) bool { return strings.IndexByte(space, c) >= 0 })
	inGap           = kernel.NewClass(func(c byte) bool { return strings.IndexByte(space+"/", c) >= 0 })
	inTagName       = allBut(space + "/>")
	inAttributeName = allBut(space + "/>=")
	inBareValue     = allBut(space + ">")
)

// A tagCursor moves through the tag that a text starts with.
type tagCursor struct {
	text string
	at   int
}

// tagName returns the name, in small letters, of the tag of HTML that text starts with, or "".
func tagName(text string) (name string, isEnd bool) {
	c := tagCursor{text: text}
	if !c.skip('<') {
		return "", false
	}
	isEnd = c.skip('/')
	if c.at == len(text) || !escape.IsLetter(text[c.at]) {
		return "", false
	}
	return strings.ToLower(c.take(inTagName)), isEnd
}

func (c *tagCursor) skip(b byte) bool {
	found := c.at < len(c.text) && c.text[c.at] == b
	if found {
		c.at++
	}
	return found
}

func (c *tagCursor) take(class *kernel.Class) string {
	start := c.at
	if start < len(c.text) && class.Has(c.text[start]) {
		c.at += kernel.Span(c.text[start:], class)
	}
	return c.text[start:c.at]
}

// next reads an attribute, and gives its raw value. After the last, the cursor is past the tag.
func (c *tagCursor) next() (name string, value spelling, ok bool) {
	c.take(inGap)
	if c.at == len(c.text) || c.skip('>') {
		return "", spelling{}, false
	}
	start := c.at
	c.at++ // even '=' can start a name
	c.take(inAttributeName)
	name = c.text[start:c.at]
	c.take(inSpace)
	if !c.skip('=') {
		return name, spelling{"", c.at}, true
	}
	c.take(inSpace)
	if !c.skip('"') && !c.skip('\'') {
		start = c.at
		return name, spelling{c.take(inBareValue), start}, true
	}
	start = c.at
	quoted, _, _ := strings.Cut(c.text[start:], c.text[start-1:start])
	c.at = min(start+len(quoted)+len(`"`), len(c.text))
	return name, spelling{quoted, start}, true
}

// attributes yields the name, in small letters, and the raw value of each attribute of a tag.
func attributes(tag spelling) iter.Seq2[string, spelling] {
	return func(yield func(string, spelling) bool) {
		c := tagCursor{text: tag.rest}
		c.take(inTagName)
		for {
			name, value, ok := c.next()
			if !ok || !yield(strings.ToLower(name), spelling{value.rest, tag.offset + value.offset}) {
				return
			}
		}
	}
}

// measureTag returns the length of the tag that text starts with, and how many
// attributes it has. It takes the text's first byte for the tag's '<'.
func measureTag(text string) (n, count int) {
	c := tagCursor{text: text}
	c.take(inTagName)
	for {
		if _, _, ok := c.next(); !ok {
			return c.at, count
		}
		count++
	}
}

// unescapeAttribute replaces the character references in an attribute's value.
func unescapeAttribute(value string) string {
	if !strings.Contains(value, "&") {
		return value
	}
	var out strings.Builder
	for {
		i := strings.IndexByte(value, '&')
		if i < 0 {
			return out.String() + value
		}
		decoded, n := readReference(value[i:])
		out.WriteString(value[:i])
		out.WriteString(decoded)
		value = value[i+n:]
	}
}

// readReference returns the meaning and the length of what follows from the '&' that
// value starts with. In an attribute, unlike in text, "&copy=2" and "&notes" stay as they are.
func readReference(value string) (decoded string, n int) {
	n = len("&")
	isNumber := strings.HasPrefix(value, "&#")
	if isNumber {
		n = len("&#")
	}
	for n < len(value) && (escape.IsLetter(value[n]) || escape.IsDigit(value[n])) {
		n++
	}
	beforeEquals := strings.HasPrefix(value[n:], "=")
	if strings.HasPrefix(value[n:], ";") {
		n++
	}
	decoded = html.UnescapeString(value[:n])
	// If only the start of a name is an entity, the last byte is left over.
	isPartial := len(decoded) > 1 && decoded[len(decoded)-1] == value[n-1]
	if !isNumber && (isPartial || beforeEquals) {
		return value[:n], n
	}
	return decoded, n
}
