package table

import (
	"fmt"
	"math/bits"
)

// regularRow reads a row 64 bytes at a time, and reports whether it could. It
// takes only rows that have the header's number of cells, and nothing between a
// quoted cell and its separators. There, counting quotes tells what is inside them.
func (s *Scanner) regularRow() bool {
	l, text := s.layout, s.text
	field, base := Cell{Start: s.Start}, Cell{Start: s.Start}
	var inside, afterClose uint64 // what the last window leaves to this one
	var doubled uint64            // not 0 if a cell may have a doubled quote
	mayOpen, cells := uint64(1), 0
	for at := s.Start; at < len(text) && at-s.Start < MaxQuoted-64; at += 64 {
		quotes, separators, lineEnds := s.marks.window(at)
		var misplaced uint64
		for quotes|inside|afterClose != 0 {
			within := inside ^ runningParity(quotes)
			opening, closing := quotes&within, quotes&^within
			ends := (separators | lineEnds) &^ within
			pastClosing := closing<<1 | afterClose
			misplaced = opening &^ (ends<<1 | mayOpen | pastClosing)
			if misplaced&throughFirst(lineEnds&^within) != 0 && !l.startsCell(text[:at+bits.TrailingZeros64(misplaced)]) {
				quotes &^= misplaced & -misplaced // it is text, as in: a 5" disk
				misplaced = 0
				continue
			}
			misplaced |= pastClosing &^ (quotes | ends)
			doubled |= opening & pastClosing
			separators, lineEnds = separators&^within, lineEnds&^within
			inside, afterClose = -(within >> 63), closing>>63
			break
		}
		mayOpen = separators >> 63

		lineEnd := lineEnds & -lineEnds
		own := throughFirst(lineEnds)
		ends := separators&own | lineEnd
		count := bits.OnesCount64(ends)
		if k := l.field - cells; uint(k) <= uint(count) {
			field = field.bounded(at, ends, k)
		}
		if k := l.base - cells; uint(k) <= uint(count) {
			base = base.bounded(at, ends, k)
		}
		cells += count
		if lineEnd == 0 {
			if misplaced != 0 {
				return false
			}
			continue
		}

		end := at + bits.TrailingZeros64(lineEnd)
		s.next = end + 1
		if end > s.Start && text[end-1] == '\r' {
			end--
			misplaced &^= lineEnd >> 1
		}
		isRegular := cells == l.width || l.width == 0 && cells > max(l.field, l.base)
		if misplaced&own != 0 || !isRegular || end == s.Start || text[end-1] == '\r' || cells == 1 && isBlank(text[s.Start:end]) {
			return false
		}
		s.End, s.Tail = end, end
		s.Field = s.unwrap(field, doubled != 0)
		if l.base >= 0 {
			s.Base = s.unwrap(base, doubled != 0)
		}
		return true
	}
	return false
}

// throughFirst sets the bits up to and with the lowest of x, or all if it has none.
func throughFirst(x uint64) uint64 { return x ^ (x - 1) }

// runningParity sets each bit that has an odd number of bits at or below it.
func runningParity(x uint64) uint64 {
	x ^= x << 1
	x ^= x << 2
	x ^= x << 4
	x ^= x << 8
	x ^= x << 16
	return x ^ x<<32
}

// bounded takes what a window at the given offset has of the cell's start and
// end, given that k other cells end in it first.
func (c Cell) bounded(at int, ends uint64, k int) Cell {
	if k > 0 {
		for range k - 1 {
			ends &= ends - 1
		}
		c.Start = at + bits.TrailingZeros64(ends) + 1
		ends &= ends - 1
	}
	c.End = at + bits.TrailingZeros64(ends)
	return c
}

// unwrap takes the CR and the quotes off a cell of a regular row.
func (s *Scanner) unwrap(c Cell, mayHaveQuotes bool) Cell {
	c.End = min(c.End, s.End)
	if s.text[c.Start] == '"' && s.layout.quotes {
		return Cell{Start: c.Start + 1, End: c.End - 1, Quoted: true, escaped: mayHaveQuotes}
	}
	return c
}

// anyRow reads a row cell by cell, and reports whether it holds data.
func (s *Scanner) anyRow() bool {
	l := s.layout
	strayText, inField, isEmpty := -1, false, true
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
		s.Err = &Error{Offset: s.End, Problem: fmt.Sprintf("the row is too short: it ends before column %d", needed)}
	}
	return true
}

func errUnclosed(offset int) *Error {
	return &Error{offset, "a quote opens a cell and is not closed",
		fmt.Sprintf(`close it within %d MiB, and write a quote inside a cell as ""`, MaxQuoted>>20)}
}
