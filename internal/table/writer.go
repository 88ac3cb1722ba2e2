package table

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
)

// A Writer makes values fit to stand in the cells of one layout.
type Writer struct {
	// Guarded counts the cells that got an apostrophe, so that a spreadsheet does not run them.
	Guarded int64

	layout        *Layout
	isJSON, guard bool
	plain         *kernel.Class // the bytes that need no quotes and no escape
	keys          [][]byte      // for JSON: what comes before each added value
}

// NewWriter returns a writer for a layout that is no log's. With exact set, it
// lets a cell start as a formula does.
func NewWriter(l *Layout, exact bool) *Writer {
	isJSON := l.options.Format == JSONL
	w := &Writer{layout: l, isJSON: isJSON, guard: !exact && !isJSON}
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

// AppendField appends value in the place of a row's field, which lies inside any quotes that it has.
func (w *Writer) AppendField(out []byte, row *Row, value []byte) ([]byte, *Error) {
	if len(value) == 0 && w.layout.quotes && row.Field.End-row.Field.Start == row.End-row.Start {
		return append(out, `""`...), nil // a blank line would be no row
	}
	return w.appendCell(out, value, row.Field.Quoted)
}

// AppendAdded appends the added field with the given index, at a row's [Row.Tail].
func (w *Writer) AppendAdded(out []byte, row *Row, index int, value []byte) ([]byte, *Error) {
	return w.appendCell(w.startAdded(out, row, index), value, false)
}

// AppendAddedJSON is [Writer.AppendAdded] for a value that is JSON, which a JSON row takes as it is.
func (w *Writer) AppendAddedJSON(out []byte, row *Row, index int, value []byte) ([]byte, *Error) {
	if w.isJSON {
		return append(w.startAdded(out, row, index), value...), nil
	}
	return w.AppendAdded(out, row, index, value)
}

// AppendAbsent is [Writer.AppendAdded] for no value.
func (w *Writer) AppendAbsent(out []byte, row *Row, index int) []byte {
	out = w.startAdded(out, row, index)
	if w.isJSON {
		return append(out, "null"...)
	}
	return out
}

func (w *Writer) startAdded(out []byte, row *Row, index int) []byte {
	if w.isJSON {
		return append(out, w.keys[index]...)
	}
	if index == 0 {
		for range row.Missing {
			out = append(out, w.layout.separator)
		}
	}
	return append(out, w.layout.separator)
}

// appendCell appends value between the quotes that out opens if inQuotes is set, or else as a whole cell.
func (w *Writer) appendCell(out, value []byte, inQuotes bool) ([]byte, *Error) {
	if w.guard && len(value) > 0 && startsFormula(value[0]) && !isNumber(value) {
		value = append([]byte{'\''}, value...)
		w.Guarded++
	}
	if kernel.Span(value, w.plain) == len(value) {
		if w.isJSON && !inQuotes {
			return append(append(append(out, '"'), value...), '"'), nil
		}
		return append(out, value...), nil
	}
	quoted := out
	if inQuotes {
		quoted = out[:len(out)-1]
	}
	switch {
	case w.isJSON:
		var isText bool
		if quoted, isText = job.AppendString(quoted, value); !isText {
			return out, &Error{Problem: "the result is not UTF-8, which a JSON string must be", Hint: "name its charset, or use --only"}
		}
	case w.layout.quotes:
		quoted = appendQuoted(quoted, value)
	default:
		return out, &Error{Problem: "the result has a tab or a line break, which a TSV cell cannot hold", Hint: "use --format csv, which quotes it"}
	}
	if inQuotes {
		quoted = quoted[:len(quoted)-1] // the cell's own closing quote is still to be copied
	}
	return quoted, nil
}

func appendQuoted(dst, value []byte) []byte {
	dst = append(dst, '"')
	for {
		i := indexFrom(value, 0, '"')
		dst = append(append(dst, value[:i]...), '"')
		if i == len(value) {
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
