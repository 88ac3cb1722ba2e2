package records

import (
	"bytes"
	"errors"
	"io"
	"sync/atomic"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/table"
)

// A Table is a [Framing] whose records are one field of each row of a table or
// a log. The results replace that field or, if Options names any, become new
// fields. Every other byte is copied.
type Table struct {
	table.Options
	Based      job.Based // makes the job for each row's base, if Options has one
	Only       bool      // write the results alone, as for lines; a log needs this
	ExactCells bool      // let a cell start as a formula does
}

type tableFramer struct {
	*Table
	first  *table.Layout // of the first row; the columns of a log can change
	layout *table.Layout // of the next block
	tried  int           // the length of the last data that had no whole row

	hasRows, hasField atomic.Bool
}

func (t *Table) open(in *input, src io.Reader) (io.Reader, framer, error) {
	src, marked, err := OpenText(src)
	if err != nil {
		return nil, nil, err
	}
	f := &tableFramer{Table: t}
	text, head, atEOF, err := f.readHead(src)
	if fault, ok := errors.AsType[*table.Error](err); ok {
		lines, offset := endOf(text[:fault.Offset], lineEndOf(text))
		return nil, nil, &RecordError{in.name, lines + 1, &job.Fault{Offset: offset, Problem: fault.Problem, Hint: fault.Hint}}
	} else if err != nil {
		return nil, nil, err
	}
	in.line = int64(bytes.Count(text[:head.Len], []byte{f.first.LineEnd()}))
	if !t.Only {
		if err := f.writeHead(in, text[:head.Len], head.HeaderEnd, marked); err != nil {
			return nil, nil, err
		}
	}
	rest := bytes.NewReader(text[head.Len:])
	if atEOF {
		return rest, f, nil
	}
	return io.MultiReader(rest, src), f, nil
}

// readHead reads as much as it takes to know the layout.
func (f *tableFramer) readHead(src io.Reader) (text []byte, head table.Head, atEOF bool, err error) {
	text = make([]byte, 0, 16<<10)
	for tried := 0; len(text) <= MaxRecord; {
		text = withRoom(text, MaxRecord+1)
		var n int
		n, err = src.Read(text[len(text):min(cap(text), len(text)+blockLen)])
		text, atEOF = text[:len(text)+n], errors.Is(err, io.EOF)
		if err != nil && !atEOF {
			return nil, head, false, err
		}
		if atEOF || worthRetrying(len(text), tried) {
			f.first, head, err = table.Open(text, atEOF, f.Options)
			if !errors.Is(err, table.ErrShortHead) {
				f.layout = f.first
				return text, head, atEOF, err
			}
			tried = len(text)
		}
	}
	return nil, head, false, errOverlong()
}

// worthRetrying reports whether to search text again from its start. Once it is
// long it has to grow by a share, which keeps the time linear.
func worthRetrying(size, tried int) bool { return size < blockLen || size >= tried+tried/4 }

// lineEndOf guesses the line end of a head that could not be read.
func lineEndOf(text []byte) byte {
	if bytes.IndexByte(text, '\n') < 0 {
		return '\r'
	}
	return '\n'
}

// writeHead copies what comes before the rows, and adds the new fields' names to a header.
func (f *tableFramer) writeHead(in *input, head []byte, headerEnd int, marked bool) error {
	var out []byte
	if in.midLine { // the input before this one had no last line end
		out = append(out, f.first.LineEnd())
	} else if marked && !in.written && !in.Style.Terminal {
		out = append(out, byteOrderMark...)
	}
	if headerEnd >= 0 {
		out, head = append(out, head[:headerEnd]...), head[headerEnd:]
		writer := table.NewWriter(f.first, f.ExactCells)
		for i, name := range f.Added {
			if f.first.HasColumn(name) {
				notice := &job.Fault{Problem: "a new column has the name of an old one", Hint: "choose another with {--into}", Severity: job.Notice}
				in.tell([]*RecordError{{in.name, in.line, notice}})
			}
			var err *table.Error
			if out, err = writer.AppendAdded(out, new(table.Row), i, []byte(name)); err != nil {
				return &job.Fault{Problem: "a new column's name has a tab or a line break", Hint: "choose another with {--into}"}
			}
		}
		in.Totals.Guarded += writer.Guarded
	}
	out = append(out, head...)
	if in.Style.Terminal {
		out = rowsForTerminal(out, f.first.LineEnd())
	}
	if len(out) == 0 {
		return nil
	}
	return in.write(out)
}

func (f *tableFramer) cut(data []byte, seen int) int {
	if seen == 0 {
		f.tried = 0
	}
	if isFull := len(data) == cap(data); !isFull {
		if !worthRetrying(len(data), f.tried) || bytes.IndexByte(data[f.tried:], f.layout.LineEnd()) < 0 {
			return 0
		}
	}
	f.tried = len(data)
	return f.layout.Cut(data)
}

func (f *tableFramer) claim(w *worker, block []byte) int {
	if w.rows == nil {
		w.rows = newRowWorker(w, f)
	}
	w.rows.layout, f.layout = f.layout, f.layout.After(block)
	return bytes.Count(block, []byte{f.layout.LineEnd()})
}

func (f *tableFramer) answer(w *worker, block []byte) {
	w.rows.start(block)
	if f.Only {
		w.rows.answerAlone()
	} else {
		w.rows.rewrite()
	}
	if w.rows.hasRows {
		f.hasRows.Store(true)
	}
	if w.rows.hasField {
		f.hasField.Store(true)
	}
}

func (*tableFramer) overlong(*splitter) io.Reader { return nil }

func (f *tableFramer) doubt() *job.Fault {
	unseen := f.first.Unseen()
	if unseen == nil || f.hasField.Load() || !f.hasRows.Load() {
		return nil
	}
	fault := asFault(unseen)
	fault.Severity = job.Warning
	return fault
}

func asFault(err *table.Error) *job.Fault { return &job.Fault{Problem: err.Problem, Hint: err.Hint} }

// endOf returns how many whole lines text has, and how many bytes follow them.
func endOf(text []byte, lineEnd byte) (lines, rest int64) {
	return int64(bytes.Count(text, []byte{lineEnd})), int64(len(text) - bytes.LastIndexByte(text, lineEnd) - 1)
}
