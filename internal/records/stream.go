package records

import (
	"errors"
	"io"
	"unicode/utf8"

	"github.com/percent/percent/internal/job"
)

var errStopped = errors.New("the run has stopped")

// Write writes one piece of a long record's answer at once.
func (w *worker) Write(piece []byte) (int, error) {
	held(piece).write(w)
	if !w.flush() {
		return 0, errStopped
	}
	return len(piece), nil
}

// stream passes src through step, and writes the result to dst in pieces that
// end between characters. It returns the step's fault. It stops early if dst
// fails, and ends the run if src does.
func (w *worker) stream(src io.Reader, step job.Step, dst io.Writer) *job.Fault {
	if w.piece == nil {
		w.piece = make([]byte, 0, blockLen)
	}
	piece, result := w.piece, w.result[:0]
	for {
		n, err := src.Read(piece[len(piece):cap(piece)])
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			w.fatal = w.input.readError(w.state.Place.Line, err)
			return nil
		}
		var read int
		piece = piece[:len(piece)+n]
		result, read, err = step(result, piece, last)
		w.result = result

		ready := len(result)
		if !last && err == nil {
			ready = wholeCharacters(result)
		}
		if _, failure := dst.Write(result[:ready]); failure != nil {
			return nil
		}
		if err != nil {
			return job.AsFault(err)
		}
		if last {
			return nil
		}
		piece, result = piece[:copy(piece, piece[read:])], result[:copy(result, result[ready:])]
	}
}

// wholeCharacters returns the length of text, less a character that is cut short at its end.
func wholeCharacters(text []byte) int {
	for i := len(text) - 1; i >= max(len(text)-utf8.UTFMax, 0); i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}

func copyStep(dst, src []byte, _ bool) ([]byte, int, error) {
	return append(dst, src...), len(src), nil
}
