package records

import (
	"bytes"
	"errors"
	"io"

	"github.com/percent/percent/internal/job"
)

// This file deals with a record that is too long to hold.

func (f *separatedFramer) overlong(s *splitter) io.Reader {
	return &recordReader{framer: f, splitter: s}
}

// A recordReader reads one record, and leaves what follows it to the splitter.
type recordReader struct {
	framer   *separatedFramer
	splitter *splitter

	cr    string // read, and perhaps a part of the record's end
	ended bool
}

func (r *recordReader) Read(p []byte) (int, error) {
	if r.ended {
		return 0, io.EOF
	}
	start := copy(p, r.cr)
	n, err := r.splitter.Read(p[start:])
	n += start
	r.cr, r.ended = "", errors.Is(err, io.EOF)
	if err != nil && !r.ended {
		return 0, err
	}
	if end := bytes.IndexByte(p[:n], r.framer.separator); end >= 0 {
		r.splitter.unread(p[end+1 : n])
		n = end
		r.ended, r.framer.hasEnd = true, true
		if r.framer.kind == KeptLines {
			n++
		}
	}
	if r.framer.kind == Lines && n > 0 && p[n-1] == '\r' {
		n, r.cr = n-1, "\r"
	}
	return n, nil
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
	mayNeedFallback := in.KeepGoing && (!streams || in.traits.Fallback != job.Unneeded)
	if !in.JSON && !mayNeedFallback {
		if fault = w.stream(record, w.checked(codec.Stream()), w); fault != nil {
			w.fail(fault)
		}
		w.endRecord()
		return
	}

	// What to write depends on all of the record, so the record has to wait in a file.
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
