package records

import (
	"io"

	"github.com/percent/percent/internal/job"
)

// A Framing says how an input is cut into records.
type Framing interface {
	// open starts on one input. It returns the stream to cut, and what cuts it.
	open(in *input, src io.Reader) (io.Reader, framer, error)
}

// A framer is a Framing at work on one input.
type framer interface {
	// cut returns how many bytes at the start of data are whole records. An
	// earlier call has found no end in data[:seen]. One call runs at a time.
	cut(data []byte, seen int) int

	// claim returns by how much a block moves the line number, and gives the worker
	// what it needs to know of the blocks before. One call runs at a time.
	claim(w *worker, block []byte) (lines int)

	// answer gives each record of a block to the worker, in order, while that says
	// to carry on. Only in the input's last block can a record lack its end.
	answer(w *worker, block []byte)

	// overlong returns a reader of the next record, which is too long to hold,
	// or nil if the framing takes only whole records.
	overlong(s *splitter) io.Reader

	// doubt returns a warning if the input, now read, may have been cut wrongly.
	doubt() *job.Fault
}

// Raw takes all the input, byte for byte, as one record.
var Raw Framing = raw{}

type raw struct{}

func (raw) open(_ *input, src io.Reader) (io.Reader, framer, error) { return src, new(rawFramer), nil }

type rawFramer struct{ streamed bool }

func (*rawFramer) cut([]byte, int) int       { return 0 }
func (*rawFramer) claim(*worker, []byte) int { return 0 }
func (*rawFramer) doubt() *job.Fault         { return nil }

func (f *rawFramer) answer(w *worker, block []byte) {
	if !f.streamed {
		w.state.Place.Line++
		w.answer(block)
	}
}

func (f *rawFramer) overlong(s *splitter) io.Reader {
	f.streamed = true
	return s
}
