package records

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
)

// maxSpooled keeps an endless line from filling the disk. Tests lower it.
var maxSpooled int64 = 1 << 30

// A spoolFile is a temporary file that holds one record.
type spoolFile struct{ *os.File }

// spool copies a record to a new file. If it cannot, it ends the run, even with KeepGoing, and returns nil.
func (w *worker) spool(record io.Reader) *spoolFile {
	file, err := os.CreateTemp("", "percent")
	if err != nil {
		w.fatal = spoolError(err)
		return nil
	}
	_ = os.Remove(file.Name()) // where an open file can be removed, even an interrupt leaves nothing
	spool, size := &spoolFile{file}, int64(0)
	_ = w.stream(record, copyStep, writerFunc(func(p []byte) error {
		size += int64(len(p))
		if size > maxSpooled {
			w.fatal = &WriteError{errors.New("with --json or --keep-going, a record is at most 1 GiB")}
		} else if _, err := file.Write(p); err != nil {
			w.fatal = spoolError(err)
		}
		return w.fatal
	}))
	if w.fatal != nil {
		spool.remove()
		return nil
	}
	return spool
}

func spoolError(err error) error {
	return &WriteError{fmt.Errorf("a long record needs a temporary file, in TMPDIR: %w", cause(err))}
}

func (f *spoolFile) reader() io.Reader { return io.NewSectionReader(f, 0, math.MaxInt64) }

func (f *spoolFile) remove() {
	_ = f.Close() // nothing in it is needed any more
	_ = os.Remove(f.Name())
}

// A spooled is the [content] that a step, which is known not to fail, makes of a record in a file.
type spooled struct {
	file *spoolFile
	step func() job.Step
}

func (s spooled) writeTo(w *worker, dst io.Writer) { _ = w.stream(s.file.reader(), s.step(), dst) }

func (s spooled) write(w *worker) { s.writeTo(w, w) }

func (s spooled) writeField(w *worker, name string) {
	isText := true
	s.writeTo(w, writerFunc(func(p []byte) error {
		isText = kernel.ValidUTF8(p) == len(p)
		if !isText {
			return errStopped
		}
		return nil
	}))
	// A write fails only when the run has stopped, which the next flush finds too.
	_ = job.WriteField(w, name, isText, func(value io.Writer) { s.writeTo(w, value) })
}

type writerFunc func([]byte) error

func (f writerFunc) Write(p []byte) (int, error) { return len(p), f(p) }
