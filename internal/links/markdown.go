package links

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"

	"github.com/percent/percent/internal/kernel"
)

// A markdownWalk finds the links of CommonMark, and the bare ones that GitHub
// makes links of. Code has none.
type markdownWalk struct {
	text   string // the document, from the start of the piece that is walked
	source []byte // the same
	found  func(url string, offset int)
	end    int // of the piece
	read   int // how far bare links have been looked for
	tags   tagReader
}

// markdown reads the document in pieces of about the given number of marks.
func (s *scanner) markdown(marks int) error {
	source := kernel.Bytes(s.text)
	for start, read := 0, 0; start < len(s.text); {
		tree, n := parsePiece(s.text[start:], marks)
		found := func(url string, offset int) {
			if offset < n {
				s.found(url, start+offset)
			}
		}
		w := markdownWalk{text: s.text[start:], source: source[start:], found: found, end: n, read: read, tags: tagReader{found: found}}
		if err := ast.Walk(tree, w.step); err != nil {
			return s.fail(start, err)
		}
		start, read = start+n, w.read-n
	}
	return nil
}

func (w *markdownWalk) step(node ast.Node, entering bool) (ast.WalkStatus, error) {
	switch node := node.(type) {
	case *ast.Link:
		w.inlineLink(node.Destination, node.Reference, entering)
	case *ast.Image:
		w.inlineLink(node.Destination, node.Reference, entering)
	default:
		if entering {
			w.leaf(node)
		}
	}
	return ast.WalkContinue, nil
}

// inlineLink reports a link after its text, which may hold an image. One that
// refers to a definition is reported there, once.
func (w *markdownWalk) inlineLink(destination text.SingleLineValue, reference *ast.ReferenceLink, entering bool) {
	if entering {
		w.tags.literal++
		return
	}
	if w.tags.literal = max(0, w.tags.literal-1); reference == nil && !destination.IsOwned() {
		w.found(destination.Value(w.source), destination.Index().Start)
	}
}

func (w *markdownWalk) leaf(node ast.Node) {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.Heading:
		w.tags.literal = 0 // a tag that is left open ends with its block
	case *ast.Text:
		if w.tags.literal == 0 && !node.Value.IsOwned() {
			w.bare(node.Value.Index(), node.Parent())
		}
	case *ast.AutoLink:
		w.found(node.Destination.Value(w.source), node.Label.Index().Start)
	case *ast.LinkReferenceDefinition:
		url := node.Destination.Value(w.source)
		if isFootnote := strings.HasPrefix(node.Label.Str(w.source), "^"); !isFootnote || strings.Contains(url, "://") {
			w.found(url, node.Destination.Index().Start)
		}
	case *ast.RawHTML:
		w.html(node.Value.Indices())
	case *ast.HTMLBlock:
		var lines []text.Index
		for _, line := range node.Value.Segments() {
			lines = append(lines, text.NewIndexFromSegment(line))
		}
		w.html(lines)
	}
}

// html reads lines of HTML. Spaces stand for what lies between them, such as the
// '>' of a block quote, so that every offset stays true.
func (w *markdownWalk) html(lines []text.Index) {
	if len(lines) == 0 {
		return
	}
	start := lines[0].Start
	joined := bytes.Repeat([]byte{' '}, lines[len(lines)-1].Stop-start)
	for _, line := range lines {
		copy(joined[line.Start-start:], w.text[line.Start:line.Stop])
	}
	w.tags.read(kernel.String(joined), start)
}

// bare finds the links that start in a span of text. One may run on past the
// span, since CommonMark sees emphasis in "/__init__.py".
func (w *markdownWalk) bare(span text.Index, parent ast.Node) {
	for w.read = max(w.read, span.Start); ; {
		start, body, ok := nextScheme(w.text, w.read, min(span.Stop, w.end))
		if !ok {
			return
		}
		var end int
		end, w.read = linkEnd(w.text, start, body, true)
		url := strings.TrimSuffix(w.text[start:end], "~~") // GitHub's strikethrough
		if kind := parent.Kind(); kind == ast.KindEmphasis || kind == ast.KindStrong {
			url = strings.TrimRight(url, "_.,:;!?")
		}
		if start+len(url) > body {
			w.found(string(text.NewDecoder().Decode([]byte(url))), start)
		}
	}
}
