package charset

import (
	"strconv"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// Encode converts text to the charset, and escapes each byte that set does not
// keep. The second byte of a character may be one that set keeps: in Shift_JIS,
// "ア" is "%83A".
//
// The error is a [*percent.SyntaxError] for [ErrUnmappable] or [ErrInvalidText].
func (c *Charset) Encode(text string, set *percent.Set) (percent.Encoded, error) {
	encoded, err := build(escape.Len*len(text), func(dst []byte) ([]byte, error) { return c.AppendEncode(dst, kernel.Bytes(text), set) })
	return percent.Encoded(encoded), err
}

// AppendEncode appends what [Charset.Encode] returns to dst. On bad input it
// appends what comes before the fault.
func (c *Charset) AppendEncode(dst, text []byte, set *percent.Set) ([]byte, error) {
	e := encoder{charset: c, set: set}
	dst, _, err := e.step(dst, text, true)
	return dst, err
}

// EncodeStream starts a [Stream] that does what [Charset.Encode] does.
func (c *Charset) EncodeStream(set *percent.Set) Stream {
	return (&encoder{charset: c, set: set}).step
}

// Bytes converts text to the charset and escapes nothing, for a URI builder
// that takes raw data. Its errors are those of [Charset.Encode].
func (c *Charset) Bytes(text string) ([]byte, error) {
	e := encoder{charset: c, raw: true}
	converted, _, err := e.step(make([]byte, 0, len(text)), kernel.Bytes(text), true)
	if err != nil {
		return nil, err
	}
	return converted, nil
}

type encoder struct {
	charset *Charset
	set     *percent.Set
	raw     bool // escape nothing
	state   state
}

func (e *encoder) step(dst, text []byte, last bool) (out []byte, read int, err error) {
	if len(text) <= pieceTextLen(shortPieceLen) {
		var converted [shortPieceLen]byte
		return e.appendPieces(dst, text, last, converted[:])
	}
	var converted [2 * pieceLen]byte
	return e.appendPieces(dst, text, last, converted[:])
}

func (e *encoder) appendPieces(dst, text []byte, last bool, converted []byte) (out []byte, read int, err error) {
	valid := kernel.ValidUTF8(text)
	for read < valid {
		end := min(read+pieceTextLen(len(converted)), valid)
		for end < valid && !utf8.RuneStart(text[end]) {
			end--
		}
		written, n := e.putBytes(converted, text[read:end])
		if read += n; written > 0 {
			dst = e.appendBytes(dst, converted[:written])
		}
		if read == end {
			continue
		}
		if !e.charset.browser {
			return dst, read, syntaxError(read, ErrUnmappable)
		}
		r, size := utf8.DecodeRune(text[read:])
		dst, read = e.appendReference(dst, r), read+size
	}
	switch {
	case read < len(text) && (last || utf8.FullRune(text[read:])):
		return dst, read, syntaxError(read, ErrInvalidText)
	case last:
		dst = e.appendShiftToASCII(dst)
	}
	return dst, read, nil
}

// pieceTextLen returns how much text surely fits in so many bytes. It allows for the
// worst growth: ISO-2022-JP with a shift before each character.
func pieceTextLen(room int) int { return (room - sequenceLen - excess) / growth }

// putBytes converts valid text up to the first character that the charset lacks.
func (e *encoder) putBytes(dst, text []byte) (written, read int) {
	switch e.charset.scheme {
	case schemeUTF8:
		return copy(dst, text), len(text)
	case schemeISO2022JP:
		return e.state.putBytes(dst, text, e.charset.table())
	default:
		return e.charset.table().putBytes(dst, text)
	}
}

func (e *encoder) appendBytes(dst, converted []byte) []byte {
	if e.raw {
		return append(dst, converted...)
	}
	return percent.AppendEncode(dst, converted, e.set)
}

func (e *encoder) appendShiftToASCII(dst []byte) []byte {
	if e.state.shift == shiftASCII {
		return dst
	}
	return e.appendBytes(dst, []byte(e.state.shiftTo(shiftASCII)))
}

// appendReference follows "percent-encode after encoding" (URL Standard, section 1.3).
func (e *encoder) appendReference(dst []byte, r rune) []byte {
	if e.state.shift == shiftJIS0208 {
		dst = e.appendShiftToASCII(dst)
	}
	if isShiftControl(r) { // only ISO-2022-JP lacks these
		r = utf8.RuneError
	}
	before, after := "%26%23", "%3B"
	if e.raw {
		before, after = "&#", ";"
	}
	return append(strconv.AppendInt(append(dst, before...), int64(r), 10), after...)
}
