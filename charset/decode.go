package charset

import (
	"errors"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// Decode decodes the escapes of src once, and reads all the bytes, whether they
// were escaped or not, as text in the charset. [percent.UTF8] makes no difference.
//
// The error is a [*percent.SyntaxError] for [ErrUndecodable] or [percent.ErrEscape].
func (c *Charset) Decode(src percent.Encoded, mode percent.Mode) (string, error) {
	var short [shortLen]byte
	return result[string](c.AppendDecode(short[:0], kernel.Bytes(src), mode))
}

// AppendDecode appends what [Charset.Decode] returns to dst, whose spare capacity
// must not overlap src. On bad input it appends what comes before the fault.
func (c *Charset) AppendDecode(dst, src []byte, mode percent.Mode) ([]byte, error) {
	d := decoder{charset: c, mode: mode}
	dst, _, err := d.step(dst, src, true)
	return dst, err
}

// DecodeStream starts a [Stream] that does what [Charset.Decode] does.
func (c *Charset) DecodeStream(mode percent.Mode) Stream {
	return (&decoder{charset: c, mode: mode}).step
}

// Text reads bytes that hold no escapes as text in the charset. The error is a
// [*percent.SyntaxError] for [ErrUndecodable].
func (c *Charset) Text(data []byte) (string, error) {
	d := decoder{charset: c}
	text := make([]byte, 0, shortLen)
	for read := 0; read < len(data); {
		var n int
		if text, n, _ = d.appendText(text, data[read:min(read+pieceLen, len(data))]); n == 0 {
			return "", syntaxError(read, ErrUndecodable)
		}
		read += n
	}
	return string(text), nil
}

type decoder struct {
	charset *Charset
	mode    percent.Mode
	state   state
}

func (d *decoder) step(dst, src []byte, last bool) (out []byte, read int, err error) {
	if !last {
		src = src[:escape.Whole(src)]
	}
	var scratch [pieceLen + kernel.Room]byte
	for read < len(src) {
		end := len(src)
		if end-read > pieceLen {
			end = escape.Whole(src[:read+pieceLen])
		}
		piece, err := percent.AppendDecode(scratch[:0], src[read:end], d.mode&^percent.UTF8)
		stray, isStray := errors.AsType[*percent.SyntaxError](err)
		if isStray {
			end = read + int(stray.Offset)
		}
		var used int
		var bad bool
		dst, used, bad = d.appendText(dst, piece)
		// A character that the piece cut short is read again with the next piece.
		read = escape.StepBack(src[:end], len(piece)-used)
		switch {
		case bad, last && end == len(src) && read < end:
			return dst, read, syntaxError(read, ErrUndecodable)
		case isStray:
			return dst, read, syntaxError(end, percent.ErrEscape)
		case end == len(src):
			return dst, read, nil
		}
	}
	return dst, read, nil
}

// appendText appends the characters of src up to the first that is incomplete or bad.
func (d *decoder) appendText(dst, src []byte) (out []byte, read int, bad bool) {
	switch d.charset.scheme {
	case schemeUTF8:
		read = kernel.ValidUTF8(src)
		return append(dst, src[:read]...), read, utf8.FullRune(src[read:])
	case schemeISO2022JP:
		return d.state.appendText(dst, src, d.charset.table())
	default:
		return d.charset.table().appendText(dst, src)
	}
}
