package records

import (
	"bytes"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/render"
	"github.com/percent/percent/internal/table"
)

// rewrite copies the block, with the results in it. The text between two results
// is copied at once, across the line end.
func (r *rowWorker) rewrite() {
	s, copied, end := &r.scanner, 0, len(r.block)
	for s.Next() {
		mark := len(r.out)
		resume, fault := r.rewriteRow(copied)
		if fault != nil {
			r.out = r.out[:mark]
			if !r.fail(fault) {
				end = s.Start
				break
			}
			resume = r.passOver(copied)
		}
		copied = resume
		r.totals.Records++
		if r.isFull() {
			r.settle()
			if !r.flush() {
				return
			}
		}
	}
	r.out = append(r.out, r.block[copied:end]...)
	r.settle()
}

// settle gets the output ready to be written.
func (r *rowWorker) settle() {
	r.totals.Guarded, r.writer.Guarded = r.writer.Guarded, 0
	if r.input.Style.Terminal {
		r.out = rowsForTerminal(r.out, r.layout.LineEnd())
	}
}

// rowsForTerminal escapes what a terminal would act on, but for the line ends.
func rowsForTerminal(rows []byte, lineEnd byte) []byte {
	return render.MakeInert(bytes.ReplaceAll(kernel.UnixLines(rows), []byte{lineEnd}, []byte("\n")), 0)
}

// rewriteRow appends the block from copied on, up to and with the row's results.
// It returns where to go on copying.
func (r *rowWorker) rewriteRow(copied int) (resume int, fault *job.Fault) {
	s := &r.scanner
	if fault = r.read(); fault != nil {
		return copied, fault
	}
	r.makeWay(r.value)
	r.totals.BytesIn += int64(len(r.value))
	switch {
	case r.value == nil && (len(r.Added) == 0 || r.Format == table.JSONL):
		return copied, nil
	case len(r.Added) > 0:
		r.out = append(r.out, r.block[copied:s.Tail]...)
		return s.Tail, r.addResults()
	}
	fault = r.keep(r.text(r.result[:0], r.value))
	if fault != nil || r.isUnchanged() {
		return copied, fault
	}
	if r.writesObjects { // it replaces the string's quotes too
		r.out = append(append(r.out, r.block[copied:s.Field.Start-len(`"`)]...), r.result...)
		return s.Field.End + len(`"`), nil
	}
	r.checkCharset(r.result)
	r.out = append(r.out, r.block[copied:s.Field.Start]...)
	return s.Field.End, r.took(r.writer.AppendField(r.out, &s.Row, r.result))
}

// isUnchanged reports whether the cell can keep its spelling, and the spaces that the job passed over.
func (r *rowWorker) isUnchanged() bool {
	if len(r.result) < len(r.value) && r.input.traits.Reads != job.Data {
		return bytes.Equal(r.result, bytes.TrimSpace(r.value))
	}
	return bytes.Equal(r.result, r.value)
}

// keep stores a job's result, and returns the job's fault if that leaves no result.
func (r *rowWorker) keep(result []byte, err error) *job.Fault {
	r.result = result
	if err != nil && r.isFatal(err) {
		return job.AsFault(err)
	}
	r.totals.BytesOut += int64(len(result))
	return nil
}

// isFatal reports whether a job's error leaves no result, and otherwise notes it.
func (r *rowWorker) isFatal(err error) bool {
	if !job.Stands(err) {
		return true
	}
	r.note(job.AsFault(err))
	return false
}

// took stores the writer's output, and returns its error as a fault.
func (r *rowWorker) took(out []byte, err *table.Error) *job.Fault {
	r.out = out
	if err != nil {
		return asFault(err)
	}
	return nil
}

// addResults appends a new field for each of the job's results.
func (r *rowWorker) addResults() *job.Fault {
	if r.value == nil {
		r.addAbsent()
		return nil
	}
	if extract, ok := r.job.(job.Extract); ok && !r.input.JSON {
		return r.addValues(extract)
	}
	if r.input.JSON || r.isReport && r.Format == table.JSONL {
		if fault := r.keep(r.job.AppendJSON(r.result[:0], r.value, &r.state)); fault != nil {
			return fault
		}
		return r.took(r.writer.AppendAddedJSON(r.out, &r.scanner.Row, 0, r.result))
	}
	if fault := r.keep(r.text(r.result[:0], r.value)); fault != nil {
		return fault
	}
	if r.writesObjects {
		return r.took(r.writer.AppendAddedJSON(r.out, &r.scanner.Row, 0, r.result))
	}
	return r.addValue(0, r.result)
}

func (r *rowWorker) addValues(extract job.Extract) (fault *job.Fault) {
	values, err := extract.Values(r.value, &r.state)
	if err != nil && r.isFatal(err) {
		return job.AsFault(err)
	}
	r.totals.BytesOut += int64(r.state.ResultLen())
	for i := 0; i < len(r.Added) && fault == nil; i++ {
		if value, present := values.At(i); present {
			fault = r.addValue(i, value)
		} else {
			r.out = r.writer.AppendAbsent(r.out, &r.scanner.Row, i)
		}
	}
	return fault
}

func (r *rowWorker) addValue(index int, value []byte) *job.Fault {
	r.checkCharset(value)
	return r.took(r.writer.AppendAdded(r.out, &r.scanner.Row, index, value))
}

func (r *rowWorker) addAbsent() {
	for i := range r.Added {
		r.out = r.writer.AppendAbsent(r.out, &r.scanner.Row, i)
	}
}

// passOver is rewriteRow for a row with a fault, in a run that keeps going. A
// row that cannot be read is copied, unless the job is to remove a secret from it.
func (r *rowWorker) passOver(copied int) (resume int) {
	s, fallback := &r.scanner, r.input.traits.Fallback
	switch {
	case s.Err != nil && fallback == job.Withhold:
		r.out = append(r.out, r.block[copied:s.Start]...)
		return s.End
	case s.Err != nil && fallback == job.Unneeded: // such a job takes any text, so it gets all of the row
		r.out, _ = r.text(append(r.out, r.block[copied:s.Start]...), r.block[s.Start:s.End])
		return s.End
	case s.Err != nil, len(r.Added) == 0 && fallback == job.Copy:
		return copied
	case len(r.Added) == 0:
		r.out = append(r.out, r.block[copied:s.Field.Start]...)
		r.out, _ = r.writer.AppendField(r.out, &s.Row, nil) // every format can hold an empty value
		return s.Field.End
	}
	r.out = append(r.out, r.block[copied:s.Tail]...)
	r.addAbsent() // the value is still in the row, and a copy would be taken for a result
	return s.Tail
}
