package escape

import (
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/percent/percent/internal/kernel"
)

const (
	// ReadableLookahead is the most input that one decision needs: a character of four escapes.
	ReadableLookahead = utf8.UTFMax * Len

	// window is how much input is tried at a time on vectors.
	window = 1024
)

// The bytes that are copied whatever surrounds them, where a raw LF is text, and where it ends a line.
var (
	plainInLine  = kernel.NewClass(isPlain)
	plainInLines = kernel.NewClass(func(c byte) bool { return isPlain(c) || c == '\n' })
)

func isPlain(c byte) bool { return c != '%' && ' ' <= c && c <= '~' || c == '\t' }

// isShown reports the ASCII whose escapes are decoded. A '%' would read as an
// escape, and '"' or '\' could end a quoted field of a log.
func isShown(c byte) bool { return ' ' <= c && c <= '~' && c != '%' && c != '"' && c != '\\' }

// IsPlain reports whether src is printable ASCII without a '%', and so readable as it is.
func IsPlain[T kernel.Text](src T) bool { return kernel.Span(src, plainInLine) == len(src) }

// AppendReadable appends the readable form of src, which percent.Readable
// describes. With lines, a raw LF is copied. Unless src is the last piece of its
// text, fewer than [ReadableLookahead] bytes may be left unread.
func AppendReadable[T kernel.Text](dst []byte, src T, lines, last bool) (out []byte, read int) {
	plain, limit := plainInLine, len(src)
	if lines {
		plain = plainInLines
	}
	if !last {
		limit -= ReadableLookahead - 1
	}
	for read < limit {
		if n := kernel.Span(src[read:], plain); n > 0 {
			if dst, read = append(dst, src[read:read+n]...), read+n; read >= limit {
				break
			}
		}
		var written, n int
		if spare := dst[len(dst):cap(dst)]; len(spare) >= kernel.Room {
			written, n = putReadable(spare, src[read:], limit-read, plain)
			dst = dst[:len(dst)+written]
		} else {
			var scratch [kernel.Room]byte
			if written, n = putReadable(scratch[:], src[read:], limit-read, plain); written > len(spare) {
				dst = slices.Grow(dst, written+len(src)-read-n)
			}
			dst = append(dst, scratch[:written]...)
		}
		read += n
	}
	return dst, read
}

// putReadable converts some of the characters that start before limit.
func putReadable[T kernel.Text](dst []byte, src T, limit int, plain *kernel.Class) (written, read int) {
	limit = min(limit, window, (len(dst)-64)/3-ReadableLookahead)
	if written, read = putChecked(dst, src[:Whole(src[:limit])], plain); read > 0 {
		return written, read
	}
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
		case escaped && isShown(value):
			out[0] = value
			written++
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

// mayContinue is a quick test that every UTF-8 continuation byte passes, raw or escaped.
func mayContinue[T kernel.Text](src T, i int) bool {
	return src[i] >= utf8.RuneSelf || i+1 < len(src) && kernel.HexValues[src[i+1]]>>2 == 0b10
}

// putPlain copies at least the first byte of src, which is plain.
func putPlain[T kernel.Text](dst []byte, src T, plain *kernel.Class) int {
	if len(src) >= 8 {
		return copy(dst, src[:kernel.Span(src, plain)])
	}
	dst[0] = src[0]
	return 1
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
	char := (*[utf8.UTFMax]byte)(dst)
	for size := 1; written < size && read < len(src); written++ {
		c, escaped := At(src, read)
		if escaped {
			read += Len
		} else {
			c, read = src[read], read+1
		}
		char[written] = c
		size = min(bits.LeadingZeros8(^char[0]), len(char))
	}
	if r, size := utf8.DecodeRune(char[:written]); size > 1 && printables().has(r) {
		return written, read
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
		if c, end = ByteAt(src, end); kernel.HexValues[c] == kernel.NotHex {
			return 1
		}
	}
	return end
}
