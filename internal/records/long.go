package records

import (
	"errors"
	"io"
	"runtime"

	"github.com/percent/percent/internal/job"
)

const (
	// MaxRecord is the longest record for a job that needs all of one at once.
	MaxRecord = 64 << 20

	// maxHeld is the longest record that a codec is given whole.
	maxHeld = 1 << 20

	longestEnd = len("\r\n")
)

// A longWorker deals with the records that are longer than a block. An input has
// just one, used under the reading lock, so only one such record takes memory.
type longWorker struct {
	*worker
	buf []byte
}

// run answers and writes the record that begins with start, in the turn of the
// worker that met it. It reports whether to carry on.
func (l *longWorker) run(finder *worker, start []byte) bool {
	in := finder.input
	if l.worker == nil {
		l.worker = newWorker(in)
	}
	if l.turn = finder.turn; !l.flush() {
		return false
	}
	limit := MaxRecord + longestEnd
	_, isTable := in.Framing.(*Table)
	if in.isCodec && !isTable {
		limit = maxHeld + longestEnd
	}
	l.buf = append(l.buf[:0], start...)
	block, err := l.buf, errLong
	for errors.Is(err, errLong) && len(block) < limit {
		l.buf = withRoom(block, limit)
		block, err = in.splitter.next(l.buf)
	}
	if len(block) > 2*maxHeld {
		defer runtime.GC() // the large buffers would put the next collection far off
	}
	if !errors.Is(err, errLong) {
		l.claim(block)
		return l.answerBlock(block, err)
	}
	in.line++
	l.state.Place.Line, in.splitter.pending = in.line, block
	if record := in.splitter.framer.overlong(&in.splitter); record != nil {
		l.answerOverlong(record)
	} else {
		l.fatal = &RecordError{in.name, in.line, errOverlong()}
	}
	return l.flush()
}

// withRoom grows a full buffer, in few steps, as each leaves garbage and pages that are never touched cost nothing.
func withRoom(buf []byte, limit int) []byte {
	if len(buf) < cap(buf) {
		return buf
	}
	return append(make([]byte, 0, min(4*len(buf)+longestEnd, limit)), buf...)
}

func errOverlong() *job.Fault {
	return &job.Fault{Offset: MaxRecord, Problem: "the record is over 64 MiB", Hint: "split the input, or check how its records end"}
}

// answerOverlong is [worker.answer] for a record that is too long to hold.
func (w *worker) answerOverlong(record io.Reader) {
	in := w.input
	codec, streams := in.Job.(job.Codec)
	fault := errOverlong()
	if !in.KeepGoing && !streams {
		w.fail(fault)
		return
	}
	if !in.JSON && (!in.KeepGoing || streams && in.traits.Fallback == job.Unneeded) {
		if fault = w.stream(record, w.checked(codec.Stream()), w); fault != nil {
			w.fail(fault)
		}
		w.endRecord()
		return
	}

	// What to write depends on all of the record, which so has to wait in a file.
	file := w.spool(record)
	if file == nil {
		return
	}
	defer file.remove()
	if streams {
		fault = w.stream(file.reader(), w.checked(codec.Stream()), io.Discard)
	}
	switch result := (spooled{file, codec.Stream}); {
	case fault != nil:
		w.refuse(spooled{file, func() job.Step { return copyStep }}, fault)
		return
	case in.JSON:
		w.out = append(w.out, '{')
		result.writeField(w, job.OutputField)
		w.out = append(w.out, '}')
	default:
		result.write(w)
	}
	w.endRecord()
}

// checked adds to step what [worker.answer] does with a result. A fault's offset
// then counts from the start of the record.
func (w *worker) checked(step job.Step) job.Step {
	var offset int64
	return func(dst, src []byte, last bool) ([]byte, int, error) {
		out, read, err := step(dst, src, last)
		if fault := w.input.checkResult(out); fault != nil {
			return dst, 0, fault
		}
		if err != nil {
			fault := *job.AsFault(err)
			fault.Offset += offset
			return out, read, &fault
		}
		offset += int64(read)
		w.totals.add(Totals{BytesIn: int64(read), BytesOut: int64(len(out) - len(dst))})
		return out, read, nil
	}
}
