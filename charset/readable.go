package charset

import (
	"bytes"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// Readable is [percent.Readable] for text whose escapes are in the charset. What
// the charset cannot decode stays escaped. Unescaped text is still UTF-8, as the
// rest of a log's line is.
//
// Browsers put no UTF-16 in a URL, so for that charset this reads UTF-8.
func (c *Charset) Readable(src percent.Encoded) string {
	readable, _ := build(len(src), func(dst []byte) ([]byte, error) { return c.AppendReadable(dst, kernel.Bytes(src)), nil })
	return readable
}

// AppendReadable appends what [Charset.Readable] returns to dst. The result must
// not overlap src.
func (c *Charset) AppendReadable(dst, src []byte) []byte {
	s := shower{charset: c}
	dst, _, _ = s.step(dst, src, true)
	return dst
}

// AppendReadableLines is [Charset.AppendReadable] for each line of src. The line
// feeds between them are copied. It is faster than a call for each line.
func (c *Charset) AppendReadableLines(dst, src []byte) []byte {
	s := shower{charset: c, lines: true}
	dst, _, _ = s.step(dst, src, true)
	return dst
}

// ReadableStream starts a [Stream] that does what [Charset.Readable] does.
func (c *Charset) ReadableStream() Stream { return (&shower{charset: c}).step }

// A shower shows the charset's own characters, and leaves the text between them to the kernel.
type shower struct {
	charset *Charset
	lines   bool // a raw line feed is copied
	shifted bool // into JIS X 0208, by a sequence that was left out
}

// lookahead is the most input that one decision needs: a sequence and a character, all escaped.
const lookahead = (sequenceLen + 2) * escape.Len

func (s *shower) step(dst, src []byte, last bool) (out []byte, read int, err error) {
	if s.charset.scheme == schemeUTF8 || s.charset.scheme == schemeUTF16 {
		dst, read = escape.AppendReadable(dst, src, s.lines, last)
		return dst, read, nil
	}
	if !last {
		src = src[:escape.Whole(src)]
	}
	if len(src) <= shortPieceLen {
		var scratch [shortPieceLen*(1+growth) + excess]byte
		dst, read = s.appendPieces(dst, src, last, scratch[:shortPieceLen], scratch[shortPieceLen:])
	} else {
		var scratch [pieceLen*(1+growth) + excess]byte
		dst, read = s.appendPieces(dst, src, last, scratch[:pieceLen], scratch[pieceLen:])
	}
	return dst, read, nil
}

// appendPieces tries each piece as a whole first. data and text are scratch space, as in decoding.
func (s *shower) appendPieces(dst, src []byte, last bool, data, text []byte) (out []byte, read int) {
	t := s.charset.table()
	for nextTry := 0; read < len(src) && (last || read+lookahead <= len(src)); {
		rest := src[read:]
		var n int
		if s.charset.scheme == schemeASCII && read >= nextTry {
			var written int
			if written, n = s.putChecked(data, text, rest[:min(len(rest), len(data))]); n > 0 {
				dst, read = append(dst, text[:written]...), read+n
				continue
			}
			nextTry = read + len(data)
		}
		switch between := s.nextOwnEscape(rest); {
		case between > 0:
			dst, n = escape.AppendReadable(dst, rest[:between], s.lines, last || between < len(rest))
		case s.charset.scheme == schemeISO2022JP:
			dst, n = s.appendShifted(dst, rest, t)
		default:
			dst, n = t.appendShown(dst, rest)
		}
		read += n
	}
	return dst, read
}

// decodedOnTrust holds the backslash too, which can be the second byte of a character.
var decodedOnTrust = sync.OnceValue(func() *kernel.Class {
	return kernel.NewClass(func(c byte) bool { return escape.IsShown(c) || c >= utf8.RuneSelf || c == '\\' })
})

// putChecked converts src as if all its characters were printable, and then checks
// that they are. If not, it reads nothing.
func (s *shower) putChecked(data, text, src []byte) (written, read int) {
	src = src[:escape.SpanASCII(src)]
	decoded, read := kernel.DecodeOnly(data, src[:escape.Whole(src)], decodedOnTrust(), 0)
	written, used, bad := s.charset.table().putText(text, data[:decoded])
	if bad || bytes.IndexByte(text[:written], '\\') >= 0 || !escape.AllShown(text[:written], s.lines) {
		return 0, 0
	}
	return written, escape.StepBack(src[:read], decoded-used)
}

// nextOwnEscape returns the offset of the first escape that is not simply ASCII, or len(src).
func (s *shower) nextOwnEscape(src []byte) int {
	for i := 0; !s.shifted; {
		if c, ok := escape.At(src, i); ok && (c >= utf8.RuneSelf || c == esc && s.charset.scheme == schemeISO2022JP) {
			return i
		}
		n := bytes.IndexByte(src[i+1:], '%')
		if n < 0 {
			return len(src)
		}
		i += 1 + n
	}
	return 0
}

// gather decodes the first bytes of src into code, and notes where each ends. It
// stops at a raw byte that a URL cannot hold, such as a quote that ends a field.
func gather(code []byte, ends []int, src []byte) []byte {
	for n, i := 0, 0; n < len(code); n++ {
		if i == len(src) || !fitsInURL(src[i]) {
			return code[:n]
		}
		code[n], i = escape.ByteAt(src, i)
		ends[n] = i
	}
	return code
}

func fitsInURL(c byte) bool { return ' ' < c && c <= '~' && c != '"' }

// appendShown appends the printable characters that src starts with, and the
// spaces between them. If there is none, it deals with one other character.
func (t *table) appendShown(dst, src []byte) (out []byte, read int) {
	var run [128]byte
	written := 0
	for written+4 <= len(run) {
		lead, ok := escape.At(src, read)
		if !ok || lead < utf8.RuneSelf && lead != ' ' {
			break
		}
		next, text := read+escape.Len, t.single[lead]
		if !t.shown[lead] {
			trail, ok := escape.At(src, next)
			code := int(lead)<<8 | int(trail)
			if !ok || !t.shown[code] {
				break
			}
			next, text = next+escape.Len, t.pair[code]
		}
		written, read = text.put(run[:], written), next
	}
	if read == 0 {
		return t.appendCharacter(dst, src)
	}
	return append(dst, run[:written]...), read
}

// appendCharacter appends the character that src starts with, or else its bytes as they stand.
func (t *table) appendCharacter(dst, src []byte) (out []byte, read int) {
	var ends [maxCodeLen]int
	var text [8]byte
	code := gather(make([]byte, maxCodeLen), ends[:], src)
	written, size := t.single[code[0]].put(text[:], 0), 1
	if written == 0 && len(code) > 1 {
		written, size = t.pair[int(code[0])<<8|int(code[1])].put(text[:], 0), 2
	}
	if written == 0 {
		if written, size = t.decodeLong(text[:], code); size <= incomplete {
			size = t.badLen(code)
		}
	}
	read = ends[size-1]
	if r, _ := utf8.DecodeRune(text[:written]); written > 0 && escape.Printable(r) {
		return append(dst, text[:written]...), read
	}
	return append(dst, src[:read]...), read
}

// badLen returns how many bytes of a bad code to pass over. A lead byte takes a
// high byte with it, or the characters after it would be paired up wrongly.
func (t *table) badLen(code []byte) int {
	if _, size := t.decodeLong(nil, code[:1]); size == incomplete && len(code) > 1 && code[1] >= utf8.RuneSelf {
		return 2
	}
	return 1
}
