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
	i, n := 0, len(src)
	if n < 8 {
		for i < n && class.Has(src[i]) {
			i++
		}
		return i
	}
	for ; ; i += 8 {
		if mask := maskEight(&class.outside, src[i:i+8]); mask != 0 {
			return i + bits.TrailingZeros8(mask)
		} else if n-i <= 24 {
			break
		}
	}
	// Two more steps, which overlap, cover the rest with no loop, whose end would be mispredicted.
	middle := (i + n - 8) / 2
	if mask := maskEight(&class.outside, src[middle:middle+8]); mask != 0 {
		return middle + bits.TrailingZeros8(mask)
	}
	return n - 8 + bits.TrailingZeros8(maskEight(&class.outside, src[n-8:]))
}

// maskEight has a bit for each of the first eight bytes of s that is outside a class.
func maskEight[T Text](outside *[256]uint8, s T) uint8 {
	return outside[s[0]] + 2*outside[s[1]] + 4*(outside[s[2]]+2*outside[s[3]]) +
		16*(outside[s[4]]+2*outside[s[5]]+4*(outside[s[6]]+2*outside[s[7]]))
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
		if i+2 >= len(src) || src[i] != '%' || HexPair(src[i+1], src[i+2]) >= NotHex {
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

func markPortable[T Text](words []uint64, src T, class *Class) {
	clear(words)
	for i := range len(src) {
		words[i/64] |= uint64(class.outside[src[i]]) << (i % 64)
	}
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

// Words returns the 16 bytes from text[i] on, the first in the lowest bits.
func Words(text string, i int) (low, high uint64) {
	text = text[i : i+16]
	return load64(text, 0), load64(text, 8)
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

func replaceBytes(word uint64, from, to byte) uint64 {
	return word ^ equalBytes(word, from)>>7*uint64(from^to)
}

// equalBytes sets the high bit of exactly those bytes of word that equal c.
func equalBytes(word uint64, c byte) uint64 {
	const lowBits = 0x7F * everyByte
	x := word ^ uint64(c)*everyByte
	return ^((x&lowBits + lowBits) | x) & highBits
}
