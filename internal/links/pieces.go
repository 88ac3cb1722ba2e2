package links

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"github.com/percent/percent/internal/kernel"
)

// Markdown's parser takes hundreds of bytes for each mark, and quadratic time on
// some runs of them. So a long document is parsed in pieces, cut between blocks.

// marksPerPiece is about as many marks as 100 KB of real Markdown has.
const marksPerPiece = 8192

var (
	unmarked = kernel.NewClass(func(c byte) bool { return strings.IndexByte("\n[]<>*_`!", c) < 0 })

	commonMark = sync.OnceValue(func() parser.Parser { return parser.New() })
	// literalBlocks knows only the blocks whose lines are not Markdown, and stops at any other.
	literalBlocks = sync.OnceValue(func() parser.Parser {
		return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(
			util.Prioritized(parser.NewFencedCodeBlockParser(), 1), util.Prioritized(parser.NewHTMLBlockParser(), 2)))
	})
)

// parsePiece parses the start of text. The tree is right for the first n bytes,
// and may cover more.
func parsePiece(text string, marks int) (tree ast.Node, n int) {
	piece := text[:pieceLen(text, marks)]
	tree = commonMark().ParseStringSource(piece)
	last := tree.LastChild()
	if len(piece) == len(text) || last == nil {
		return tree, len(piece)
	}
	if last.Kind() == ast.KindList {
		last = last.LastChild()
	}
	if n = lineStart(piece, last); n > 0 {
		return tree, n // the last block may go on, so it starts the next piece
	}
	if block, n := parseLiteralBlock(text, len(piece)); block != nil {
		return block, n
	}
	return tree, len(piece)
}

// parseLiteralBlock parses all of the fenced code or HTML that text starts with, if
// it does. That has at least n bytes, and to cut it would make Markdown of the rest.
func parseLiteralBlock(text string, n int) (block ast.Node, end int) {
	for {
		n = min(2*n, len(text))
		if block = literalBlocks().ParseStringSource(text[:n]).FirstChild(); block == nil {
			return nil, 0
		}
		end = lineEnd(text, 0)
		switch block := block.(type) {
		case *ast.HTMLBlock:
			for _, line := range block.Value.Segments() {
				end = line.Stop
			}
		case *ast.CodeBlock:
			for _, line := range block.Value.Segments() {
				end = line.Stop
			}
			end = lineEnd(text, end) // the closing fence
		}
		if lineEnd(text, end) < n || n == len(text) {
			return block, end
		}
	}
}

// pieceLen returns the length of the whole lines that hold the given number of
// marks. It cuts a line only if that has twice as many.
func pieceLen(text string, marks int) (n int) {
	for count := 1; count <= 2*marks; count++ {
		if n += kernel.Span(text[n:], unmarked); n == len(text) {
			break
		}
		if n++; count >= marks && text[n-1] == '\n' {
			break
		}
	}
	return n
}

func lineStart(text string, block ast.Node) int {
	return strings.LastIndexByte(text[:max(0, block.Pos())], '\n') + 1
}

// lineEnd returns the offset after the line that starts at start.
func lineEnd(text string, start int) int {
	line, _, _ := strings.Cut(text[start:], "\n")
	return min(start+len(line)+len("\n"), len(text))
}
