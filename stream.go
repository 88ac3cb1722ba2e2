package percent

import (
	"errors"
	"io"
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// NewEncoder returns a writer that encodes what it is given and writes that to
// w. It holds nothing back, so there is nothing to flush or close.
func NewEncoder(w io.Writer, set *Set) io.Writer {
	return &encoder{w: w, set: set}
}

type encoder struct {
	w   io.Writer
	set *Set
	out []byte
}

func (e *encoder) Write(p []byte) (n int, err error) {
	for n < len(p) {
		piece := p[n:min(n+pieceLen, len(p))]
		e.out = AppendEncode(e.out[:0], piece, e.set)
		written, err := e.w.Write(e.out)
		if err == nil && written < len(e.out) {
			err = io.ErrShortWrite
		}
		if err != nil {
			// A byte counts as written once all of its encoding is.
			for ; n < len(p); n++ {
				if written -= EncodedLen(p[n:n+1], e.set); written < 0 {
					break
				}
			}
			return n, err
		}
		n += len(piece)
	}
	return n, nil
}

// NewDecoder returns a reader that decodes what it reads from r. However r cuts
// its input, the bytes and the error are those that [AppendDecode] gives for all
// of it at once.
func NewDecoder(r io.Reader, mode Mode) io.Reader {
	return &decoder{r: r, mode: mode}
}

type decoder struct {
	r    io.Reader
	mode Mode

	buf     []byte // decoded in place
	decoded []byte // in buf: decoded, and not yet returned
	pending []byte // in buf: read, but possibly the start of an escape or a character
	offset  int64  // of pending in the stream
	err     error  // returned once decoded is used up
}

func (d *decoder) Read(p []byte) (int, error) {
	for len(d.decoded) == 0 && len(p) > 0 {
		if d.err != nil {
			return 0, d.err
		}
		if !d.fill() {
			break
		}
	}
	n := copy(p, d.decoded)
	d.decoded = d.decoded[n:]
	return n, nil
}

// fill reads once and decodes what it can. It reports whether r gave anything.
func (d *decoder) fill() bool {
	if len(d.buf) < pieceLen && cap(d.pending) == len(d.pending) {
		// The buffer starts small and grows while reads fill it, as most streams are short.
		d.buf = make([]byte, max(512, 8*len(d.buf)))
	}
	held := copy(d.buf, d.pending)
	n, err := d.r.Read(d.buf[held:])
	d.err = err
	in, atEOF := d.buf[:held+n], err == io.EOF //nolint:errorlint // a wrapped EOF is a failure, as io.Reader says

	ready := len(in)
	if !atEOF {
		ready = escape.Whole(in)
	}
	d.decoded, err = AppendDecode(in[:0:ready], in[:ready], d.mode)
	if fault, ok := errors.AsType[*SyntaxError](err); ok {
		if !atEOF && errors.Is(fault, ErrUTF8) && isPartialRune(in[fault.Offset:ready]) {
			ready = int(fault.Offset)
		} else {
			fault.Offset += d.offset
			d.err = fault
		}
	}
	d.pending = in[ready:]
	d.offset += int64(ready)
	return n > 0 || d.err != nil
}

// isPartialRune reports whether src decodes to the start of a character and no more.
func isPartialRune(src []byte) bool {
	var scratch [kernel.Room]byte
	written, read := kernel.Decode(scratch[:], src, 0)
	return read == len(src) && !utf8.FullRune(scratch[:written])
}
