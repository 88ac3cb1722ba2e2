package table

import (
	"bytes"
	"fmt"
	"strings"
)

// fieldsDirective names the columns of the lines below it. IIS writes it again
// whenever it restarts, and then the columns may be others.
const fieldsDirective = "#Fields:"

// openW3C checks the field against the first directive. The scanner meets that
// line again, like any later one.
func (l *Layout) openW3C(text []byte, atEOF bool) error {
	l.separator = ' '
	for at := 0; at < len(text) || !atEOF; {
		end := indexFrom(text, at, l.lineEnd)
		switch line := text[at:end]; {
		case end == len(text) && !atEOF:
			return ErrShortHead
		case bytes.HasPrefix(line, []byte(fieldsDirective)):
			if l.options.Format == CloudFront || bytes.IndexByte(line, '\t') >= 0 {
				l.separator = '\t'
			}
			first, err := l.withFields(line, at)
			*l = *first
			return err
		case !isBlank(line) && line[0] != '#', at > maxHeadLen:
			return &Error{at, "no " + fieldsDirective + " line comes before the first entry", "give the whole log, or check --format"}
		}
		at = min(end+1, len(text))
	}
	return nil
}

// withFields returns the layout under the directive at offset. After an error, it takes no line.
func (l *Layout) withFields(directive []byte, offset int) (*Layout, error) {
	next := &Layout{options: l.options, dialect: l.dialect, finder: l.finder, base: -1}
	next.names = strings.Fields(string(directive[len(fieldsDirective):min(len(directive), maxColumns)]))
	next.width = len(next.names)
	err := next.findColumns(offset)
	switch {
	case next.width == 0:
		err = &Error{Offset: offset, Problem: "the " + fieldsDirective + " line names no field"}
	case l.options.Field == "" && next.width > 1:
		err = l.fieldNeeded(next.names, offset)
	}
	if err != nil {
		next.width = 0
	}
	return next, err
}

// After returns the layout of the rows that follow a block.
func (l *Layout) After(block []byte) *Layout {
	if f := l.options.Format; f != W3C && f != CloudFront {
		return l
	}
	var last []byte
	for at := indexFrom(block, 0, '#'); at < len(block); {
		end := indexFrom(block, at, l.lineEnd)
		if (at == 0 || block[at-1] == l.lineEnd) && bytes.HasPrefix(block[at:], []byte(fieldsDirective)) {
			last = block[at:end]
		}
		at = indexFrom(block, end, '#')
	}
	if last != nil {
		l, _ = l.withFields(last, 0) // each entry below reports the error
	}
	return l
}

func (s *Scanner) w3cRow() bool {
	if s.text[s.Start] == '#' {
		s.takeLine()
		s.layout = s.layout.After(s.text[s.Start:s.End])
		return false
	}
	l := s.layout
	if l.width == 0 || !s.regularRow() {
		if !s.anyRow() {
			return false
		}
		if s.Err = s.checkEntry(); s.Err != nil {
			return true
		}
	}
	s.Field, s.Base = unlessDash(s.text, s.Field), unlessDash(s.text, s.Base)
	if l.options.Format == CloudFront {
		s.Field.escaped, s.Base.escaped = s.Field.End > 0, s.Base.End > 0
	}
	return true
}

// checkEntry is stricter than for a table: with a field too many or too few, any may be out of place.
func (s *Scanner) checkEntry() *Error {
	l := s.layout
	switch {
	case l.width == 0:
		return &Error{Offset: s.Start, Problem: "the " + fieldsDirective + " line above this entry lacks the field"}
	case s.Missing == 0 && !s.Surplus:
		return nil
	}
	err := &Error{Offset: s.Start, Problem: fmt.Sprintf("the line does not have the %d fields that %s names", l.width, fieldsDirective)}
	if l.separator == ' ' && bytes.IndexByte(s.text[s.Start:s.End], '\t') >= 0 {
		err.Hint = "if tabs split it, try --format cloudfront"
	}
	return err
}
