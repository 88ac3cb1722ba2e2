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

// read takes HTML that is written at offset.
func (t *tagReader) read(text string, offset int) {
	tokens := html.NewTokenizer(strings.NewReader(text))
	for start := 0; ; {
		kind := tokens.Next()
		end := start + len(tokens.Raw())
		switch kind {
		case html.ErrorToken:
			return // a string fails only by ending
		case html.StartTagToken, html.SelfClosingTagToken:
			t.readTag(tokens, kind, spelling{text[start:end], offset + start})
		case html.EndTagToken:
			if name, _ := tokens.TagName(); isLiteral(string(name)) && t.literal > 0 {
				t.literal--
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

func (t *tagReader) readTag(tokens *html.Tokenizer, kind html.TokenType, tag spelling) {
	name, _ := tokens.TagName()
	if kind == html.StartTagToken && isLiteral(string(name)) {
		t.literal++
	}
	if string(name) == "noscript" {
		tokens.NextIsNotRawText()
	}
	for attribute, written := range attributes(tag) {
		if split := splitterOf(string(name), attribute); split != nil {
			for url := range split(unescapeAttribute(written.rest)) {
				t.found(url, written.find(url))
			}
		}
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
			if rest = strings.TrimLeft(rest, space+","); rest == "" {
				return
			}
			url := rest
			if end := strings.IndexAny(rest, space); end >= 0 {
				url = rest[:end]
			}
			if rest = rest[len(url):]; !strings.HasSuffix(url, ",") {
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
