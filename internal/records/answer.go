package records

import (
	"bytes"
	"fmt"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/render"
)

// This file decides what is written for a record, whatever its length. Each
// method that returns a bool reports whether to carry on.

// answer adds the result for one record to the worker's output.
func (w *worker) answer(src []byte) bool {
	w.makeWay(src)
	in, start := w.input, len(w.out)
	var err error
	if in.JSON {
		w.out, err = w.job.AppendJSON(w.out, src, &w.state)
	} else {
		w.out, err = w.text(w.out, src)
	}
	return w.conclude(src, start, err)
}

// conclude deals with the result for src, which is in the output from start on.
func (w *worker) conclude(src []byte, start int, err error) bool {
	in := w.input
	if !in.JSON && (in.Terminator == "\x00" || w.rows != nil) && job.Stands(err) {
		if fault := in.checkResult(w.out[start:]); fault != nil {
			err = fault
		}
	}
	if err != nil {
		fault := job.AsFault(err)
		if fault.Severity == job.Error {
			w.out = w.out[:start]
			return w.refuse(held(src), fault)
		}
		w.note(fault)
	}
	w.totals.BytesIn += int64(len(src))
	if in.JSON {
		w.totals.BytesOut += int64(w.state.ResultLen())
	} else {
		w.totals.BytesOut += int64(len(w.out) - start)
	}
	if in.Style.Terminal && (in.JSON || !in.isReport()) { // a report's text is safe, and may have colour
		w.makeInert(start)
	}
	return w.endRecord()
}

// checkResult refuses a result that would read as two records.
func (in *input) checkResult(result []byte) *job.Fault {
	if in.Terminator == "\x00" && bytes.IndexByte(result, 0) >= 0 {
		return &job.Fault{Problem: "the result has a NUL, which would end the record", Hint: "use {--json}, or {--raw} for one value"}
	}
	if _, isTable := in.Framing.(*Table); isTable && bytes.IndexByte(result, '\n') >= 0 && !in.isReport() {
		return &job.Fault{Problem: "the result has a line break, so it would count as two", Hint: "use {--json}"}
	}
	return nil
}

func (in *input) isReport() bool {
	_, is := in.Job.(job.Report)
	return is
}

func isBlank(record []byte, reads job.Reading) bool {
	if len(record) == 0 {
		return true
	}
	mayBeSpace := record[0] <= ' ' || record[0] > '~' // which spares most records the call
	return reads != job.Data && mayBeSpace && len(bytes.TrimSpace(record)) == 0
}

// blank answers a blank line, which is no value to work on, with nothing.
func (w *worker) blank() bool {
	if w.input.JSON {
		w.out = job.AppendBlank(w.out, w.input.Job)
	}
	return w.endRecord()
}

// A content is bytes to write: those of a [held] record, or a [spooled] one.
type content interface {
	write(w *worker)
	writeField(w *worker, name string)
}

type held []byte

func (h held) write(w *worker) {
	start := len(w.out)
	w.out = append(w.out, h...)
	w.makeInert(start)
}

func (h held) writeField(w *worker, name string) {
	start := len(w.out)
	w.out = job.AppendField(w.out, name, []byte(h))
	w.makeInert(start)
}

// refuse ends the run at a bad record or, with KeepGoing, writes what stands for it.
func (w *worker) refuse(record content, fault *job.Fault) bool {
	in := w.input
	if !w.fail(fault) {
		return false
	}
	switch {
	case in.JSON:
		w.out = append(w.out, '{')
		if in.traits.Fallback == job.Copy || in.traits.Fallback == job.Blank {
			record.writeField(w, "input")
			w.out = append(w.out, ',')
		}
		held(fault.Error()).writeField(w, "error")
		w.out = fmt.Appendf(w.out, `,"offset":%d}`, fault.Offset)
	case in.traits.Fallback == job.Copy && (w.rows == nil || w.rows.canCopy()):
		record.write(w)
	}
	return w.endRecord()
}

// fail notes an error in the record in hand.
func (w *worker) fail(fault *job.Fault) bool {
	if !w.input.KeepGoing {
		w.fatal = w.place(fault)
		return false
	}
	w.note(fault)
	w.totals.Faults++
	return true
}

func (w *worker) note(fault *job.Fault) {
	if !isRepeated(fault, &w.noticed) {
		w.faults = append(w.faults, w.place(fault))
	}
}

// place says where in the input a fault of the record in hand is.
func (w *worker) place(fault *job.Fault) *RecordError {
	if w.rows != nil {
		return w.rows.place(fault)
	}
	return &RecordError{w.input.name, w.state.Place.Line, fault}
}

func (w *worker) endRecord() bool {
	if w.fatal != nil {
		return false
	}
	w.totals.Records++
	if terminator := w.input.Terminator; terminator != "" {
		w.out = append(w.out, terminator[0])
	}
	return !w.isFull() || w.flush()
}

func (w *worker) isFull() bool { return len(w.out) > maxHeldOutput || len(w.faults) > maxHeldFaults }

// makeInert escapes what a terminal would act on in the output from start on.
func (w *worker) makeInert(start int) {
	switch {
	case !w.input.Style.Terminal:
	case w.input.JSON:
		w.out = render.MakeJSONInert(w.out, start)
	default:
		w.out = render.MakeInert(w.out, start)
	}
}
