package escape

import (
	"slices"
	"unicode/utf8"

	"github.com/percent/percent/internal/kernel"
)

const (
	// ReadableLookahead is the most input that one decision needs: a character of four escapes.
	ReadableLookahead = RuneLen

	// window is how much input is tried at a time on vectors.
	window = 2048

	// shortLen is the most input for which a small buffer does. A large one takes time to clear.
	shortLen = 380
)

// The bytes that are copied whatever surrounds them, where a raw LF is text, and where it ends a line.
var (
	plainInLine  = kernel.NewClass(isPlain)
	plainInLines = kernel.NewClass(func(c byte) bool { return isPlain(c) || c == '\n' })
)

func plainBytes(lines bool) *kernel.Class {
	if lines {
		return plainInLines
	}
	return plainInLine
}

func isPlain(c byte) bool { return c != '%' && ' ' <= c && c <= '~' || c == '\t' }

// IsShown reports whether c is ASCII whose escape is decoded for people to read.
// A '%' would read as an escape, and '"' or '\' could end a quoted field of a log.
func IsShown(c byte) bool { return ' ' <= c && c <= '~' && c != '%' && c != '"' && c != '\\' }

// IsPlain reports whether src is printable ASCII without a '%', and so readable as it is.
func IsPlain[T kernel.Text](src T) bool { return kernel.Span(src, plainInLine) == len(src) }

// AppendReadable appends the readable form of src, which percent.Readable
// describes. With lines, a raw LF is copied. Unless src is the last piece of its
// text, fewer than [ReadableLookahead] bytes may be left unread.
func AppendReadable[T kernel.Text](dst []byte, src T, lines, last bool) (out []byte, read int) {
	read = kernel.Span(src, plainBytes(lines))
	switch dst = append(dst, src[:read]...); {
	case read == len(src):
		return dst, read
	case len(src)-read <= shortLen:
		var scratch [shortLen + utf8.UTFMax]byte
		return appendReadable(dst, src, read, lines, last, scratch[:])
	default:
		var scratch [window + utf8.UTFMax]byte
		return appendReadable(dst, src, read, lines, last, scratch[:])
	}
}

// appendReadable converts src[read:] in scratch, a window at a time, so that dst gets the result alone.
func appendReadable[T kernel.Text](dst []byte, src T, read int, lines, last bool, scratch []byte) ([]byte, int) {
	limit := len(src)
	if !last {
		limit -= ReadableLookahead - 1
	}
	for nextTry := 0; read < limit; {
		var written, n int
		end := min(read+window, limit)
		if kernel.HasVectors() && read >= nextTry {
			c := theChecker()
			if written, n = putChecked(c, scratch, src[read:read+Whole(src[read:end])], c.decoded, lines); n == 0 {
				nextTry = end // whatever failed may lie anywhere in the window
			}
		}
		if n == 0 {
			written, n = putReadable(scratch, src[read:], min(end-read, len(scratch)/Len-RuneLen), plainBytes(lines))
		}
		if read += n; written > cap(dst)-len(dst) {
			dst = slices.Grow(dst, written+len(src)-read)
		}
		if dst = append(dst, scratch[:written]...); read < limit {
			n = kernel.Span(src[read:], plainBytes(lines))
			dst, read = append(dst, src[read:read+n]...), read+n
		}
	}
	return dst, read
}

// putReadable converts the characters that start before limit, one by one.
func putReadable[T kernel.Text](dst []byte, src T, limit int, plain *kernel.Class) (written, read int) {
	for read < limit {
		c := src[read]
		if plain.Has(c) {
			n := putPlain(dst[written:], src[read:limit], plain)
			written, read = written+n, read+n
			continue
		}
		value, escaped := At(src, read)
		next := read + Len
		if !escaped {
			value, next = c, read+1
		}
		// The bytes after a lead byte start no character, so if it stays escaped they do too.
		if value >= 0xC2 && next < len(src) && mayContinue(src, next) {
			w, n := putEscapedWord(dst[written:], src[read:limit])
			if n == 0 {
				w, n = putCharacter(dst[written:], src[read:])
			}
			if n > 0 {
				written, read = written+w, read+n
				continue
			}
		}
		switch out := (*[3]byte)(dst[written:]); {
		case escaped && IsShown(value):
			out[0] = value
			written++
		case escaped && value >= utf8.RuneSelf:
			w, n := putLegacyRun(dst[written:], src[read:], limit-read)
			written, next = written+w, read+n
		case escaped:
			out[0], out[1], out[2] = '%', src[read+1], src[read+2]
			written += len(out)
		case c == '%':
			next = read + strayLen(src[read:])
			written += copy(dst[written:], src[read:next])
		default:
			written += len(Append(out[:0], c))
		}
		read = next
	}
	return written, read
}

// putLegacyRun copies the escape that src starts with, and goes on for as long as it meets
// what text in another charset is made of: escaped spaces, and escapes that start no character.
func putLegacyRun[T kernel.Text](dst []byte, src T, limit int) (written, read int) {
	*(*[Len]byte)(dst) = [Len]byte{'%', src[1], src[2]}
	for written, read = Len, Len; read < limit && read+2*Len <= len(src); read += Len {
		in := src[read : read+2*Len]
		value := kernel.HexPair(in[1], in[2])
		if in[0] != '%' || value != ' ' && value>>7 != 1 || value >= 0xC2 && mayContinue(in, Len) {
			break
		}
		first, size := byte('%'), Len
		if value == ' ' {
			first, size = ' ', 1
		}
		*(*[Len]byte)(dst[written:]) = [Len]byte{first, in[1], in[2]}
		written += size
	}
	return written, read
}

// mayContinue is a quick test that every UTF-8 continuation byte passes, raw or escaped.
func mayContinue[T kernel.Text](src T, i int) bool {
	return src[i] >= utf8.RuneSelf || i+1 < len(src) && kernel.HexValues[src[i+1]]>>2 == 0b10
}

// putPlain copies the plain bytes that src starts with. A few are not worth a call of the kernel.
func putPlain[T kernel.Text](dst []byte, src T, plain *kernel.Class) int {
	for i := range min(len(src), 4) {
		if !plain.Has(src[i]) {
			return i
		}
		dst[i] = src[i]
	}
	return copy(dst, src[:kernel.Span(src, plain)])
}

// putEscapedWord is [putCharacter] for the usual case: a run of characters of two
// or three bytes, all escaped.
func putEscapedWord[T kernel.Text](dst []byte, src T) (written, read int) {
	for set := printables(); len(src)-read >= 9; {
		in, out := src[read:read+9], (*[3]byte)(dst[written:])
		a, b, c := kernel.HexPair(in[1], in[2]), kernel.HexPair(in[4], in[5]), kernel.HexPair(in[7], in[8])
		if in[0] != '%' || in[3] != '%' || b>>6 != 0b10 {
			break
		}
		out[0], out[1], out[2] = byte(a), byte(b), byte(c)
		switch r := rune(a&0x1F)<<6 | rune(b&0x3F); {
		case a>>5 == 0b110 && r >= 0x80 && set.has(r):
			written, read = written+2, read+6
		case a>>4 == 0b1110 && in[6] == '%' && c>>6 == 0b10 && r >= 0x800>>6 && set.has(r<<6|rune(c&0x3F)):
			written, read = written+3, read+9
		default:
			return written, read
		}
	}
	return written, read
}

// putCharacter copies the character that src starts with, if it is printable. Its
// bytes may be raw or escaped in any mix.
func putCharacter[T kernel.Text](dst []byte, src T) (written, read int) {
	if r, next, ok := RuneAt(src, 0); ok && Printable(r) {
		return utf8.EncodeRune(dst, r), next
	}
	return 0, 0
}

// strayLen returns how much to copy at a '%' that starts no escape. That takes
// in two hex digits after it, lest decoding make "%41" of "%%34%31".
func strayLen[T kernel.Text](src T) int {
	end := 1
	for range 2 {
		if end == len(src) {
			return 1
		}
		var c byte
		if c, end = ByteAt(src, end); !IsHex(c) {
			return 1
		}
	}
	return end
}
