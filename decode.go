package percent

import (
	"slices"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// A Mode says how to decode: [Strict], or any of the other flags joined by |.
type Mode uint8

const (
	// Strict refuses a '%' that starts no escape, leaves '+' alone, and returns
	// whatever bytes the escapes spell.
	Strict Mode = 0

	// Plus reads '+' as a space, as in form data.
	Plus = Mode(kernel.Plus)

	// Lenient copies a '%' that starts no escape, as browsers do.
	Lenient = Mode(kernel.Lenient)

	// UTF8 refuses a result that is not valid UTF-8.
	UTF8 Mode = 1 << 2
)

func (m Mode) flags() kernel.Flags { return kernel.Flags(m & (Plus | Lenient)) }

var notPercent = escape.Literals(false)

// Decode replaces each escape in src with its byte, once: "%2520" gives "%20".
// On bad input it returns "" and a [*SyntaxError] for the first fault.
func Decode(src Encoded, mode Mode) (string, error) {
	var decoded string
	var err *SyntaxError
	switch {
	case kernel.Span(src, escape.Literals(mode&Plus != 0)) == len(src):
		decoded = string(src)
	case len(src) <= 2*shortLen && mode&Lenient == 0:
		// The usual case saves a call, and a comparison with src, which it cannot equal.
		var scratch [2 * shortLen]byte
		if written, read := kernel.Decode(scratch[:], src, mode.flags()|kernel.Loose); read == len(src) {
			decoded = string(scratch[:written])
			break
		}
		fallthrough
	default:
		decoded, err = decodeString(src, decoding{flags: mode.flags()})
	}
	if mode&UTF8 != 0 {
		if invalid := len(decoded) - kernel.ValidUTF8(decoded); invalid > 0 {
			if err != nil {
				src = src[:err.Offset]
			}
			err = syntaxError(escape.StepBack(src, invalid), ErrUTF8)
		}
	}
	if err != nil {
		return "", err
	}
	return decoded, nil
}

// A decoding says which of the kernel's decoders to run, and how.
type decoding struct {
	only  *kernel.Class // the bytes whose escapes are decoded; nil for all
	flags kernel.Flags
}

func decodeInto[T kernel.Text](dst []byte, src T, how decoding) (written, read int) {
	if how.only == nil {
		return kernel.Decode(dst, src, how.flags)
	}
	return kernel.DecodeOnly(dst, src, how.only, how.flags)
}

// decodeString returns what comes before any fault, or src itself if nothing changes.
func decodeString(src Encoded, how decoding) (string, *SyntaxError) {
	if len(src) <= 2*shortLen {
		var scratch [2 * shortLen]byte
		switch written, read := decodeInto(scratch[:], src, decoding{how.only, how.flags | kernel.Loose}); {
		case read < len(src):
		case Encoded(scratch[:written]) == src:
			return string(src), nil
		default:
			return string(scratch[:written]), nil
		}
	}
	next := func(dst []byte, piece Encoded, last bool) ([]byte, int, *SyntaxError) {
		piece = wholeEscapes(piece, last)
		dst, err := appendDecode(dst, piece, 0, how)
		return dst, len(piece), err
	}
	if how.only != nil || how.flags&kernel.Lenient != 0 {
		return rewrite(src, next)
	}
	// The size is exact unless there is a fault.
	size := func() int { return max(len(src)-2*kernel.Count(src, notPercent), 0) }
	if kernel.HasVectors() { // counting is then cheaper than copying
		decoded, err := appendDecode(kernel.Uncleared(size())[:0], src, 0, how)
		return kernel.String(decoded), err
	}
	return buildString(src, size, next)
}

// AppendDecode appends what [Decode] returns to dst. On bad input it appends
// what comes before the first fault, and returns a [*SyntaxError].
//
// It can decode in place, as AppendDecode(buf[:0], buf, mode).
func AppendDecode[T Encoded | ~[]byte](dst []byte, src T, mode Mode) ([]byte, error) {
	var start int
	if room := cap(dst) - len(dst); room > 0 && mode&UTF8 == 0 { // as in AppendEncode
		written, read := kernel.Decode(dst[len(dst):cap(dst)], src, mode.flags())
		if dst, start = dst[:len(dst)+written], read; read == len(src) {
			return dst, nil
		}
	}
	var err *SyntaxError
	if mode&UTF8 != 0 {
		dst, err = decodeUTF8(dst, src, mode, appendText)
	} else {
		dst, err = appendDecode(dst, src, start, decoding{flags: mode.flags()})
	}
	return dst, err.orNil()
}

// appendDecode decodes src[start:], and grows dst if the result does not fit.
func appendDecode[T kernel.Text](dst []byte, src T, start int, how decoding) ([]byte, *SyntaxError) {
	for start < len(src) {
		written, read := decodeInto(dst[len(dst):cap(dst)], src[start:], how)
		if dst = dst[:len(dst)+written]; read == 0 {
			var scratch [kernel.Room]byte
			if written, read = decodeSome(scratch[:], src[start:], how); read == 0 {
				return dst, syntaxError(start, ErrEscape)
			}
			dst = appendGrowing(dst, scratch[:written], len(src)-start-read)
		}
		start += read
	}
	return dst, nil
}

// What decodeUTF8 does with the text.
const (
	appendText = true
	checkOnly  = false
)

// decodeUTF8 checks each piece before it reaches dst: after decoding in
// place, the source would no longer be there to give the fault's offset.
func decodeUTF8[T kernel.Text](dst []byte, src T, mode Mode, appends bool) ([]byte, *SyntaxError) {
	var short [kernel.Room]byte
	scratch := short[:]
	if len(src) > len(short) {
		long, _ := pieceBuffers.Get().(*pieceBuffer)
		defer pieceBuffers.Put(long)
		scratch = long[:8<<10] // stays in the first-level cache
	}
	for start := 0; start < len(src); {
		written, read := decodeSome(scratch, src[start:], decoding{flags: mode.flags() | kernel.Loose})
		valid := kernel.ValidUTF8(scratch[:written])
		switch {
		case read == 0:
			return dst, syntaxError(start, ErrEscape)
		case valid == 0:
			return dst, syntaxError(start, ErrUTF8)
		}
		// A character that the piece cut short is read again with the next piece.
		start += escape.StepBack(src[start:start+read], written-valid)
		if appends {
			dst = appendGrowing(dst, scratch[:valid], len(src)-start)
		}
	}
	return dst, nil
}

// decodeSome reads nothing only if src starts with a stray '%'.
func decodeSome[T kernel.Text](scratch []byte, src T, how decoding) (written, read int) {
	if written, read = decodeInto(scratch, src, how); read > 0 {
		return written, read
	}
	return decodeInto(scratch, src[:kernel.SpanEscaped(src, notPercent)], how)
}

// appendGrowing appends piece to dst. If dst has to grow, it also makes room for more bytes.
func appendGrowing(dst, piece []byte, more int) []byte {
	if len(piece) > cap(dst)-len(dst) {
		dst = slices.Grow(dst, len(piece)+more)
	}
	return append(dst, piece...)
}
