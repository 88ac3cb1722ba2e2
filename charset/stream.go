package charset

import (
	"io"

	"golang.org/x/text/transform"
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
func (s Stream) Reader(r io.Reader) io.Reader {
	return transform.NewReader(r, &transformer{stream: s})
}

type transformer struct {
	transform.NopResetter
	stream Stream

	out    []byte
	sent   int   // how much of out has been returned
	offset int64 // of the next piece
	err    error // for when all of out has been
}

func (t *transformer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if t.sent == len(t.out) {
		t.out, read, t.err = t.stream(t.out[:0], src, atEOF)
		t.err = shifted(t.err, t.offset)
		t.sent, t.offset = 0, t.offset+int64(read)
	}
	written = copy(dst, t.out[t.sent:])
	switch t.sent += written; {
	case t.sent < len(t.out):
		return written, read, transform.ErrShortDst
	case t.err != nil || read == len(src):
		return written, read, t.err
	case atEOF || read == 0 && written > 0:
		// The stream has not seen this src yet; ErrShortDst has the caller come back with it.
		return written, read, transform.ErrShortDst
	}
	return written, read, transform.ErrShortSrc
}
