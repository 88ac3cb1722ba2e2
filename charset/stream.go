package charset

import (
	"cmp"
	"io"
)

// A Stream converts one input that comes in pieces. However the input is cut,
// the bytes and the fault are those that the Append form gives for all of it.
//
// Each call appends to dst, and returns how much of src it has dealt with. The
// bytes that it leaves, a few hundred at most, must come again at the start of the next piece; of
// the last piece it leaves none. An error's offset counts from the start of src.
type Stream func(dst, src []byte, last bool) (out []byte, read int, err error)

// Reader returns a reader of what s makes of r. An error's offset counts from
// the start of r.
func (s Stream) Reader(r io.Reader) io.Reader { return &streamReader{r: r, stream: s} }

type streamReader struct {
	r      io.Reader
	stream Stream

	buf     []byte
	pending []byte // in buf: read, and left by the stream
	offset  int64  // of pending in the input
	out     []byte
	sent    int   // how much of out has been returned
	err     error // for when all of it has been
}

func (s *streamReader) Read(p []byte) (int, error) {
	for s.sent == len(s.out) && len(p) > 0 {
		if s.err != nil {
			return 0, s.err
		}
		if !s.fill() {
			break
		}
	}
	n := copy(p, s.out[s.sent:])
	s.sent += n
	return n, nil
}

// fill reads once and converts what it can. It reports whether r gave anything.
func (s *streamReader) fill() bool {
	const least, most = 128, 32 << 10
	if len(s.buf) < most && cap(s.pending) == len(s.pending) {
		// The buffer starts small and grows while reads fill it, as most streams are short.
		s.buf = make([]byte, max(least, 16*len(s.buf)))
	}
	held := copy(s.buf, s.pending)
	n, readErr := s.r.Read(s.buf[held:])
	atEOF := readErr == io.EOF //nolint:errorlint // a wrapped EOF is a failure, as io.Reader says

	out, read, err := s.stream(s.out[:0], s.buf[:held+n], atEOF)
	s.out, s.sent, s.err = out, 0, cmp.Or(shifted(err, s.offset), readErr)
	s.pending, s.offset = s.buf[read:held+n], s.offset+int64(read)
	return n > 0 || s.err != nil
}
