package links

import (
	"html"
	"iter"
	"strings"

	"github.com/percent/percent/internal/escape"
)

// The tokenizer of x/net/html can read attributes too, but it gives no positions,
// and linking that code builds a table of entities each time the command starts.

// attributes yields the name and the raw value of each attribute of a whole start
// tag, as the HTML Standard's tokenizer splits them.
func attributes(tag spelling) iter.Seq2[string, spelling] {
	return func(yield func(string, spelling) bool) {
		text := tag.rest
		skip := func(i int, chars string) int { return len(text) - len(strings.TrimLeft(text[i:], chars)) }
		until := func(i int, chars string) int { return i + max(0, strings.IndexAny(text[i:], chars)) } // the tag ends in '>'
		for i := until(0, space+"/>"); ; {
			start := skip(i, space+"/")
			if start >= len(text)-len(">") {
				return
			}
			end := until(start+1, space+"/>=")
			name := text[start:end]
			if i = skip(end, space); i == len(text) || text[i] != '=' {
				start = end // it has no value
			} else if start = skip(i+1, space); start < len(text) && (text[start] == '"' || text[start] == '\'') {
				value, _, _ := strings.Cut(text[start+1:], text[start:start+1])
				start, end, i = start+1, start+1+len(value), min(start+len(value)+len(`""`), len(text))
			} else {
				end = until(start, space+">")
				i = end
			}
			if !yield(strings.ToLower(name), spelling{text[start:end], tag.offset + start}) {
				return
			}
		}
	}
}

// unescapeAttribute replaces the character references in an attribute's value.
// There, unlike in text, "&copy=2" and "&notes" are left as they are.
func unescapeAttribute(value string) string {
	var out []byte
	for {
		before, rest, found := strings.Cut(value, "&")
		if !found && out == nil {
			return value
		} else if !found {
			return string(append(out, value...))
		}
		n := len(rest) - len(strings.TrimPrefix(rest, "#"))
		for n < len(rest) && (escape.IsLetter(rest[n]) || escape.IsDigit(rest[n])) {
			n++
		}
		isNumber, beforeEquals := strings.HasPrefix(rest, "#"), strings.HasPrefix(rest[n:], "=")
		if strings.HasPrefix(rest[n:], ";") {
			n++
		}
		reference := value[len(before) : len(before)+len("&")+n]
		decoded := html.UnescapeString(reference)
		// If only the start of a name is an entity, the last byte is left over.
		if isPartial := len(decoded) > 1 && decoded[len(decoded)-1] == reference[n]; !isNumber && (isPartial || beforeEquals) {
			decoded = reference
		}
		out, value = append(append(out, before...), decoded...), rest[n:]
	}
}
