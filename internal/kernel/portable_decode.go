package kernel

import "encoding/binary"

// chunkLen is how much text the portable decoder takes at a time. An offset into it fits a byte.
const chunkLen = 248

// A chunk is text on its way through the portable decoder. Each array has room for a
// move at any offset that fits a byte, so the compiler checks no bounds.
type chunk struct {
	// The input starts a move's length into text, and the output at its start. So no
	// move overwrites input that is still to be read.
	text     [moveLen + 256 + 8 + moveLen]byte
	percents [256 + 8]uint8 // their offsets in the input
}

const moveLen = 16

func (c *chunk) in() []byte { return c.text[moveLen:] }

// decodePortable lists the '%'s of a chunk and then steps from one to the next, so that
// it does not branch on each byte. With a class, it is DecodeOnly.
func decodePortable[T Text](dst []byte, src T, class *Class, flags Flags) (written, read int) {
	if n := len(src); 8 <= n && n <= 24 && n <= len(dst) {
		a, b, c := wordAt(src, 0), wordAt(src, (n-8)/2), wordAt(src, n-8)
		if equalBytes(a, '%')|equalBytes(b, '%')|equalBytes(c, '%') == 0 {
			putWords(dst[:n], a, b, c, flags.spaceFrom(), ' ')
			return n, n
		}
	}
	if class != nil {
		return decodeBytewise(dst, src, class, flags)
	}
	if len(src) > 0 && src[0] == '%' {
		written = decodeRun(dst, src)
		read = 3 * written
	}
	if read == len(src) {
		return written, read
	} else if rest := len(src) - read; rest < runStep {
		// One more step, which overlaps the last, has no loop whose end would be mispredicted.
		if again := (runStep - rest) / 3; rest%3 == 0 && read >= 2*runStep && decodeRun(dst[written-again:], src[read-3*again:]) > 0 {
			return written + rest/3, len(src)
		}
		w, r := decodeBytewise(dst[written:], src[read:], nil, flags)
		return written + w, read + r
	}
	var c chunk
	for {
		n := len(src) - read
		if n > chunkLen {
			n = WholeEscapes(src[read : read+chunkLen])
		}
		binary.LittleEndian.PutUint64(c.in()[n:], 0)
		w, r := c.decode(copy(c.in()[:n], src[read:]), flags), n
		if w >= 0 && written+w <= len(dst) {
			copy(dst[written:], c.text[:w])
		} else {
			w, r = decodeBytewise(dst[written:], src[read:read+n], nil, flags)
		}
		if written, read = written+w, read+r; r < n || read == len(src) {
			return written, read
		}
		run := decodeRun(dst[written:], src[read:])
		written, read = written+run, read+3*run
	}
}

// runStep is the length of four escapes.
const runStep = 12

// decodeRun decodes escapes from the start of src, four at a time, and returns their
// number. Text in another script has little else.
func decodeRun[T Text](dst []byte, src T) (n int) {
	const signs, wanted = 0xFF<<48 | 0xFF<<24 | 0xFF, '%'<<48 | '%'<<24 | '%'
	for read := 0; read+runStep <= len(src) && n+4 <= len(dst); read, n = read+runStep, n+4 {
		in := src[read : read+runStep]
		head, tail := wordAt(in, 0), uint32(in[8])|uint32(in[9])<<8|uint32(in[10])<<16|uint32(in[11])<<24
		a, b := digitPairs[uint16(head>>8)], digitPairs[uint16(head>>32)]
		c, d := digitPairs[uint16(head>>56)|uint16(tail)<<8], digitPairs[tail>>16]
		if head&signs != wanted || byte(tail>>8) != '%' || a&b&c&d < isPair {
			break
		}
		out := dst[n : n+4]
		out[0], out[1], out[2], out[3] = byte(a), byte(b), byte(c), byte(d)
	}
	return n
}

// digitPairs holds, for two hex digits as a little-endian word, their value and [isPair].
// The rest is zero, so only a few of its pages are ever touched.
var digitPairs [1 << 16]uint16

const isPair = 0x100

func fillDigitPairs() {
	for _, high := range []byte(UpperDigits + "abcdef") {
		for _, low := range []byte(UpperDigits + "abcdef") {
			digitPairs[uint16(high)|uint16(low)<<8] = isPair | HexPair(high, low)
		}
	}
}

func (f Flags) spaceFrom() byte {
	if f&Plus != 0 {
		return '+'
	}
	return ' '
}

func (c *chunk) putSpaces(n int) {
	for at := 0; at < n; at += 8 {
		word := c.in()[at&255:][:8]
		binary.LittleEndian.PutUint64(word, replaceBytes(binary.LittleEndian.Uint64(word), '+', ' '))
	}
}

// listPercents notes the offsets of the '%'s among the first n bytes, which zeros follow,
// and returns their number. It may also note a '$' after a '%', which is a stray in any case.
// ones is [everyByte], which as a constant the compiler would load again for each use.
func (c *chunk) listPercents(n int, ones uint64) (found uint, hasPlus bool) {
	_ = c.in()[0]
	var pluses uint64
	percents, toPlus, signs := '%'*ones, ('%'^'+')*ones, ones<<7
	for at, start := uint(0), uint64(0); at < uint(n); at, start = at+8, start+8*ones {
		word := binary.LittleEndian.Uint64(c.in()[at&255:][:8]) ^ percents
		mask := uint8((word - ones) &^ word & signs * 0x0002040810204081 >> 56)
		binary.LittleEndian.PutUint64(c.percents[found&255:][:8], start+binary.LittleEndian.Uint64(compactShuffles[mask][:]))
		found += uint(bitCounts[mask])
		pluses |= (word ^ toPlus) - ones // bytes outside ASCII give a false alarm, which costs only time
	}
	return found, pluses&signs != 0
}

// decode decodes n bytes of input, and returns the size of the output, or -1 if a '%' starts no escape.
func (c *chunk) decode(n int, flags Flags) int {
	percents, hasPlus := c.listPercents(n, everyByte)
	if hasPlus && flags&Plus != 0 {
		c.putSpaces(n)
	}
	// Each escape takes with it the move's length of text that follows, which is mostly enough.
	c.move(0, 0)
	var dropped uint8
	all, copied := uint16(isPair), uint(moveLen)
	for _, offset := range c.percents[:percents] {
		at, to := uint(offset), uint(offset-dropped)
		for ; copied < at; copied += moveLen {
			c.move(uint(uint8(copied)-dropped), copied&255)
		}
		value := digitPairs[uint16(c.in()[at+1])|uint16(c.in()[at+2])<<8]
		c.text[to] = byte(value)
		c.move(to+1, at+3)
		all, copied, dropped = all&value, at+3+moveLen, dropped+2
	}
	if all == 0 {
		return -1
	}
	for ; copied < uint(n); copied += moveLen {
		c.move(uint(uint8(copied)-dropped), copied&255)
	}
	return n - 2*int(percents)
}

// move copies moveLen bytes from the input to the output.
func (c *chunk) move(to, from uint) {
	*(*[moveLen]byte)(c.text[to:]) = [moveLen]byte(c.text[moveLen+from:])
}

func decodeBytewise[T Text](dst []byte, src T, class *Class, flags Flags) (written, read int) {
	spaceFrom := flags.spaceFrom()
	for ; read < len(src) && written < len(dst); written, read = written+1, read+1 {
		c := src[read]
		if c != '%' {
			if c == spaceFrom {
				c = ' '
			}
			dst[written] = c
			continue
		}
		value := uint16(NotHex)
		if read+2 < len(src) {
			value = HexPair(src[read+1], src[read+2])
		}
		switch {
		case value >= NotHex && flags&Lenient != 0:
			dst[written] = c
		case value >= NotHex:
			return written, read
		case class == nil || class.Has(byte(value)):
			dst[written], read = byte(value), read+2
		case written+2 >= len(dst):
			return written, read
		case flags&Upper != 0:
			*(*[3]byte)(dst[written:]) = [3]byte{c, UpperDigits[value>>4&15], UpperDigits[value&15]}
			written, read = written+2, read+2
		default:
			*(*[3]byte)(dst[written:]) = [3]byte{c, src[read+1], src[read+2]}
			written, read = written+2, read+2
		}
	}
	return written, read
}
