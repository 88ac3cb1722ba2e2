package records

import (
	"errors"
	"io"
	"runtime"
	"sync"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
)

const (
	// blockLen is how much a worker reads at once. With its output it stays in a core's cache.
	blockLen = 256 << 10

	// bulkLen is the input past which a run counts as large.
	bulkLen = 8 * blockLen

	// largeRecord is far more than the URLs that servers take.
	largeRecord = 32 << 10

	// maxWorkers bounds memory. Reading and writing are serial, so more would mostly wait.
	maxWorkers = 8

	// A worker with this much output, or this many faults, waits for its turn and writes.
	maxHeldOutput = 2 * blockLen
	maxHeldFaults = 1024
)

// An input is one stream on its way through the workers. Each worker reads a
// block, answers it, and writes it when the block before it is written, so the
// data stays on one core.
type input struct {
	*Run
	traits     job.Traits
	name, file string

	isCodec          bool // so the job needs hardly any memory of its own
	writesPlainLines bool // a result needs only a newline after it

	reading  sync.Mutex // guards the fields below
	splitter splitter
	line     int64 // lines read
	workers  int
	lastDone chan struct{} // closed when all that was read has been written
	long     longWorker

	stopOnce sync.Once
	stopped  chan struct{}
	err      error // set before stopped is closed
}

func newInput(r *Run, name string) *input {
	in := &input{Run: r, traits: r.Job.About(), name: name, workers: 1, lastDone: make(chan struct{}), stopped: make(chan struct{})}
	_, in.isCodec = r.Job.(job.Codec)
	in.writesPlainLines = r.Framing == Lines && r.Terminator == "\n" && !r.Style.Terminal && !r.JSON
	close(in.lastDone)
	return in
}

func (in *input) stop(err error) {
	in.stopOnce.Do(func() {
		in.err = err
		close(in.stopped)
	})
}

func (in *input) readError(line int64, err error) error {
	_, lostOutput := errors.AsType[*WriteError](err)
	if _, hasLine := errors.AsType[*RecordError](err); hasLine || lostOutput || errors.Is(err, io.EOF) {
		return err
	}
	return &RecordError{in.name, line, readFault(err)}
}

// A worker holds the results for some records until it may write them.
type worker struct {
	input *input
	turn  chan struct{} // closed when all earlier records are written

	job   job.Job    // the run's, unless each record has a base of its own
	text  job.Func   // the job's AppendText
	rows  *rowWorker // if the input is a table
	state job.State  // its Place has the line of the record in hand
	lines int        // in the block

	out     []byte
	totals  Totals
	faults  []*RecordError
	noticed []string
	fatal   error

	piece  []byte // of a record that is too long to hold
	result []byte // for that piece, or for a cell
}

func newWorker(in *input) *worker {
	w := &worker{input: in, job: in.Job, turn: in.lastDone, state: job.State{Style: in.Style, Place: job.Place{File: in.file}}}
	w.text = job.Text(w.job, &w.state)
	return w
}

func (w *worker) work() {
	buf := make([]byte, 0, blockLen)
	for w.step(buf) { //nolint:revive // step does the work
	}
}

// step reads, answers and writes one block. It reports whether to carry on.
func (w *worker) step(buf []byte) (carryOn bool) {
	in := w.input
	in.reading.Lock()
	block, err := in.splitter.next(buf)
	done := make(chan struct{})
	w.turn, in.lastDone = in.lastDone, done

	if errors.Is(err, errLong) {
		carryOn = in.long.run(w, block)
		in.reading.Unlock()
	} else {
		w.claim(block)
		if len(block) > blockLen/16 && in.workers < min(runtime.GOMAXPROCS(0), maxWorkers) {
			in.workers++
			go newWorker(in).work()
		}
		in.reading.Unlock()
		carryOn = w.answerBlock(block, err)
	}
	if carryOn {
		close(done)
	}
	return carryOn
}

// claim gives the worker the next lines. It needs the reading lock.
func (w *worker) claim(block []byte) {
	in := w.input
	w.state.Place.Line, w.lines = in.line, in.splitter.framer.claim(w, block)
	in.line += int64(w.lines)
}

// answerBlock answers and writes a block that came with err. It reports whether to carry on.
func (w *worker) answerBlock(block []byte, err error) bool {
	if err != nil && !errors.Is(err, io.EOF) {
		w.fatal = w.input.readError(w.state.Place.Line+1, err)
		return w.flush()
	}
	// Pages that are never touched cost nothing, where growing by steps would leave garbage.
	growth := len(`\u0001`)
	if len(block) <= blockLen && !w.input.JSON {
		growth = len("%01") // even so, they put the next collection off
	}
	if cap(w.out) < growth*len(block) {
		w.out = kernel.Uncleared((growth + 1) * len(block))[:0]
	}
	w.input.splitter.framer.answer(w, block)
	if w.fatal == nil {
		w.fatal = err
	}
	return w.flush()
}

// makeWay lets one worker at a time take a large record, unless the job is a
// codec. Other jobs need several times a record's size while they work.
func (w *worker) makeWay(record []byte) {
	if len(record) > largeRecord && !w.input.isCodec {
		w.awaitTurn()
	}
}

func (w *worker) awaitTurn() {
	select {
	case <-w.turn:
	case <-w.input.stopped:
	}
}

// flush waits for the worker's turn and writes what it holds. It reports whether to carry on.
func (w *worker) flush() bool {
	in := w.input
	w.awaitTurn()
	select {
	case <-in.stopped:
		return false
	default:
	}
	if len(w.out) > 0 {
		if err := in.write(w.out); err != nil {
			in.stop(err)
			return false
		}
	}
	in.tell(w.faults)
	w.totals.Noes, w.state.Noes = w.state.Noes, 0
	in.Totals.add(w.totals)
	if in.Totals.BytesIn > bulkLen {
		if !in.isCodec {
			in.sweeper.sweep()
		}
		if in.OnBulk != nil {
			in.OnBulk()
			in.OnBulk = nil
		}
	}
	if w.fatal != nil {
		in.stop(w.fatal)
		return false
	}
	w.out, w.faults, w.totals = w.out[:0], w.faults[:0], Totals{}
	return true
}
