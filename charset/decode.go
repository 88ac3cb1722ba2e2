package charset

import (
	"errors"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// Decode decodes the escapes of src once, and reads the bytes as text in the
// charset. Unescaped ASCII counts among them, since it can be the second byte of a
// character. [percent.UTF8] makes no difference.
//
// Unescaped UTF-8 is text already, and is copied: in windows-1251, "да %ED%E5%F2"
// is "да нет". If what is unescaped is not UTF-8, or the charset is UTF-16, it is
// read in the charset too.
//
// The error is a [*percent.SyntaxError] for [ErrUndecodable], [ErrMixed] or [percent.ErrEscape].
func (c *Charset) Decode(src percent.Encoded, mode percent.Mode) (string, error) {
	return build(len(src), func(dst []byte) ([]byte, error) { return c.AppendDecode(dst, kernel.Bytes(src), mode) })
}

// AppendDecode appends what [Charset.Decode] returns to dst. The result must not
// overlap src. On bad input it appends what comes before the fault.
func (c *Charset) AppendDecode(dst, src []byte, mode percent.Mode) ([]byte, error) {
	d := c.newDecoder(mode)
	dst, _, err := d.step(dst, src, true)
	return dst, err
}

// DecodeStream starts a [Stream] that does what [Charset.Decode] does.
func (c *Charset) DecodeStream(mode percent.Mode) Stream {
	d := c.newDecoder(mode)
	return d.step
}

// Text reads bytes that hold no escapes as text in the charset. The error is a
// [*percent.SyntaxError] for [ErrUndecodable].
func (c *Charset) Text(data []byte) (string, error) {
	d := decoder{charset: c}
	if len(data) <= shortPieceLen {
		var text [shortPieceLen*growth + excess]byte
		written, read, _ := d.putText(text[:], data)
		if read < len(data) {
			return "", syntaxError(read, ErrUndecodable)
		}
		return string(text[:written]), nil
	}
	var piece [pieceLen*growth + excess]byte
	text := make([]byte, 0, 2*len(data))
	for read := 0; read < len(data); {
		written, n, _ := d.putText(piece[:], data[read:min(read+pieceLen, len(data))])
		if n == 0 {
			return "", syntaxError(read, ErrUndecodable)
		}
		text, read = append(text, piece[:written]...), read+n
	}
	return kernel.String(text), nil
}

type decoder struct {
	charset *Charset
	mode    percent.Mode
	state   state
	raw     rawText
}

// A rawText says what the unescaped bytes outside ASCII are taken for.
type rawText uint8

const (
	rawUnseen rawText = iota
	rawUTF8
	rawInCharset
)

// sampleLen is how much input, from the first unescaped byte outside ASCII, decides
// that. One character is too little, as many of GBK's are valid UTF-8 by chance.
const sampleLen = 256

func (c *Charset) newDecoder(mode percent.Mode) decoder {
	d := decoder{charset: c, mode: mode &^ percent.UTF8}
	if c.scheme == schemeUTF8 || c.scheme == schemeUTF16 {
		d.raw = rawInCharset
	}
	return d
}

func (d *decoder) step(dst, src []byte, last bool) (out []byte, read int, err error) {
	if len(src) <= shortPieceLen {
		var scratch [shortPieceLen*(1+growth) + excess]byte
		return d.appendRuns(dst, src, last, scratch[:shortPieceLen], scratch[shortPieceLen:])
	}
	var scratch [pieceLen*(1+growth) + excess]byte
	return d.appendRuns(dst, src, last, scratch[:pieceLen], scratch[pieceLen:])
}

// appendRuns takes turns between the runs that are in the charset and those that are
// unescaped UTF-8. data and text are scratch space, for a piece's bytes and their text.
func (d *decoder) appendRuns(dst, src []byte, last bool, data, text []byte) (out []byte, read int, err error) {
	for read < len(src) {
		end := len(src)
		if d.raw != rawInCharset {
			end = read + escape.SpanASCII(src[read:])
		}
		if end < len(src) && d.raw == rawUnseen {
			if d.raw = judgeRaw(src[end:], last); d.raw == rawInCharset {
				continue
			}
		}
		isWhole := end == len(src) && last || end < len(src) && d.raw == rawUTF8
		if dst, read, err = d.appendRun(dst, src[:end], read, isWhole, data, text); err != nil || end == len(src) || !isWhole {
			return dst, read, err
		}
		for end < len(src) && src[end] >= utf8.RuneSelf {
			end++
		}
		valid := kernel.ValidUTF8(src[read:end])
		dst, read = append(dst, src[read:read+valid]...), read+valid
		d.state.justShifted = false
		switch {
		case read == end:
		case last || utf8.FullRune(src[read:]):
			return dst, read, syntaxError(read, ErrMixed)
		default:
			return dst, read, nil
		}
	}
	return dst, read, nil
}

// judgeRaw looks at a sample of src. It returns rawUnseen if it has to wait for more.
func judgeRaw(src []byte, last bool) rawText {
	sample := src[:min(len(src), sampleLen)]
	switch rest := sample[kernel.ValidUTF8(sample):]; {
	case utf8.FullRune(rest), len(rest) > 0 && last && len(sample) < sampleLen:
		return rawInCharset
	case last || len(sample) == sampleLen:
		return rawUTF8
	}
	return rawUnseen
}

// appendRun reads src[read:] in the charset. Unless the run is whole, it can leave a few bytes.
func (d *decoder) appendRun(dst, src []byte, read int, isWhole bool, data, text []byte) (out []byte, _ int, err error) {
	if !isWhole {
		src = src[:max(read, escape.Whole(src))]
	}
	for read < len(src) {
		end := len(src)
		if end-read > len(data) {
			end = escape.Whole(src[:read+len(data)])
		}
		piece, err := percent.AppendDecode(data[:0], src[read:end], d.mode)
		if err != nil {
			stray, _ := errors.AsType[*percent.SyntaxError](err)
			end = read + int(stray.Offset)
		}
		written, used, bad := d.putText(text, piece)
		// A character that the piece cut short is read again with the next piece.
		dst, read = append(dst, text[:written]...), escape.StepBack(src[:end], len(piece)-used)
		switch {
		case bad, isWhole && end == len(src) && read < end:
			return dst, read, syntaxError(read, ErrUndecodable)
		case err != nil:
			return dst, read, syntaxError(end, percent.ErrEscape)
		case end == len(src):
			return dst, read, nil
		}
	}
	return dst, read, nil
}

// For each byte of its input, putText needs growth bytes of dst, and then excess more.
const (
	growth = 3
	excess = 8
)

// putText converts the characters of src up to the first that is incomplete or bad.
func (d *decoder) putText(dst, src []byte) (written, read int, bad bool) {
	switch d.charset.scheme {
	case schemeUTF8:
		read = kernel.ValidUTF8(src)
		return copy(dst, src[:read]), read, utf8.FullRune(src[read:])
	case schemeISO2022JP:
		return d.state.putText(dst, src, d.charset.table())
	default:
		return d.charset.table().putText(dst, src)
	}
}
