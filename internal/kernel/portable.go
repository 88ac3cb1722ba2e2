package kernel

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

const (
	everyByte = 0x0101010101010101
	highBits  = 0x80 * everyByte
)

func spanPortable[T Text](src T, class *Class) int {
	i := 0
	if n := len(src); n >= 8 {
		for i+24 < n && class.countEight(wordAt(src, i)) == 0 {
			i += 8
		}
		// Three words that overlap cover the rest with no loop, whose end would be mispredicted.
		if n-i <= 24 && class.countEight(wordAt(src, i)) == 0 &&
			class.countEight(wordAt(src, (i+n-8)/2))+class.countEight(wordAt(src, n-8)) == 0 {
			return n
		}
	}
	for i < len(src) && class.Has(src[i]) {
		i++
	}
	return i
}

// countEight counts the bytes of word that are outside the class.
func (class *Class) countEight(word uint64) uint8 {
	o := &class.outside
	return o[byte(word)] + o[byte(word>>8)] + o[byte(word>>16)] + o[byte(word>>24)] +
		o[byte(word>>32)] + o[byte(word>>40)] + o[byte(word>>48)] + o[word>>56]
}

func spanEscapedPortable[T Text](src T, class *Class) int {
	for i := 0; i < len(src); i++ {
		if class.Has(src[i]) {
			continue
		}
		if _, ok := Unescape(src, i); !ok {
			return i
		}
		i += 2
	}
	return len(src)
}

func countPortable[T Text](src T, class *Class) (n int) {
	i := 0
	for ; i+8 <= len(src); i += 8 {
		n += int(class.countEight(wordAt(src, i)))
	}
	for ; i < len(src); i++ {
		n += int(class.outside[src[i]])
	}
	return n
}

// encodePortable stores each byte's whole entry and steps by its length, so no
// branch depends on the data.
func encodePortable[T Text](dst []byte, src T, e *Encoder) (written, read int) {
	if n := len(src); 8 <= n && n <= 24 && n <= len(dst) {
		a, b, c := wordAt(src, 0), wordAt(src, (n-8)/2), wordAt(src, n-8)
		if e.single.countEight(a) == 0 && e.single.countEight(b)+e.single.countEight(c) == 0 {
			putWords(dst[:n], a, b, c, e.plusFrom[0], '+')
			return n, n
		}
	}
	entries := &e.entries
	for ; read+64 < len(src) && written+32 <= len(dst); read += 8 {
		in, out := src[read:read+8], (*[32]byte)(dst[written:])[:]
		n := putEntry(out, 0, entries[in[0]])
		n = putEntry(out, n, entries[in[1]])
		n = putEntry(out, n, entries[in[2]])
		n = putEntry(out, n, entries[in[3]])
		n = putEntry(out, n, entries[in[4]])
		n = putEntry(out, n, entries[in[5]])
		n = putEntry(out, n, entries[in[6]])
		written += int(putEntry(out, n, entries[in[7]]))
	}
	if len(src)-read <= 64 && written+256+3 <= len(dst) {
		out, n := (*[256 + 3]byte)(dst[written:])[:], uint(0)
		for _, c := range []byte(src[read:]) {
			n = putEntry(out, n&255, entries[c])
		}
		return written + int(n), len(src)
	}
	for ; read < len(src) && written+4 <= len(dst); read++ {
		entry := entries[src[read]]
		binary.LittleEndian.PutUint32(dst[written:written+4], entry)
		written += int(entry >> 24)
	}
	return written, read
}

// putEntry stores entry at out[n:] and returns where the next one goes. Its mask
// and its callers' fixed sizes let the compiler drop the bounds checks.
func putEntry(out []byte, n uint, entry uint32) uint {
	binary.LittleEndian.PutUint32(out[n:n+4], entry)
	return n + uint(entry>>24&3)
}

// putWords fills dst, of 8 to 24 bytes, from the words at its start, middle and
// end, with one byte replaced by another. Most short values need nothing else.
func putWords(dst []byte, a, b, c uint64, from, to byte) {
	if from != to {
		a, b, c = replaceBytes(a, from, to), replaceBytes(b, from, to), replaceBytes(c, from, to)
	}
	binary.LittleEndian.PutUint64(dst, a)
	binary.LittleEndian.PutUint64(dst[(len(dst)-8)/2:], b)
	binary.LittleEndian.PutUint64(dst[len(dst)-8:], c)
}

func decodePortable[T Text](dst []byte, src T, flags Flags) (written, read int) {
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
	for read < len(src) && written < len(dst) {
		c := src[read]
		if c == '%' {
			if read+2 < len(src) {
				if value := HexPair(src[read+1], src[read+2]); value < NotHex {
					dst[written] = byte(value)
					written, read = written+1, read+3
					continue
				}
			}
			if flags&Lenient == 0 {
				break
			}
		} else if read+8 <= len(src) && written+8 <= len(dst) {
			word := wordAt(src, read)
			n := bits.TrailingZeros64(equalBytes(word, '%')) / 8
			word = replaceBytes(word, spaceFrom, ' ')
			// When decoding in place, a whole word may be stored only over input that has been read.
			if written+8 <= read+n {
				binary.LittleEndian.PutUint64(dst[written:written+8], word)
			} else {
				for i := range n {
					dst[written+i] = byte(word)
					word >>= 8
				}
			}
			written, read = written+n, read+n
			continue
		}
		if c == spaceFrom {
			c = ' '
		}
		dst[written] = c
		written, read = written+1, read+1
	}
	return written, read
}

func normalizePortable[T Text](dst []byte, src T, plain *Class) (written, read int) {
	for read < len(src) && written < len(dst) {
		if src[read] != '%' {
			dst[written] = src[read]
			written, read = written+1, read+1
			continue
		}
		switch c, ok := Unescape(src, read); {
		case ok && plain.Has(c):
			dst[written] = c
			written++
		case ok && written+3 <= len(dst):
			written = len(AppendEscape(dst[:written], c))
		default:
			return written, read
		}
		read += 3
	}
	return written, read
}

func validUTF8Portable[T Text](src T) int {
	i := 0
	for i < len(src) {
		if src[i] < utf8.RuneSelf {
			i++
			for i+8 <= len(src) && wordAt(src, i)&highBits == 0 {
				i += 8
			}
			continue
		}
		_, size := utf8.DecodeRuneInString(string(src[i:min(i+utf8.UTFMax, len(src))]))
		if size == 1 {
			break
		}
		i += size
	}
	return i
}

// unixLinesPortable finishes the work of UnixLines from the given offsets.
func unixLinesPortable(text []byte, written, read int) []byte {
	for {
		n := bytes.Index(text[read:], []byte("\r\n"))
		if n < 0 {
			return append(text[:written], text[read:]...)
		}
		written += copy(text[written:], text[read:read+n])
		read += n + 1
	}
}

// wordAt compiles to one load.
func wordAt[T Text](src T, i int) uint64 {
	s := src[i : i+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func replaceBytes(word uint64, from, to byte) uint64 {
	return word ^ equalBytes(word, from)>>7*uint64(from^to)
}

// equalBytes sets the high bit of exactly those bytes of word that equal c.
func equalBytes(word uint64, c byte) uint64 {
	const lowBits = 0x7F * everyByte
	x := word ^ uint64(c)*everyByte
	return ^((x&lowBits + lowBits) | x) & highBits
}
