package records

import (
	"errors"
	"io"
	"runtime"

	"github.com/percent/percent/internal/kernel"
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
	l.turn = finder.turn
	if !l.flush() {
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
	if len(block) > 2*maxHeld && !errors.Is(err, io.EOF) {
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

// withRoom grows a full buffer. It takes large steps, since each one leaves garbage,
// while pages that are never touched cost nothing.
func withRoom(buf []byte, limit int) []byte {
	if len(buf) < cap(buf) {
		return buf
	}
	return append(kernel.Uncleared(min(4*len(buf)+longestEnd, limit))[:0], buf...)
}
