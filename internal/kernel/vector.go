//go:build (amd64 || arm64) && !purego

package kernel

import (
	"unicode/utf8"
	"unsafe"
)

// Each function here spells out what String does: one more generic call would
// put it over the inlining budget.

// Span returns the length of the longest prefix of src whose bytes are all in class.
func Span[T Text](src T, class *Class) int { return span(*(*string)(unsafe.Pointer(&src)), class) }

// SpanEscaped returns the length of the longest prefix of src that is made of
// bytes in class and whole escapes. The class must not hold '%'.
func SpanEscaped[T Text](src T, class *Class) int {
	return spanEscaped(*(*string)(unsafe.Pointer(&src)), class)
}

// Count returns how many bytes of src are outside class.
func Count[T Text](src T, class *Class) int { return count(*(*string)(unsafe.Pointer(&src)), class) }

// ValidUTF8 returns the length of the longest prefix of src that is valid UTF-8.
func ValidUTF8[T Text](src T) int { return validUTF8(*(*string)(unsafe.Pointer(&src))) }

// Mark sets a bit in words for each byte of src that is outside class, and clears
// the others. src has from 1 byte to 64 KiB, and words has just enough bits for it.
func Mark[T Text](words []uint64, src T, class *Class) {
	if active == Portable {
		markPortable(words, src, class)
		return
	}
	words[(len(src)-1)/64] = 0 // a tier with short vectors may fill only a part of it
	mark(&words[0], String(src), class)
}

//go:noescape
func mark(bits *uint64, src string, class *Class)

// Encode encodes a prefix of src into dst, which must not overlap it. It may stop
// early after any 64 KiB, or if dst is too short for all of the result. What it
// has then overwritten past written lies where the rest of the result belongs.
func Encode[T Text](dst []byte, src T, e *Encoder) (written, read int) {
	return encode(dst, *(*string)(unsafe.Pointer(&src)), e)
}

// Decode decodes a prefix of src into dst, and overwrites nothing past written unless [Loose].
// It may stop early where [Encode] may and, unless lenient, it stops at a '%' that
// starts no escape, or less than 64 bytes before it.
//
// dst may start at or before src in the same array.
func Decode[T Text](dst []byte, src T, flags Flags) (written, read int) {
	return decode(dst, *(*string)(unsafe.Pointer(&src)), flags)
}

// DecodeOnly is [Decode] for the escapes of the bytes in class. It copies the
// others, and does not work in place.
func DecodeOnly[T Text](dst []byte, src T, class *Class, flags Flags) (written, read int) {
	return decodeOnly(dst, *(*string)(unsafe.Pointer(&src)), class, flags)
}

// maxRun bounds one call into assembly, which the scheduler cannot preempt.
const maxRun = 64 << 10

// These five jump to the active tier's code, or else to the Go function of the
// same name below. Choosing in assembly lets the functions above be inlined,
// which saves a stack frame on each short value.

//go:noescape
func span(src string, class *Class) int

//go:noescape
func count(src string, class *Class) int

//go:noescape
func encode(dst []byte, src string, e *Encoder) (written, read int)

//go:noescape
func decode(dst []byte, src string, flags Flags) (written, read int)

//go:noescape
func decodeOnly(dst []byte, src string, class *Class, flags Flags) (written, read int)

// Only assembly calls these, which linters cannot see.
var _ = [...]any{spanInGo, countInGo, encodeInGo, decodeInGo, decodeOnlyInGo}

func spanInGo(src string, class *Class) int {
	if active == Portable {
		return spanPortable(src, class)
	}
	for i := 0; ; i += maxRun {
		if n := span(run(src, i), class); n < maxRun {
			return i + n
		}
	}
}

func countInGo(src string, class *Class) (n int) {
	if active == Portable {
		return countPortable(src, class)
	}
	for i := 0; i < len(src); i += maxRun {
		n += count(run(src, i), class)
	}
	return n
}

func encodeInGo(dst []byte, src string, e *Encoder) (written, read int) {
	return encodePortable(dst, src, e)
}

func decodeInGo(dst []byte, src string, flags Flags) (written, read int) {
	return decodePortable(dst, src, nil, flags)
}

func decodeOnlyInGo(dst []byte, src string, class *Class, flags Flags) (written, read int) {
	return decodePortable(dst, src, class, flags)
}

// scanEscaped returns the offset of the first byte that is out of place: one
// after a '%' that is no hex digit, or another that is outside class and no '%'.
//
//go:noescape
func scanEscaped(src string, class *Class) int

func spanEscaped(src string, class *Class) int {
	if active == Portable {
		return spanEscapedPortable(src, class)
	}
	for i := 0; ; {
		n := scanEscaped(run(src, i), class)
		if i += WholeEscapes(src[i : i+n]); n < maxRun {
			return i
		}
	}
}

// scanUTF8 returns the offset of the first vector in which it sees a fault, or
// -1. The faulty character may start up to three bytes earlier.
//
//go:noescape
func scanUTF8(src string) int

func validUTF8(src string) int {
	if active == Portable {
		return validUTF8Portable(src)
	}
	for i := 0; ; {
		part := run(src, i)
		n := scanUTF8(part)
		if n < 0 {
			n = len(part)
		} else {
			for n = max(n-3, 0); n > 0 && !utf8.RuneStart(part[n]); {
				n--
			}
			n += validUTF8Portable(part[n:])
		}
		// The end of a run can cut a character short, so the next run has the last word.
		if i += n; n <= maxRun-utf8.UTFMax {
			return i
		}
	}
}

// dropReturns copies whole vectors of src, less each CR before an LF. dst must
// be as long as src, and may start at or before it.
//
//go:noescape
func dropReturns(dst, src []byte) (written, read int)

// UnixLines turns each CRLF of text into LF, in place, and returns the shorter text.
func UnixLines(text []byte) []byte {
	written, read := 0, 0
	for active != Portable {
		w, r := dropReturns(text[written:], text[read:min(read+maxRun, len(text))])
		if written, read = written+w, read+r; r == 0 {
			break
		}
	}
	return unixLinesPortable(text, written, read)
}

func run(src string, start int) string { return src[start:min(start+maxRun, len(src))] }
