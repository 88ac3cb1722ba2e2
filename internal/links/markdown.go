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
	marks  int  // about how many a piece has
	isFlat bool // whether the text is a flatText

	text   string // the document, from the start of the piece that is walked
	source []byte // the same
	found  func(url string, offset int)
	end    int // of the piece
	read   int // how far bare links have been looked for
	tags   tagReader
}

// markdown reads the document, which may be MDX, in pieces of about the given number of marks.
func (s *scanner) markdown(format Format, marks int) {
	start := frontMatterLen(s.text)
	for url, offset := range bareLinks(s.text[:start], Text) {
		s.found(url, offset)
	}
	body := withoutHiddenText(s.text[start:])
	found := func(url string, offset int) { s.found(url, start+offset) }
	if format == Markdown {
		w := markdownWalk{marks: marks}
		w.readAll(body, found)
		return
	}
	var flat flatText
	for i := 0; i < len(body); {
		line := text.NewIndex(i, lineEnd(body, i))
		flat.add(body, line)
		i = line.Stop
	}
	flat.read(marks, found)
}

func (w *markdownWalk) readAll(document string, found func(url string, offset int)) {
	source := kernel.Bytes(document)
	for start := 0; start < len(document); start, w.read = start+w.end, w.read-w.end {
		var tree ast.Node
		w.text, w.source = document[start:], source[start:]
		tree, w.end = parsePiece(w.text, w.marks)
		w.found = func(url string, offset int) {
			if offset < w.end {
				found(url, start+offset)
			}
		}
		w.tags = tagReader{found: w.found}
		_ = ast.Walk(tree, w.step) // step never fails
	}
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
			w.plain(node.Value.Index(), node.Parent())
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
		lines := spansOf(node.Value)
		if len(lines) > 0 && !w.isFlat && wrapsProse().MatchString(w.text[lines[0].Start:lines[0].Stop]) {
			w.prose(lines)
		} else {
			w.html(lines)
		}
	case *ast.CodeBlock:
		if node.CodeBlockKind != ast.CodeBlockKindFenced && !w.isFlat && opensIndentedProse(node.PreviousSibling(), w.text) {
			w.prose(spansOf(node.Value))
		}
	}
}

func spansOf(lines text.Lines) (spans []text.Index) {
	for _, line := range lines.Segments() {
		spans = append(spans, text.NewIndexFromSegment(line))
	}
	return spans
}

// prose reads lines that are Markdown, though CommonMark takes them for code or HTML.
func (w *markdownWalk) prose(lines []text.Index) {
	var flat flatText
	for _, line := range lines {
		flat.add(w.text, line)
	}
	flat.read(w.marks, w.found)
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

// plain finds the links that start in a span of what CommonMark takes for text.
func (w *markdownWalk) plain(span text.Index, parent ast.Node) {
	stop := min(span.Stop, w.end)
	for w.read = max(w.read, span.Start); w.read < stop; {
		from := w.read
		before, _, found := strings.Cut(w.text[from:min(stop+len("("), len(w.text))], "](")
		if w.bare(min(from+len(before), stop), parent); !found {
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
