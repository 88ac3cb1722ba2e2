// Package records runs a job over operands, files and streams: it finds the
// records, answers blocks of them on several cores, and writes the results in
// order.
package records

import (
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/render"
)

// A Run is one job over any number of inputs. Set the fields, and then call
// Operands or Read, one call at a time.
type Run struct {
	Job        job.Job
	Framing    Framing
	Terminator string // follows each result
	JSON       bool   // write each result as JSON
	KeepGoing  bool   // after a bad record, report it, write the job's fallback and carry on

	Out   io.Writer
	Style render.Style

	// Notify is given the faults and warnings that do not stop the run.
	Notify func(faults []*RecordError)

	// OnBulk, if set, is called once, when the input has proved to be large.
	OnBulk func()

	Totals Totals

	sweeper          sweeper
	noticed          []string // the problems of the notices that have been told
	written, midLine bool     // whether there has been output, and whether it stops short of a line end
}

// Totals sums up the records written so far. Sizes leave out separators.
type Totals struct {
	Records, BytesIn, BytesOut int64

	Faults  int64 // records that KeepGoing passed over
	Noes    int64 // verdicts that do not hold
	Guarded int64 // cells that got an apostrophe, as they would be taken for formulas
}

func (t *Totals) add(more Totals) {
	t.Records += more.Records
	t.BytesIn += more.BytesIn
	t.BytesOut += more.BytesOut
	t.Faults += more.Faults
	t.Noes += more.Noes
	t.Guarded += more.Guarded
}

// A RecordError is a fault and the record that it is in.
type RecordError struct {
	Input string
	Line  int64 // counts from 1
	Fault *job.Fault
}

func (e *RecordError) Error() string {
	return e.Input + ":" + strconv.FormatInt(e.Line, 10) + ":" + strconv.FormatInt(e.Fault.Offset+1, 10) + ": " + e.Fault.Error()
}

// A WriteError means that output was lost. It ends the run even with KeepGoing.
type WriteError struct{ Err error }

func (e *WriteError) Error() string { return "cannot write the output: " + cause(e.Err).Error() }
func (e *WriteError) Unwrap() error { return e.Err }

// A Source is a stream of records.
type Source struct {
	io.Reader
	Name   string // what messages call it
	IsFile bool   // so a report may name its place
}

// Operands treats each operand as a record, an empty one too. A nil operand
// runs a job that takes no input.
func (r *Run) Operands(operands [][]byte) error {
	w := newWorker(newInput(r, "operand"))
	for _, operand := range operands {
		w.state.Place.Line++
		if !w.answer(operand) {
			break
		}
	}
	w.flush()
	return w.input.err
}

// Read runs the job on each record of src. If it fails, a read of src may still
// be under way when it returns.
func (r *Run) Read(src Source) error {
	in := newInput(r, src.Name)
	if src.IsFile {
		in.file = src.Name
	}
	var err error
	in.splitter.src, in.splitter.framer, err = r.Framing.open(in, src.Reader)
	if errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return in.readError(1, err)
	}
	go newWorker(in).work()
	<-in.stopped
	if !errors.Is(in.err, io.EOF) {
		return in.err
	}
	if doubt := in.splitter.framer.doubt(); doubt != nil {
		r.Notify([]*RecordError{{src.Name, 1, doubt}})
	}
	return nil
}

func (r *Run) write(out []byte) error {
	last := out[len(out)-1]
	r.written, r.midLine = true, last != '\n' && last != '\r'
	if _, err := r.Out.Write(out); err != nil {
		return &WriteError{err}
	}
	return nil
}

// tell passes on the faults, less the notices that have been told before.
func (r *Run) tell(faults []*RecordError) {
	faults = slices.DeleteFunc(faults, func(e *RecordError) bool { return isRepeated(e.Fault, &r.noticed) })
	if len(faults) > 0 {
		r.Notify(faults)
	}
}

// isRepeated reports whether fault is a notice that is among those seen, and adds a new one.
func isRepeated(fault *job.Fault, seen *[]string) bool {
	if fault.Severity != job.Notice {
		return false
	}
	if slices.Contains(*seen, fault.Problem) {
		return true
	}
	*seen = append(*seen, fault.Problem)
	return false
}
