package percent

import (
	"strings"
	"sync"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

const (
	// shortLen is the longest input whose result is built on the stack.
	shortLen = 96

	// pieceLen is how much input is converted at a time where scratch space is needed.
	pieceLen = 32 << 10
)

// A pieceBuffer holds the result for any one piece.
type pieceBuffer [escape.Len*pieceLen + kernel.Room]byte

var pieceBuffers = sync.Pool{New: func() any { return new(pieceBuffer) }}

// A step appends the result for a prefix of piece to dst, and says how much it
// read. Unless the piece is the last, it can leave a few bytes for the next.
type step[T kernel.Text] func(dst []byte, piece T, last bool) (out []byte, read int, err *SyntaxError)

// eachPiece runs next over all of src, and shows visit the input and the output
// of each step. After a fault it stops.
func eachPiece[T kernel.Text](src T, next step[T], visit func(in T, out []byte)) *SyntaxError {
	scratch, _ := pieceBuffers.Get().(*pieceBuffer)
	defer pieceBuffers.Put(scratch)
	for start := 0; start < len(src); {
		end := min(start+pieceLen, len(src))
		out, read, err := next(scratch[:0], src[start:end], end == len(src))
		visit(src[start:start+read], out)
		if err != nil {
			err.Offset += int64(start)
			return err
		}
		start += read
	}
	return nil
}

// buildString returns what next makes of src, up to any fault, in one allocation.
// It asks for the size only if src is more than one piece.
func buildString[T kernel.Text](src T, size func() int, next step[T]) (result string, err *SyntaxError) {
	if len(src) <= pieceLen {
		err = eachPiece(src, next, func(_ T, out []byte) { result = string(out) })
		return result, err
	}
	var builder strings.Builder
	builder.Grow(size())
	err = eachPiece(src, next, func(_ T, out []byte) { builder.Write(out) })
	return builder.String(), err
}

// rewrite is buildString for a result whose size only a trial can tell, and which may be src itself.
func rewrite(src Encoded, next step[Encoded]) (result string, err *SyntaxError) {
	size, changed := 0, false
	err = eachPiece(src, next, func(in Encoded, out []byte) {
		size, changed = size+len(out), changed || string(out) != string(in)
		if changed && len(src) <= pieceLen {
			result = string(out)
		}
	})
	switch {
	case !changed:
		return string(src), err
	case len(src) <= pieceLen:
		return result, err
	}
	return buildString(src, func() int { return size }, next)
}

// wholeEscapes cuts off an escape that the next piece may complete.
func wholeEscapes[T kernel.Text](piece T, last bool) T {
	if last {
		return piece
	}
	return piece[:escape.Whole(piece)]
}
