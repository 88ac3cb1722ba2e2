package table

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// A Writer makes values fit to stand in the cells of one layout. A value is
// appended to the output first and mended there, since few need any change.
type Writer struct {
	// Guarded counts the cells that got an apostrophe, so that a spreadsheet does not run them.
	Guarded int64

	layout  *Layout
	guard   bool
	plain   *kernel.Class // the bytes that need no quotes and no escape
	keys    [][]byte      // for JSON: what comes before each added value
	scratch []byte
}

// NewWriter returns a writer for a layout that is no log's. With exact set, it
// lets a cell start as a formula does.
func NewWriter(l *Layout, exact bool) *Writer {
	isJSON := l.options.Format == JSONL
	w := &Writer{layout: l, guard: !exact && !isJSON}
	w.plain = kernel.NewClass(func(c byte) bool {
		if isJSON {
			return ' ' <= c && c < 0x80 && c != '"' && c != '\\'
		}
		return c != l.separator && c != '\n' && c != '\r' && (c != '"' || !l.quotes)
	})
	for _, name := range l.options.Added {
		key, _ := jsontext.AppendQuote([]byte{','}, name) // bytes that are not UTF-8 are replaced
		w.keys = append(w.keys, append(key, ':'))
	}
	return w
}

// Replace mends out[start:], which takes the place of the scanner's field,
// whose value was old. An unchanged value gets the bytes that it had.
func (w *Writer) Replace(out []byte, start int, s *Scanner, old []byte) ([]byte, *Error) {
	value, cell := out[start:], s.Field
	switch {
	case bytes.Equal(value, old):
		if len(old) == cell.End-cell.Start {
			return out, nil
		}
		return append(out[:start], s.text[cell.Start:cell.End]...), nil
	case len(value) == 0 && !cell.Quoted && w.layout.quotes && cell.End-cell.Start == s.End-s.Start:
		return append(out, `""`...), nil // a blank line would be no row
	}
	return w.mend(out, start, cell.Quoted)
}

// StartAdded appends what comes before the value of the added field with the
// given index, at the [Row.Tail] of a row.
func (w *Writer) StartAdded(out []byte, row *Row, index int) []byte {
	if w.layout.options.Format == JSONL {
		return append(out, w.keys[index]...)
	}
	if index == 0 {
		for range row.Missing {
			out = append(out, w.layout.separator)
		}
	}
	return append(out, w.layout.separator)
}

// EndAdded mends out[start:], which is the value of an added field.
func (w *Writer) EndAdded(out []byte, start int) ([]byte, *Error) { return w.mend(out, start, false) }

// AppendAbsent appends all of an added field that has no value.
func (w *Writer) AppendAbsent(out []byte, row *Row, index int) []byte {
	if out = w.StartAdded(out, row, index); w.layout.options.Format == JSONL {
		return append(out, "null"...)
	}
	return out
}

func (w *Writer) mend(out []byte, start int, inQuotes bool) ([]byte, *Error) {
	if w.guard && start < len(out) && startsFormula(out[start]) && !isNumber(out[start:]) {
		out = slices.Insert(out, start, '\'')
		w.Guarded++
	}
	isJSON := w.layout.options.Format == JSONL
	if kernel.Span(out[start:], w.plain) == len(out)-start && (inQuotes || !isJSON) {
		return out, nil
	}
	if !isJSON && !w.layout.quotes {
		return out[:start], &Error{Problem: "the result has a tab or a line break, which a TSV cell cannot hold", Hint: "use --format csv --separator tab, which quotes it"}
	}
	w.scratch = append(w.scratch[:0], out[start:]...)
	if out = out[:start]; inQuotes {
		out = out[:start-1]
	}
	if isJSON {
		var err error
		if out, err = jsontext.AppendQuote(out, w.scratch); err != nil {
			return out[:start], &Error{Problem: "the result is not UTF-8, which a JSON string must be", Hint: "name its charset, or use --only"}
		}
	} else {
		out = appendQuoted(out, w.scratch)
	}
	if inQuotes {
		out = out[:len(out)-1] // the cell's own closing quote is still to be copied
	}
	return out, nil
}

func appendQuoted(dst, value []byte) []byte {
	dst = append(dst, '"')
	for {
		i := indexFrom(value, 0, '"')
		if dst = append(append(dst, value[:i]...), '"'); i == len(value) {
			return dst
		}
		dst, value = append(dst, '"'), value[i+1:]
	}
}

func startsFormula(c byte) bool {
	return c <= '@' && (c == '=' || c == '+' || c == '-' || c == '@' || c == '\t' || c == '\r')
}

// isNumber reports whether value is a signed decimal number, with a point or a comma.
func isNumber(value []byte) bool {
	notDecimal := func(c byte) bool { return !escape.IsDigit(c) && !bytes.ContainsRune([]byte("+-.,eE"), rune(c)) }
	if slices.ContainsFunc(value, notDecimal) {
		return false
	}
	_, err := strconv.ParseFloat(string(bytes.Replace(value, []byte(","), []byte("."), 1)), 64)
	return err == nil
}
