package records

import (
	"bufio"
	"bytes"
	"io"

	"github.com/percent/percent/internal/escape"
)

// LogLines is [Lines] for an access log, with each \xHH read as %HH.
var LogLines Framing = logLines{}

type logLines struct{}

func (logLines) open(in *input, src io.Reader) (io.Reader, framer, error) {
	text, f, err := Lines.open(in, src)
	return &logEscapes{src: bufio.NewReaderSize(text, blockLen), need: 1}, f, err
}

// A logEscapes respells the escapes of what it reads. It copies \\ whole, so
// that the text \\x41 stays what it is.
type logEscapes struct {
	src  *bufio.Reader
	need int          // how many bytes it takes to go on
	out  bytes.Buffer // respelled, and not yet read
}

func (l *logEscapes) Read(p []byte) (int, error) {
	for l.out.Len() == 0 {
		text, err := l.src.Peek(l.need)
		if err == nil {
			text, _ = l.src.Peek(l.src.Buffered())
		} else if len(text) == 0 {
			return 0, err
		}
		read := l.respell(text, err != nil)
		_, _ = l.src.Discard(read) // these are in the buffer
		l.need = len(text) - read + 1
	}
	return l.out.Read(p)
}

// respell returns how much of text it has dealt with. Unless that is the last, it leaves the start of an escape.
func (l *logEscapes) respell(text []byte, last bool) (read int) {
	l.out.Grow(len(text))
	out, rest := l.out.AvailableBuffer(), text
	for len(rest) > 0 && (last || !mayGoOn(rest)) {
		n := len(rest)
		switch {
		case rest[0] != '\\':
			if i := bytes.IndexByte(rest, '\\'); i >= 0 {
				n = i
			}
		case n >= logEscapeLen && rest[1] == 'x' && escape.IsHex(rest[2]) && escape.IsHex(rest[3]):
			out, rest = append(out, '%', rest[2], rest[3]), rest[logEscapeLen:]
			continue
		default:
			n = min(n, 2)
		}
		out, rest = append(out, rest[:n]...), rest[n:]
	}
	l.out.Write(out)
	return len(text) - len(rest)
}

const logEscapeLen = len(`\x00`)

// mayGoOn reports whether text could be the start of an escape.
func mayGoOn(text []byte) bool {
	return len(text) < logEscapeLen && text[0] == '\\' && bytes.IndexByte(text, '\n') < 0
}
