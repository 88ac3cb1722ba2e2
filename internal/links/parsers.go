package links

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// This file puts Markdown's parsers together from goldmark's parts.

var (
	commonMark = sync.OnceValue(func() parser.Parser { return newParser(parser.NewHTMLBlockParser()) })
	// flatMark reads a tag as part of a paragraph, so that the lines after it are Markdown too.
	flatMark = sync.OnceValue(func() parser.Parser { return newParser(onlyIf{parser.NewHTMLBlockParser(), startsComment}) })
	// literalBlock reads the fenced code or the HTML that a text starts with, and stops after it.
	literalBlock = sync.OnceValue(func() parser.Parser {
		return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(inOrder[parser.BlockParser](
			onlyIf{joining{parser.NewFencedCodeBlockParser()}, isFirst},
			onlyIf{joining{parser.NewHTMLBlockParser()}, isFirst},
		)...))
	})
)

// newParser returns a parser of CommonMark, with the given one for blocks of HTML.
func newParser(html parser.BlockParser) parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(inOrder[parser.BlockParser](
			parser.NewSetextHeadingParser(),
			parser.NewThematicBreakParser(),
			onlyIf{parser.NewListParser(), canNest},
			parser.NewListItemParser(),
			parser.NewCodeBlockParser(),
			parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(),
			onlyIf{parser.NewBlockquoteParser(), canNest},
			html,
			parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder[parser.InlineParser](
			codeSpans{parser.NewCodeSpanParser()},
			parser.NewLinkParser(),
			parser.NewAutoLinkParser(),
			parser.NewRawHTMLParser(),
			parser.NewEmphasisParser(),
		)...),
		parser.WithParagraphTransformers(inOrder[parser.ParagraphTransformer](parser.LinkReferenceParagraphTransformer)...),
	)
}

func inOrder[T any](parts ...T) (ranked []util.PrioritizedValue[T]) {
	for i, part := range parts {
		ranked = append(ranked, util.Prioritized(part, i))
	}
	return ranked
}

// onlyIf opens a block only where a condition allows it.
type onlyIf struct {
	parser.BlockParser
	allows func(parent ast.Node, line []byte) bool
}

func (p onlyIf) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !p.allows(parent, line) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

// maxNesting is how deep lists and quotes go. The parser reads a line again for
// each level, so the marks of deeper ones count as text.
const maxNesting = 20

func canNest(parent ast.Node, _ []byte) bool {
	levels := 0
	for ; parent != nil; parent = parent.Parent() {
		if kind := parent.Kind(); kind == ast.KindListItem || kind == ast.KindBlockquote {
			levels++
		}
	}
	return levels < maxNesting
}

func startsComment(_ ast.Node, line []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("<!--"))
}

func isFirst(parent ast.Node, _ []byte) bool { return !parent.HasChildren() }

// joining keeps all the lines of a literal block after its first as one segment,
// since a segment takes more memory than a short line does.
type joining struct{ parser.BlockParser }

func (p joining) Continue(block ast.Node, reader text.Reader, context parser.Context) parser.State {
	state := p.BlockParser.Continue(block, reader, context)
	lines := literalLines(block)
	if segments := lines.Segments(); len(segments) > 2 {
		segments[1].Stop = segments[2].Stop
		*lines = text.NewLinesFromSegments(segments[:2])
	}
	return state
}

// literalLines returns the lines of a block of code or HTML, and nil for any other.
func literalLines(block ast.Node) *text.Lines {
	switch block := block.(type) {
	case *ast.CodeBlock:
		return &block.Value
	case *ast.HTMLBlock:
		return &block.Value
	}
	return nil
}

// codeSpans remembers the runs of backticks that nothing closes. Otherwise each
// later run of the same length would search the rest of its block again.
type codeSpans struct{ parser.InlineParser }

type backtickRun struct {
	block  ast.Node
	length int
}

var unclosedRuns = parser.NewContextKey()

func (p codeSpans) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	unclosed := context.ComputeIfAbsent(unclosedRuns, func() any { return map[backtickRun]bool{} }).(map[backtickRun]bool)
	line, segment := reader.PeekLine()
	run := backtickRun{block, len(line) - len(bytes.TrimLeft(line, "`"))}
	if unclosed[run] {
		reader.Advance(run.length)
		return ast.NewText(text.NewSingleLineValueFromSegment(segment.WithStop(segment.Start+run.length), reader.Decoder()))
	}
	node := p.InlineParser.Parse(block, reader, context)
	if node.Kind() == ast.KindText {
		unclosed[run] = true
	}
	return node
}
