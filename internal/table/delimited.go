package table

import "fmt"

// regularRow takes a row from the index, and reports whether it could. It leaves
// out rows that are blank, or do not have the header's number of cells.
func (s *Scanner) regularRow() bool {
	l, x := s.layout, s.index
	for x.next < x.count && x.nextStart() < s.Start {
		x.next++ // a log's comment has been passed over
	}
	if x.next == x.count || x.nextStart() != s.Start {
		x.fill(l, s.text, s.Start)
		if x.count == 0 {
			return false
		}
	}
	bounds := x.ends[x.rows[x.next] : x.rows[x.next+1]+1]
	x.next++
	cells := len(bounds) - 1
	s.next = x.start + int(bounds[cells])
	s.End = trimReturns(s.text, s.Start, s.next-1)
	fits := cells == l.width || l.width == 0 && cells > max(l.field, l.base)
	if !fits || cells == 1 && isBlank(s.text[s.Start:s.End]) {
		return false
	}
	s.Tail, s.Field = s.End, s.indexedCell(bounds[l.field], bounds[l.field+1])
	if l.base >= 0 {
		s.Base = s.indexedCell(bounds[l.base], bounds[l.base+1])
	}
	return true
}

// indexedCell takes the separator or line end, and any quotes, off a cell.
func (s *Scanner) indexedCell(from, to uint16) Cell {
	start, end := s.index.start+int(from), min(s.index.start+int(to)-1, s.End)
	if s.text[start] == '"' && s.layout.quotes {
		return Cell{Start: start + 1, End: end - 1, Quoted: true, escaped: s.index.doubled}
	}
	return Cell{Start: start, End: end}
}

// anyRow reads a row cell by cell, and reports whether it holds data.
func (s *Scanner) anyRow() bool {
	l := s.layout
	strayText, inField := -1, false // where text follows a closing quote, and whether in the field or the base
	isEmpty := true
	row, _ := l.split(s.text, s.Start, true, func(column int, cell Cell, end int, trailed bool) {
		if column == l.field {
			s.Field = cell
		}
		if column == l.base {
			s.Base = cell
		}
		hasText := trailed || !isBlank(s.text[cell.Start:cell.End])
		if column < l.width || l.width == 0 {
			s.Tail = end
		} else if hasText {
			s.Surplus = true
		}
		if trailed && !inField {
			strayText, inField = cell.End, column == l.field || column == l.base
		}
		isEmpty = isEmpty && !hasText
	})
	s.End, s.next = row.end, row.next
	s.Missing = max(l.width-row.cells, 0)
	switch needed := max(l.field, l.base) + 1; {
	case row.unclosed >= 0:
		s.Err = errUnclosed(row.unclosed)
	case inField, strayText >= 0 && l.width > 0 && row.cells != l.width:
		s.Err = &Error{strayText, "a quoted cell goes on after its closing quote", `write a quote inside it as ""`}
	case s.Surplus && l.width == 1:
		s.Err = &Error{s.Tail, "the row has several cells, but the table has one column", "put the cell in quotes, or use --format lines if each line is one value"}
	case isBlank(s.text[s.Start:s.End]) && row.cells == 1:
		return false
	case row.cells < needed && isEmpty:
		return false
	case row.cells < needed:
		s.Err = &Error{Offset: s.End, Problem: fmt.Sprintf("the row is too short: it ends before column %d", needed), Hint: "if it is a title or a total, --keep-going passes over it"}
	}
	return true
}

func errUnclosed(offset int) *Error {
	return &Error{offset, "a quote opens a cell and is not closed",
		fmt.Sprintf(`close it within %d MiB, and write a quote inside a cell as ""`, MaxQuoted>>20)}
}
