package kernel

import (
	"encoding/binary"
	"math/bits"
)

// A block is up to 64 bytes of text, and room to move 16 at a time from any of them.
type block [128 + 16]byte

// decodePortable finds the '%'s of 64 bytes at once and then steps from one to the
// next, so that it does not branch on each byte. With a class, it is DecodeOnly.
func decodePortable[T Text](dst []byte, src T, class *Class, flags Flags) (written, read int) {
	spaceFrom := byte(' ')
	if flags&Plus != 0 {
		spaceFrom = '+'
	}
	if n := len(src); 8 <= n && n <= 24 && n <= len(dst) {
		a, b, c := wordAt(src, 0), wordAt(src, (n-8)/2), wordAt(src, n-8)
		if equalBytes(a, '%')|equalBytes(b, '%')|equalBytes(c, '%') == 0 {
			putWords(dst[:n], a, b, c, spaceFrom, ' ')
			return n, n
		}
	}
	var in, out block
	for read < len(src) {
		n := copy(in[:64+2], src[read:])
		in[n&127] = 0
		n = min(n, 64)
		w, r := out.decode(&in, n, in.findPercents(n, flags&Plus != 0), class, flags)
		if written+w > len(dst) {
			break
		}
		if written, read = written+copy(dst[written:], out[:w]), read+r; r < n {
			break
		}
	}
	return written, read
}

// findPercents masks the '%'s among the first n bytes. With plus, it also turns each '+' into a space.
func (b *block) findPercents(n int, plus bool) (mask uint64) {
	for i := 0; i < n; i += 8 {
		at := b[i&63:]
		word := binary.LittleEndian.Uint64(at)
		mask |= equalBytes(word, '%') * 0x0002040810204081 >> 56 << (i & 63)
		if plus {
			binary.LittleEndian.PutUint64(at, replaceBytes(word, '+', ' '))
		}
	}
	return mask & (1<<uint(n) - 1)
}

// decode decodes the first n bytes of in, and the digits of their escapes, into out.
func (out *block) decode(in *block, n int, percents uint64, class *Class, flags Flags) (written, read int) {
	for ; percents != 0; percents &= percents - 1 {
		at := bits.TrailingZeros64(percents) & 63
		*(*[16]byte)(out[written&127:]) = [16]byte(in[read&127:])
		for i := 16; i < at-read; i += 16 {
			*(*[16]byte)(out[(written+i)&127:]) = [16]byte(in[(read+i)&127:])
		}
		written, read = written+at-read, at
		value := HexPair(in[at+1], in[at+2])
		switch {
		case value >= NotHex:
			if flags&Lenient == 0 {
				return written, read
			}
		case class == nil || class.Has(byte(value)):
			out[written&127] = byte(value)
			written, read = written+1, at+3
		default:
			high, low := in[at+1], in[at+2]
			if flags&Upper != 0 {
				high, low = UpperDigits[value>>4&15], UpperDigits[value&15]
			}
			*(*[3]byte)(out[written&127:]) = [3]byte{'%', high, low}
			written, read = written+3, at+3
		}
	}
	if read < n {
		*(*[64]byte)(out[written:]) = [64]byte(in[read&63:])
		written, read = written+n-read, n
	}
	return written, read
}
