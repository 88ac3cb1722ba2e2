package links

import "strings"

// places turns offsets in a text into lines and columns. It only moves forward,
// so all the places of a document cost one pass over it.
type places struct {
	text      string
	offset    int // how far the lines have been counted
	breaks    int // the line breaks before that
	lineStart int // negative if the line started in an earlier text
}

func (p *places) at(offset int) Place {
	if offset > p.offset {
		passed := p.text[p.offset:offset]
		if n := strings.Count(passed, "\n"); n > 0 {
			p.breaks, p.lineStart = p.breaks+n, p.offset+strings.LastIndexByte(passed, '\n')+1
		}
		p.offset = offset
	}
	return Place{p.breaks + 1, p.offset - p.lineStart + 1}
}

// finish counts the rest of the text, so that another can follow it.
func (p *places) finish() {
	p.at(len(p.text))
	p.text, p.offset, p.lineStart = "", 0, p.lineStart-len(p.text)
}

// A spelling is a stretch of a document that a parser has decoded. The parsers
// give no positions inside one, so each link is looked for in turn.
type spelling struct {
	rest   string
	offset int // of rest
}

// find returns where the next link starts or, if it is spelled beyond
// recognition, a place before that.
func (s *spelling) find(url string) int {
	head := strings.TrimLeft(url, space)
	if i := strings.IndexAny(head, "&<>\"'\n"); i >= 0 { // these may have been escaped
		head = head[:i]
	}
	i := strings.Index(s.rest, head)
	if i < 0 {
		s.rest = "" // to search it again and again would take quadratic time
		return s.offset
	}
	start := s.offset + i
	s.rest, s.offset = s.rest[i+len(head):], start+len(head)
	return start
}
