package charset

import (
	"errors"
	"slices"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// ErrSurrogate means that a "%uXXXX" is half of a surrogate pair, and the other half is missing.
var ErrSurrogate = errors.New("the escape is half of a surrogate pair")

const unitEscapeLen = len("%u20AC")

// EscapeSet returns the set that writes ASCII as [Escape] does (ECMA-262 section
// B.2.1.1). No set can match Escape beyond ASCII.
func EscapeSet() *percent.Set { return escapeSet() }

var escapeSet = sync.OnceValue(func() *percent.Set { return percent.Component.Keep("*+/@").Escape("~") })

// latin1Entries holds what Escape writes for each character up to U+00FF.
var latin1Entries = sync.OnceValue(func() (entries *[256]entry) {
	entries = new([256]entry)
	for c := range entries {
		entries[c] = newEntry(percent.AppendEncode(nil, []byte{byte(c)}, EscapeSet()))
	}
	return entries
})

// Escape is JavaScript's escape function. It keeps letters, digits and "@*_+-./",
// writes the rest of Latin-1 as "%XX", and any other UTF-16 unit as "%uXXXX",
// which is no escape to anything but [Unescape].
//
// The error is a [*percent.SyntaxError] for [ErrInvalidText].
func Escape(text string) (percent.Encoded, error) {
	encoded, err := build(escape.Len*len(text), func(dst []byte) ([]byte, error) { return AppendEscape(dst, kernel.Bytes(text)) })
	return percent.Encoded(encoded), err
}

// AppendEscape appends what [Escape] returns to dst. On bad input it appends
// what comes before the fault.
func AppendEscape(dst, text []byte) ([]byte, error) {
	dst, _, err := escapeStep(dst, text, true)
	return dst, err
}

// EscapeStream starts a [Stream] that does what [Escape] does.
func EscapeStream() Stream { return escapeStep }

func escapeStep(dst, text []byte, last bool) (out []byte, read int, err error) {
	const pieceLen = 64
	var scratch [escape.Len*(pieceLen+utf8.UTFMax) + excess]byte
	for valid := kernel.ValidUTF8(text); read < valid; {
		if n := escape.SpanASCII(text[read:]); n >= pieceLen/4 {
			dst, read = percent.AppendEncode(dst, text[read:read+n], EscapeSet()), read+n
			continue
		}
		written, n := putEscaped(scratch[:], text[read:], min(pieceLen, valid-read))
		dst, read = append(dst, scratch[:written]...), read+n
	}
	if read < len(text) && (last || utf8.FullRune(text[read:])) {
		return dst, read, syntaxError(read, ErrInvalidText)
	}
	return dst, read, nil
}

// putEscaped converts the characters that start before limit, which are valid UTF-8.
func putEscaped(dst, text []byte, limit int) (written, read int) {
	for entries := latin1Entries(); read < limit; {
		switch c := rune(text[read]); {
		case c < utf8.RuneSelf:
			written, read = entries[c].put(dst, written), read+1
		case c < 0xC4:
			written, read = entries[byte(c<<6)|text[read+1]&0x3F].put(dst, written), read+2
		case c < 0xE0:
			written, read = putUnit(dst, written, c&0x1F<<6|rune(text[read+1]&0x3F)), read+2
		case c < 0xF0:
			written, read = putUnit(dst, written, rune(threeByteRune(text[read:]))), read+3
		default:
			r, size := utf8.DecodeRune(text[read:])
			high, low := utf16.EncodeRune(r)
			written, read = putUnit(dst, putUnit(dst, written, high), low), read+size
		}
	}
	return written, read
}

// putUnit stores the "%uXXXX" of a UTF-16 unit at dst[at:], and returns the offset after it.
func putUnit(dst []byte, at int, unit rune) int {
	const digits = kernel.UpperDigits
	out := dst[at : at+unitEscapeLen]
	out[0], out[1], out[2], out[3], out[4], out[5] = '%', 'u', digits[unit>>12&15], digits[unit>>8&15], digits[unit>>4&15], digits[unit&15]
	return at + unitEscapeLen
}

// Unescape undoes [Escape]: "%XX" is a Latin-1 character, and "%uXXXX" a UTF-16
// unit. JavaScript's unescape never fails, which is [percent.Lenient] here; half
// a surrogate pair, which has no UTF-8, is then copied too.
//
// The error is a [*percent.SyntaxError] for [percent.ErrEscape] or
// [ErrSurrogate], or for [percent.ErrUTF8] if mode asks that the unescaped part
// of src be checked.
func Unescape(src percent.Encoded, mode percent.Mode) (string, error) {
	return build(len(src), func(dst []byte) ([]byte, error) { return AppendUnescape(dst, kernel.Bytes(src), mode) })
}

// AppendUnescape appends what [Unescape] returns to dst. On bad input it appends
// what comes before the fault.
func AppendUnescape(dst, src []byte, mode percent.Mode) ([]byte, error) {
	dst, _, err := unescapeStep(dst, src, percent.All, mode, true)
	return dst, err
}

// UnescapeStream starts a [Stream] that does what [Unescape] does.
func UnescapeStream(mode percent.Mode) Stream { return UnescapeKeepingStream(percent.All, mode) }

// UnescapeKeepingStream is [UnescapeStream], but it copies the escapes of the ASCII
// characters that kept keeps, as [percent.DecodeKeeping] does.
func UnescapeKeepingStream(kept *percent.Set, mode percent.Mode) Stream {
	return func(dst, src []byte, last bool) ([]byte, int, error) { return unescapeStep(dst, src, kept, mode, last) }
}

func unescapeStep(dst, src []byte, kept *percent.Set, mode percent.Mode, last bool) (out []byte, read int, err error) {
	dst = slices.Grow(dst, len(src))
	for read < len(src) {
		if c := src[read]; c < utf8.RuneSelf && c != '%' && c != '+' {
			dst, read = append(dst, c), read+1
			continue
		}
		r, size := rune(src[read]), 1
		switch {
		case r == '+' && mode&percent.Plus != 0:
			r = ' '
		case r == '%' && !last && len(src)-read < 2*unitEscapeLen:
			return dst, read, nil
		case r == '%':
			if r, size, err = parseEscape(src[read:]); err != nil && mode&percent.Lenient == 0 {
				return dst, read, syntaxError(read, err)
			}
			if isKept(kept, r) {
				dst, read = append(dst, src[read:read+size]...), read+size
				continue
			}
		case r >= utf8.RuneSelf && mode&percent.UTF8 == 0:
			dst, read = append(dst, byte(r)), read+1
			continue
		case r >= utf8.RuneSelf:
			if !last && !utf8.FullRune(src[read:]) {
				return dst, read, nil
			}
			if r, size = utf8.DecodeRune(src[read:]); size == 1 {
				return dst, read, syntaxError(read, percent.ErrUTF8)
			}
		}
		dst, read = utf8.AppendRune(dst, r), read+size
	}
	return dst, read, nil
}

// parseEscape reads the character at the '%' that src starts with. With an error, that is the '%'.
func parseEscape(src []byte) (r rune, size int, err error) {
	if c, ok := escape.At(src, 0); ok {
		return rune(c), escape.Len, nil
	}
	unit, ok := parseUnit(src)
	switch {
	case !ok:
		return '%', 1, percent.ErrEscape
	case !utf16.IsSurrogate(unit):
		return unit, unitEscapeLen, nil
	}
	if low, ok := parseUnit(src[unitEscapeLen:]); ok {
		if r := utf16.DecodeRune(unit, low); r != utf8.RuneError {
			return r, 2 * unitEscapeLen, nil
		}
	}
	return '%', 1, ErrSurrogate
}

func parseUnit(src []byte) (unit rune, ok bool) {
	if len(src) < unitEscapeLen || src[0] != '%' || src[1] != 'u' {
		return 0, false
	}
	high, low := kernel.HexPair(src[2], src[3]), kernel.HexPair(src[4], src[5])
	return rune(high)<<8 | rune(low), high|low < kernel.NotHex
}
