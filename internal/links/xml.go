package links

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
)

// Package xml takes many times the memory of the text for each of these.
const (
	maxDepth      = 10_000 // elements that are open at once
	maxAttributes = 10_000 // of one element
	maxEntities   = 10_000 // different ones in a document
)

// xml finds the links in the text and the attributes of any vocabulary, such as
// a sitemap's, a feed's or SVG's.
func (s *scanner) xml() error {
	decoder := xml.NewDecoder(strings.NewReader(s.text))
	decoder.CharsetReader = func(label string, _ io.Reader) (io.Reader, error) {
		start := int(decoder.InputOffset())
		err := s.decodeFrom(start, label)
		return strings.NewReader(s.text[start:]), err
	}
	element := "" // the one whose start tag came last, until a tag ends
	for start, depth := 0, 0; ; {
		if isCrowded(s.text[start:]) {
			return s.fail(start, fmt.Errorf("an element of the XML has over %d attributes", maxAttributes))
		}
		token, err := decoder.Token()
		end := min(int(decoder.InputOffset()), len(s.text))
		switch token := token.(type) {
		case nil:
			if errors.Is(err, io.EOF) {
				return nil
			}
			return s.fail(max(start, end-1), notWellFormed(err))
		case xml.Directive:
			if decoder.Entity == nil {
				decoder.Entity = entitiesOf(s.text, token)
			}
			if len(decoder.Entity) > maxEntities {
				return s.fail(start, fmt.Errorf("the XML has over %d different entities", maxEntities))
			}
		case xml.StartElement:
			element, depth = token.Name.Local, depth+1
			if depth > maxDepth {
				return s.fail(start, fmt.Errorf("the XML is nested over %d deep", maxDepth))
			}
			s.xmlAttributes(token.Attr, spelling{s.text[start:end], start})
		case xml.EndElement:
			element, depth = "", depth-1
		case xml.CharData:
			s.xmlValue(string(token), namesLink(element) && looksLikeLink(string(token)), &spelling{s.text[start:end], start})
		}
		start = end
	}
}

// isCrowded reports whether text starts with a tag that has too many attributes.
func isCrowded(text string) bool {
	if !strings.HasPrefix(text, "<") || strings.HasPrefix(text, "<!") || strings.HasPrefix(text, "<?") {
		return false
	}
	_, count := measureTag(text)
	return count > maxAttributes
}

// entitiesOf defines each entity that a document declares or uses, until there are
// too many. Those of its DOCTYPE have their values, and HTML's their meaning. The
// others stand for themselves, since an outer DTD may define them and is not read.
func entitiesOf(text string, doctype []byte) map[string]string {
	const longestName = 64
	entities := map[string]string{}
	for _, match := range entityDeclaration().FindAllSubmatch(doctype, maxEntities+1) {
		entities[string(match[1])] = string(match[2])
	}
	room := len(text) + 1<<20 // for the values, so that memory stays in line with the text
	for piece := range strings.SplitSeq(text, "&") {
		name, _, ok := strings.Cut(piece[:min(len(piece), longestName)], ";")
		if !ok || strings.HasPrefix(name, "#") { // the decoder knows numbers
			continue
		}
		value, isKnown := entities[name]
		room -= len(value)
		if !isKnown || room < 0 {
			entities[name] = unescapeAttribute("&" + name + ";")
		}
		if len(entities) > maxEntities {
			break
		}
	}
	return entities
}

var entityDeclaration = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<!ENTITY\s+(\S+)\s+["']([^"']*)["']`) })

// notWellFormed rewords an error of package xml, which would repeat the text after a '&'.
func notWellFormed(err error) error {
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	switch {
	case !ok:
		return errors.New("the XML declaration has an unknown version or encoding")
	case strings.Contains(syntax.Msg, "entity") && strings.HasSuffix(syntax.Msg, ";"):
		return errors.New("the XML is not well formed: it does not define this entity; write the character, or its number as in &#160;")
	case strings.Contains(syntax.Msg, "entity"):
		return errors.New("the XML is not well formed: a '&' starts no entity; write it as &amp;")
	}
	return errors.New("the XML is not well formed: " + syntax.Msg)
}

func (s *scanner) xmlAttributes(decoded []xml.Attr, tag spelling) {
	for _, written := range attributes(tag) { // HTML splits a tag of XML as XML does
		if len(decoded) == 0 {
			return
		}
		attribute := decoded[0]
		decoded = decoded[1:]
		name := attribute.Name.Local
		switch lower := strings.ToLower(name); {
		case attribute.Name.Space == "xmlns", name == "xmlns", strings.HasSuffix(lower, "namespace"), strings.HasSuffix(lower, "schemalocation"):
			// These name a vocabulary, and lead nowhere.
		case lower == "href", lower == "src":
			s.xmlValue(attribute.Value, true, &written)
		default:
			s.xmlValue(attribute.Value, namesLink(name) && looksLikeLink(attribute.Value), &written)
		}
	}
}

// xmlValue reports a value that is one link, or else the links in it.
func (s *scanner) xmlValue(value string, isLink bool, written *spelling) {
	found := func(url string, _ int) { s.found(url, written.find(url)) }
	switch {
	case isLink:
		found(value, 0)
	case strings.Contains(value, "<") && (strings.Contains(value, "</") || strings.Contains(value, "href=") || strings.Contains(value, "src=")):
		tags := tagReader{found: found} // a feed's entries are HTML
		tags.read(value, 0)
	default:
		for url := range bareLinks(value, Text) {
			found(url, 0)
		}
	}
}

// namesLink reports whether an element or an attribute is named as those that
// hold one link are, so that a space in its value is a fault and not the link's end.
func namesLink(name string) bool {
	name = strings.ToLower(name)
	return name == "loc" || strings.HasSuffix(name, "_loc") || strings.HasSuffix(name, "link") || strings.HasSuffix(name, "url") || strings.HasSuffix(name, "uri")
}

func looksLikeLink(value string) bool {
	value = strings.TrimLeft(value, space)
	start, _, ok := nextScheme(value, 0, len(value))
	return ok && start == 0 || strings.HasPrefix(value, "/") || strings.HasPrefix(value, "www.")
}
