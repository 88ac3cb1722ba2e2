package links

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/percent/percent/internal/kernel"
)

// Markdown's parser takes hundreds of bytes for each mark, and quadratic time on
// some runs of them. So a long document is parsed in pieces, cut between blocks.

const (
	marksPerPiece = 8192 // about as many as 100 KB of real Markdown has
	bytesPerMark  = 16   // lists have no marks, so a piece's length counts too
)

var unmarked = allBut("\n[]<>*_`!")

// parsePiece parses the start of text. The tree is right for the first n bytes,
// and may cover more.
func parsePiece(p parser.Parser, text string, marks int) (tree ast.Node, n int) {
	piece := text[:pieceLen(text, marks)]
	tree = p.ParseStringSource(piece)
	last := tree.LastChild()
	if len(piece) == len(text) || last == nil {
		return tree, len(piece)
	}
	if last.Kind() == ast.KindList {
		last = last.LastChild()
	}
	n = lineStart(piece, last)
	if n > 0 {
		return tree, n // the last block may go on, so it starts the next piece
	}
	// To cut fenced code or HTML would make Markdown of the rest, so it is read whole.
	if literalLines(last) != nil {
		if block := literalBlock().ParseStringSource(text).FirstChild(); block != nil {
			return block, literalEnd(text, block)
		}
	}
	return tree, len(piece)
}

// literalEnd returns the offset after the fenced code or HTML that text starts with.
func literalEnd(text string, block ast.Node) int {
	end := lineEnd(text, 0)
	if lines := literalLines(block).Segments(); len(lines) > 0 {
		end = lines[len(lines)-1].Stop
	}
	if block.Kind() == ast.KindCodeBlock {
		return lineEnd(text, end) // the closing fence
	}
	return end
}

// pieceLen returns the length of the whole lines that hold the given number of
// marks, or the bytes that go with them. It cuts a line only at twice as many marks.
func pieceLen(text string, marks int) (n int) {
	for count := 1; count <= 2*marks; count++ {
		n += kernel.Span(text[n:], unmarked)
		if n == len(text) {
			break
		}
		n++
		if isEnough := count >= marks || n >= marks*bytesPerMark; isEnough && text[n-1] == '\n' {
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
