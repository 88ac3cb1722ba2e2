package table

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent"
)

// A Row is one row of a block. Its offsets count from the start of the block.
type Row struct {
	Start, End int // without the line end

	// Field and Base are empty if the cell is, or if the row has no such value.
	Field, Base Cell

	Tail    int  // where new fields go
	Missing int  // how many of the header's last columns the row leaves out
	Surplus bool // it has text past the header's last column

	Err *Error // if set, only Start and End are
}

// A Scanner walks the rows of a block that hold data. It passes over blank
// lines and a log's comments. The zero value is ready for [Scanner.Reset].
type Scanner struct {
	Row // the current one

	layout *Layout
	text   []byte
	next   int
	index  *index
	json   jsonWalker
	values [2][]byte // hold the field and the base, if they have escapes
}

// Reset starts on a block of whole rows.
func (s *Scanner) Reset(layout *Layout, block []byte) {
	s.layout, s.text, s.next = layout, slices.Clip(block), 0
	switch layout.options.Format {
	case JSONL:
		s.json.reset(layout, block)
	case CSV, TSV, W3C, CloudFront:
		if s.index == nil {
			s.index = new(index)
		}
		s.index.next, s.index.count = 0, 0
	}
}

// Next moves to the next row, and reports whether there is one.
func (s *Scanner) Next() bool {
	for s.next < len(s.text) {
		s.Row = Row{Start: s.next}
		var isData bool
		switch s.layout.options.Format {
		case CSV, TSV:
			isData = s.regularRow() || s.anyRow()
		case JSONL:
			isData = s.jsonRow()
		case Combined:
			isData = s.combinedRow()
		case W3C, CloudFront:
			isData = s.w3cRow()
		}
		if isData {
			return true
		}
	}
	return false
}

// takeLine makes one line the current row, and reports whether it has more than white space.
func (s *Scanner) takeLine() bool {
	lineEnd := indexFrom(s.text, s.Start, s.layout.lineEnd)
	s.End, s.next = trimReturns(s.text, s.Start, lineEnd), lineEnd+1
	return !isBlank(s.text[s.Start:s.End])
}

// IsAbsent reports whether the current row has no such field, which differs from an empty one.
func (s *Scanner) IsAbsent() bool {
	return s.Field == Cell{} && !s.layout.options.Format.IsDelimited()
}

// Value returns the current row's field, with the format's own escapes undone.
// It is valid until the next row, and must not be changed.
func (s *Scanner) Value() ([]byte, *Error) {
	if s.Field.escaped {
		return s.unescape(&s.values[0], s.Field)
	}
	return s.text[s.Field.Start:s.Field.End:s.Field.End], nil
}

// BaseValue is [Scanner.Value] for the base.
func (s *Scanner) BaseValue() ([]byte, *Error) {
	if s.Base.escaped {
		return s.unescape(&s.values[1], s.Base)
	}
	return s.text[s.Base.Start:s.Base.End:s.Base.End], nil
}

func (s *Scanner) unescape(buffer *[]byte, cell Cell) (value []byte, fault *Error) {
	value, text := (*buffer)[:0], s.text[cell.Start:cell.End:cell.End]
	switch s.layout.options.Format {
	case JSONL:
		var err error
		if value, err = jsontext.AppendUnquote(value, s.text[cell.Start-1:cell.End+1]); err != nil {
			fault = &Error{cell.Start, "the string has half of a surrogate pair, or bytes that are not UTF-8", "save the file as UTF-8"}
		}
	case Combined:
		value = appendUnescaped(value, text)
	case CloudFront:
		value, _ = percent.AppendDecode(value, text, percent.Lenient) // a lenient decode cannot fail
	default:
		if bytes.IndexByte(text, '"') < 0 {
			return text, nil
		}
		value = appendUnquoted(value, text)
	}
	*buffer = value
	return value, fault
}
