package records

import (
	"bytes"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/table"
)

// A rowWorker is what a worker needs besides to answer the rows of a table. Each
// method that returns a bool reports whether to carry on.
type rowWorker struct {
	*worker
	*Table
	layout  *table.Layout
	scanner table.Scanner
	writer  *table.Writer

	block []byte
	value []byte // of the row in hand; nil if it has none

	base      []byte
	hasBase   bool       // the worker's job was made for base
	baseFault *job.Fault // the last fault in a base, whose offset is not in the field

	// Lines are counted only when one is needed. The byte block[counted] is on this line.
	line    int64
	counted int

	validLen int // how much of the block is UTF-8, or -1 until that is needed

	isReport          bool
	checksURLs        bool // people fill the field in, and the job takes it for one URL
	writesObjects     bool // a result goes into a row of JSON as it is
	hasRows, hasField bool
}

func newRowWorker(w *worker, f *tableFramer) *rowWorker {
	r := &rowWorker{worker: w, Table: f.Table, isReport: w.input.isReport()}
	r.checksURLs = w.input.traits.Reads == job.URL && !f.Format.IsLog()
	r.writesObjects = w.input.traits.GivesObject && f.Format == table.JSONL
	if !f.Only {
		r.writer = table.NewWriter(f.first, f.ExactCells)
		w.state.Style.Color, w.state.Style.Width = false, 0
	}
	return r
}

func (r *rowWorker) start(block []byte) {
	r.block, r.line, r.counted, r.validLen = block, r.state.Place.Line+1, 0, -1
	r.scanner.Reset(r.layout, block)
}

// read takes the value of the scanner's row, and chooses the job for it.
func (r *rowWorker) read() *job.Fault {
	s := &r.scanner
	r.value, r.hasRows = nil, true
	if s.Err != nil {
		return asFault(s.Err)
	}
	value, err := s.Value()
	if s.Err = err; err != nil {
		return asFault(err)
	}
	switch {
	case isBlank(value, r.input.traits.Reads):
	case r.checksURLs && isPlaceholder(value):
		r.notice("cells such as this one, which stand for no value, are taken as empty", "")
	default:
		r.value, r.hasField = value, true
	}
	if s.Surplus || s.Missing > 0 {
		r.noticeRagged()
	}
	if r.value == nil {
		return nil
	}
	switch {
	case r.checksURLs && value[0] == '"' && r.Format == table.TSV:
		return &job.Fault{Problem: "the cell starts with a quote, and TSV has no quoting", Hint: "use {--format} csv, which reads tabs too"}
	case r.Based != nil:
		return r.takeBase()
	case r.isReport && r.input.file != "": // a report may name its place
		r.state.Place.Line, r.state.Place.Offset = r.locate(s.Field.Start)
	}
	return nil
}

// takeBase makes the job for the row's base. A crawl's rows come page by page, so it is seldom new.
func (r *rowWorker) takeBase() *job.Fault {
	s := &r.scanner
	base, err := s.BaseValue()
	if s.Err = err; err != nil {
		return asFault(err)
	}
	if isPlaceholder(base) {
		base = nil
	}
	if r.hasBase && bytes.Equal(base, r.base) {
		return nil
	}
	r.base = append(r.base[:0], base...)
	based, failure := r.Based(r.base)
	if failure == nil {
		r.job, r.text, r.hasBase = based, job.Text(based, &r.state), true
		return nil
	}
	fault := *job.AsFault(failure)
	fault.Problem = "in the {--base-field}: " + fault.Problem
	r.hasBase, r.baseFault = false, &fault
	return &fault
}

// locate returns the line of an offset in the row in hand, and its offset in that line.
func (r *rowWorker) locate(offset int) (line, inLine int64) {
	start, lineEnd := r.scanner.Start, r.layout.LineEnd()
	r.line += int64(bytes.Count(r.block[r.counted:start], []byte{lineEnd}))
	r.counted = start
	line, inLine = endOf(r.block[start:offset], lineEnd)
	return r.line + line, inLine
}

// place gives a fault the line and column that it has in the file. In a cell with
// escapes, the column is short by as much as they are longer than their bytes.
func (r *rowWorker) place(fault *job.Fault) *RecordError {
	s := &r.scanner
	cell := s.Field
	if fault == r.baseFault {
		cell = s.Base
	}
	offset := max(s.Start, min(cell.Start+int(fault.Offset), cell.End))
	if s.Err != nil {
		offset = s.Err.Offset
	}
	placed := &RecordError{Input: r.input.name, Fault: new(*fault)}
	placed.Line, placed.Fault.Offset = r.locate(offset)
	return placed
}

// answerAlone writes a line for each row.
func (r *rowWorker) answerAlone() {
	s := &r.scanner
	for carryOn := true; carryOn && s.Next(); {
		switch fault := r.read(); {
		case s.Err != nil:
			carryOn = r.refuse(held(r.block[s.Start:s.End]), fault)
		case fault != nil:
			carryOn = r.refuse(held(r.value), fault)
		case r.value != nil:
			carryOn = r.answer(r.value)
		case r.input.JSON && s.IsAbsent():
			r.out = job.AppendAbsent(r.out, r.job)
			carryOn = r.endRecord()
		default:
			carryOn = r.blank()
		}
	}
}

// canCopy reports whether the record in hand can stand for its result, as one line.
func (r *rowWorker) canCopy() bool { return r.scanner.Err == nil && bytes.IndexByte(r.value, '\n') < 0 }
