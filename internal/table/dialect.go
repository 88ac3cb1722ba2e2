package table

import "bytes"

// MaxQuoted is the most that a quoted cell with a line break may hold. Without
// a limit, one unclosed quote would draw the rest of a file into memory.
const MaxQuoted = 8 << 20

// A dialect is the grammar of delimited rows. With quotes it is RFC 4180's, but
// for three things that real files have: a quote inside an unquoted cell is
// text, spaces may stand around a quoted cell, and a line may end in any number of CRs.
type dialect struct {
	separator byte
	lineEnd   byte
	quotes    bool
}

// CanSeparate reports whether c may split the cells of a row.
func CanSeparate(c byte) bool {
	return 0 < c && c < 0x80 && c != '"' && c != ' ' && c != '\n' && c != '\r'
}

// A Cell is where a field's text lies, inside its quotes if it has them.
type Cell struct {
	Start, End int
	Quoted     bool

	escaped bool // the text may differ from its value
}

// An extent is where a row lies.
type extent struct {
	start, end int // without the line end
	next       int // where the next row starts
	cells      int
	unclosed   int // the offset of a quote that is never closed, or -1
}

// A visitor is given each cell of a row, and the offset of the separator or line end
// after it. A cell is trailed if more text follows its closing quote.
type visitor func(column int, cell Cell, end int, trailed bool)

// split reads the row at start, and reports whether text holds all of it. A row
// with an unclosed quote ends with that quote's line, so that the rows below it
// are read as rows.
func (d dialect) split(text []byte, start int, atEOF bool, visit visitor) (row extent, whole bool) {
	row = extent{start: start, unclosed: -1}
	lineEnd := indexFrom(text, start, d.lineEnd)
	for at := start; ; {
		cell, rest := Cell{Start: at}, at
		if open := skipSpaces(text, at); d.quotes && open < len(text) && text[open] == '"' {
			cell = quotedCell(text, open)
			rest = min(cell.End+1, len(text))
		}
		lastLineEnd := lineEnd
		if rest > lineEnd {
			lastLineEnd = indexFrom(text, rest, d.lineEnd)
		}
		end := indexFrom(text[:lastLineEnd], rest, d.separator)
		isLast := end == lastLineEnd
		if isLast {
			end = trimReturns(text, rest, end)
		}
		trailed := cell.Quoted && skipSpaces(text[:end], rest) < end
		if cell.Quoted {
			// A quote on a later line that has text after it was meant to open another cell.
			runsAway := cell.End > lineEnd && (trailed || cell.End-cell.Start > MaxQuoted)
			if runsAway || atEOF && cell.End == len(text) {
				row.unclosed = cell.Start - 1
				row.end, row.next = trimReturns(text, at, lineEnd), min(lineEnd+1, len(text))
				return row, true
			}
		} else {
			cell.End = end
		}
		if visit != nil {
			visit(row.cells, cell, end, trailed)
		}
		row.cells++
		lineEnd = lastLineEnd
		if isLast {
			row.end, row.next = end, min(lineEnd+1, len(text))
			return row, atEOF || lineEnd < len(text)
		}
		at = end + 1
	}
}

// startsCell reports whether a quote that follows text, outside quotes, would open a cell.
func (d dialect) startsCell(text []byte) bool {
	n := len(text)
	for n > 0 && text[n-1] == ' ' {
		n--
	}
	return n == 0 || text[n-1] == d.separator || text[n-1] == d.lineEnd
}

// quotedCell reads the cell whose opening quote is at open. Without a closing
// quote, the cell ends with text.
func quotedCell(text []byte, open int) Cell {
	cell := Cell{Start: open + 1, Quoted: true}
	cell.End = indexFrom(text, cell.Start, '"')
	for cell.End+1 < len(text) && text[cell.End+1] == '"' {
		cell.escaped = true
		cell.End = indexFrom(text, cell.End+2, '"')
	}
	return cell
}

// appendUnquoted appends the text of a quoted cell, with each doubled quote single.
func appendUnquoted(dst, text []byte) []byte {
	for {
		i := bytes.IndexByte(text, '"')
		if i < 0 {
			return append(dst, text...)
		}
		dst, text = append(dst, text[:i+1]...), text[i+2:]
	}
}

// indexFrom returns the offset of the first c at or after from, or len(text).
func indexFrom(text []byte, from int, c byte) int {
	if i := bytes.IndexByte(text[from:], c); i >= 0 {
		return from + i
	}
	return len(text)
}

func skipSpaces(text []byte, at int) int {
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return at
}

func trimReturns(text []byte, start, end int) int {
	for end > start && text[end-1] == '\r' {
		end--
	}
	return end
}

func isBlank(line []byte) bool {
	return len(line) == 0 || line[0] <= ' ' && len(bytes.Trim(line, " \t\r")) == 0
}
