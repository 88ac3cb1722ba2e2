package percent

import (
	"github.com/percent/percent/internal/escape"
)

// Readable returns src as one printable line, for a log or a person. It never
// fails, and the result decodes leniently to the same bytes as src.
//
// Escapes of printable UTF-8 are decoded. Controls, bidi and invisible
// characters and invalid UTF-8 stay escaped, and get escaped if they were raw;
// only a raw tab is copied. "%25", "%22" and "%5C" stay too, so that the result
// has no new escape and cannot end a quoted field.
//
// The result is for reading, not for parsing: "%2F" and "/" look the same in it.
func Readable(src Encoded) string {
	if escape.IsPlain(src) {
		return string(src)
	}
	if len(src) <= 2*shortLen {
		var scratch [2 * shortLen]byte
		if readable := AppendReadable(scratch[:0], src); Encoded(readable) != src {
			return string(readable)
		}
		return string(src)
	}
	readable, _ := rewrite(src, func(dst []byte, piece Encoded, last bool) ([]byte, int, *SyntaxError) {
		dst, read := escape.AppendReadable(dst, piece, false, last)
		return dst, read, nil
	})
	return readable
}

// AppendReadable appends what [Readable] returns to dst. The result must not overlap src.
func AppendReadable[T Encoded | ~[]byte](dst []byte, src T) []byte {
	dst, _ = escape.AppendReadable(dst, src, false, true)
	return dst
}

// AppendReadableLines is [AppendReadable] for each line of src. The line feeds
// between them are copied. It is faster than a call for each line.
func AppendReadableLines[T Encoded | ~[]byte](dst []byte, src T) []byte {
	dst, _ = escape.AppendReadable(dst, src, true, true)
	return dst
}
