package links

import (
	"iter"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/percent/percent/internal/kernel"
)

var metaCharset = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<meta\s[^>]*charset\s*=\s*["']?([\w-]+)`) })

func (s *scanner) htmlDocument() error {
	// Browsers look this far for a charset, and most fall back to this one.
	label := "windows-1252"
	if declared := metaCharset().FindStringSubmatch(s.text[:min(len(s.text), 1024)]); declared != nil {
		label, s.isLegacy = declared[1], isLegacy(declared[1])
	}
	if kernel.ValidUTF8(s.text) < len(s.text) {
		if err := s.decodeFrom(0, label); err != nil {
			return s.fail(0, err)
		}
	}
	tags := tagReader{found: s.found}
	tags.read(s.text, 0)
	return nil
}

// A tagReader finds the links in the attributes of HTML's tags.
type tagReader struct {
	found   func(url string, offset int)
	literal int // the open elements in whose text a bare URL is no link
}

// manyAttributes is more than a real tag has. The tokenizer keeps a set of a tag's
// names, and clears all of it for each later tag, so it is not given such a tag.
const manyAttributes = 256

// read takes HTML that is written at offset.
func (t *tagReader) read(text string, offset int) {
	tokens := html.NewTokenizer(strings.NewReader(text))
	for start := 0; ; {
		name, _ := tagName(text[start:])
		if name != "" {
			if n, count := measureTag(text[start:]); count > manyAttributes {
				t.readTag(spelling{text[start : start+n], offset + start})
				start += n
				tokens = html.NewTokenizer(strings.NewReader(text[start:]))
				continue
			}
		}
		kind := tokens.Next()
		end := start + len(tokens.Raw())
		switch kind {
		case html.ErrorToken:
			return // a string fails only by ending
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			t.readTag(spelling{text[start:end], offset + start})
			if name == "noscript" {
				tokens.NextIsNotRawText()
			}
		}
		start = end
	}
}

func isLiteral(element string) bool {
	switch element {
	case "a", "code", "kbd", "pre", "samp", "tt":
		return true
	}
	return false
}

func (t *tagReader) closeLiteral() { t.literal = max(0, t.literal-1) }

// readTag takes one whole tag, and passes over a comment or a declaration.
func (t *tagReader) readTag(tag spelling) {
	name, isEnd := tagName(tag.rest)
	if isEnd && isLiteral(name) {
		t.closeLiteral()
	}
	if isEnd || name == "" {
		return
	}
	valuesEnd := tag.offset
	for attribute, written := range attributes(tag) {
		valuesEnd = written.offset + len(written.rest)
		if split := splitterOf(name, attribute); split != nil {
			for url := range split(unescapeAttribute(written.rest)) {
				t.found(url, written.find(url))
			}
		}
	}
	// The slash of <a href=/docs/> is the value's, and closes nothing.
	if isLiteral(name) && !strings.HasSuffix(tag.rest[valuesEnd-tag.offset:], "/>") {
		t.literal++
	}
}

// splitterOf returns what gives the links in an attribute's value, or nil if it has none.
func splitterOf(element, attribute string) func(value string) iter.Seq[string] {
	switch attribute {
	case "href", "src", "action", "formaction", "cite", "poster", "background", "longdesc", "manifest", "xlink:href", "data-src":
		return whole
	case "srcset", "imagesrcset", "data-srcset":
		return imageCandidates
	case "ping":
		return strings.FieldsSeq
	case "to":
		if element == "link" { // MDX's <Link>
			return whole
		}
	case "data":
		if element == "object" {
			return whole
		}
	case "content":
		if element == "meta" {
			return metaContent
		}
	}
	return nil
}

func whole(value string) iter.Seq[string] {
	return func(yield func(string) bool) { yield(value) }
}

// imageCandidates splits a srcset as the HTML Standard does: a URL runs to white
// space, so it may hold commas, and its descriptors run to a comma.
func imageCandidates(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := list; ; {
			rest = strings.TrimLeft(rest, space+",")
			if rest == "" {
				return
			}
			url := rest
			if end := strings.IndexAny(rest, space); end >= 0 {
				url = rest[:end]
			}
			rest = rest[len(url):]
			if !strings.HasSuffix(url, ",") {
				_, rest, _ = strings.Cut(rest, ",")
			}
			if !yield(strings.TrimRight(url, ",")) {
				return
			}
		}
	}
}

// metaContent gives the target of a refresh, as in "0; url=/new", or a value
// that is one web address, as for og:image.
func metaContent(value string) iter.Seq[string] {
	value = strings.Trim(value, space)
	if afterDelay := strings.TrimLeft(value, "0123456789."); afterDelay != value {
		name, target, _ := strings.Cut(strings.TrimLeft(afterDelay, ";,"+space), "=")
		if strings.EqualFold(strings.TrimRight(name, space), "url") {
			return whole(strings.Trim(target, `'"`+space))
		}
	}
	if isWeb := strings.HasPrefix(value, "https://") || strings.HasPrefix(value, "http://"); !isWeb || strings.ContainsAny(value, space) {
		value = ""
	}
	return whole(value)
}
