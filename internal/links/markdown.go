package links

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/percent/percent/internal/kernel"
)

// A markdownWalk finds the links of CommonMark, and the bare ones that GitHub
// makes links of. Code has none.
type markdownWalk struct {
	marks  int  // about how many a piece has
	isFlat bool // whether no indent and no tag starts a literal block, as in MDX

	text  string // the document, from the start of the piece that is walked
	found func(url string, offset int)
	end   int // of the piece
	read  int // how far bare links have been looked for
	tags  tagReader
}

// markdown reads the document, which may be MDX, in pieces of about the given number of marks.
func (s *scanner) markdown(format Format, marks int) {
	start := frontMatterLen(s.text)
	for url, offset := range bareLinks(s.text[:start], Text) {
		s.found(url, offset)
	}
	body := withoutHiddenText(s.text[start:])
	found := func(url string, offset int) { s.found(url, start+offset) }
	if format == MDX {
		readFlat([]byte(body), marks, found)
		return
	}
	w := markdownWalk{marks: marks}
	w.readAll(commonMark(), body, found)
}

// readFlat reads Markdown in which no indent and no tag starts a literal block. It changes document.
func readFlat(document []byte, marks int, found func(url string, offset int)) {
	unindent(document)
	w := markdownWalk{marks: marks, isFlat: true}
	w.readAll(flatMark(), kernel.String(document), found)
}

func (w *markdownWalk) readAll(p parser.Parser, document string, found func(url string, offset int)) {
	start := 0
	w.found = func(url string, offset int) {
		if offset < w.end { // or else the next piece has it
			found(url, start+offset)
		}
	}
	for start < len(document) {
		var tree ast.Node
		w.text, w.tags = document[start:], tagReader{found: w.found}
		tree, w.end = parsePiece(p, w.text, w.marks)
		_ = ast.Walk(tree, w.step) // step never fails
		start += w.end
		w.read -= w.end
	}
}

func (w *markdownWalk) source() []byte { return kernel.Bytes(w.text) }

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
	w.tags.closeLiteral()
	if reference == nil && !destination.IsOwned() {
		w.found(destination.Value(w.source()), destination.Index().Start)
	}
}

func (w *markdownWalk) leaf(node ast.Node) {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.Heading:
		w.tags.literal = 0 // a tag that is left open ends with its block
	case *ast.Text:
		if w.tags.literal == 0 && !node.Value.IsOwned() {
			w.plain(node.Value.Index(), node.Parent())
		}
	case *ast.AutoLink:
		w.found(node.Destination.Value(w.source()), node.Label.Index().Start)
	case *ast.LinkReferenceDefinition:
		url := node.Destination.Value(w.source())
		if isFootnote := strings.HasPrefix(node.Label.Str(w.source()), "^"); !isFootnote || strings.Contains(url, "://") {
			w.found(url, node.Destination.Index().Start)
		}
	case *ast.RawHTML:
		tag, start := w.join(node.Value.Indices())
		w.tags.readTag(spelling{kernel.String(tag), start})
	case *ast.HTMLBlock:
		block, start := w.join(spansOf(node.Value))
		if !w.isFlat && wrapsProse(kernel.String(block)) {
			w.prose(block, start)
		} else if bytes.IndexByte(block, '=') >= 0 { // or else no attribute has a value
			w.tags.read(kernel.String(block), start)
		}
	case *ast.CodeBlock:
		if node.CodeBlockKind != ast.CodeBlockKindFenced && !w.isFlat && opensIndentedProse(node.PreviousSibling(), w.text) {
			w.prose(w.join(spansOf(node.Value)))
		}
	}
}

func spansOf(lines text.Lines) (spans []text.Index) {
	for _, line := range lines.Segments() {
		spans = append(spans, text.NewIndexFromSegment(line))
	}
	return spans
}

// join returns a copy of lines, and where they start. Spaces stand for what lies
// between them, such as the '>' of a block quote, so that every offset stays true.
func (w *markdownWalk) join(lines []text.Index) (joined []byte, start int) {
	if len(lines) == 0 {
		return nil, 0
	}
	start = lines[0].Start
	joined = bytes.Repeat([]byte{' '}, lines[len(lines)-1].Stop-start)
	for _, line := range lines {
		copy(joined[line.Start-start:], w.text[line.Start:line.Stop])
	}
	return joined, start
}

// prose reads a block that is Markdown, though CommonMark takes it for code or HTML.
func (w *markdownWalk) prose(block []byte, start int) {
	readFlat(block, w.marks, func(url string, offset int) { w.found(url, start+offset) })
}

// plain finds the links that start in a span of what CommonMark takes for text.
func (w *markdownWalk) plain(span text.Index, parent ast.Node) {
	stop := min(span.Stop, w.end)
	for w.read = max(w.read, span.Start); w.read < stop; {
		from := w.read
		before, _, found := strings.Cut(w.text[from:min(stop+len("("), len(w.text))], "](")
		w.bare(min(from+len(before), stop), parent)
		if !found {
			return
		}
		if start := from + len(before) + len("]("); start > w.read {
			url, n := spacedDestination(w.text[start:])
			w.found(url, start)
			w.read = start + n
		}
	}
}

// bare finds the bare links that start before stop. One may run on past its span,
// since CommonMark sees emphasis in "/__init__.py".
func (w *markdownWalk) bare(stop int, parent ast.Node) {
	for {
		start, body, ok := nextScheme(w.text, w.read, stop)
		if !ok {
			return
		}
		var end int
		end, w.read = linkEnd(w.text, start, body, Markdown)
		url := strings.TrimSuffix(w.text[start:end], "~~") // GitHub's strikethrough
		if kind := parent.Kind(); kind == ast.KindEmphasis || kind == ast.KindStrong {
			url = strings.TrimRight(url, "_.,:;!?")
		}
		if start+len(url) > body {
			w.found(string(text.NewDecoder().Decode([]byte(url))), start)
		}
	}
}
