package charset

import (
	"encoding/binary"
	"math/bits"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/percent/percent/internal/escape"
)

// A table holds x/text's reading of each code of one or two bytes. Looking codes
// up is several times faster than a transformer, and shows where one is bad.
type table struct {
	single [1 << 8]entry  // by byte: the character in UTF-8
	pair   [1 << 16]entry // by two bytes: likewise
	codes  [1 << 16]entry // by character: the charset's bytes
	astral map[rune]entry // the same, past U+FFFF

	shown [1 << 16]bool // by one or two bytes: whether single or pair has a printable character

	asciiIsItself bool
	coversUnicode bool                  // each character past U+FFFF has a code of four bytes
	fourByte      func() *fourByteTable // nil but for GBK and gb18030
	probes        sync.Pool             // of *probe, for the codes that are too long for an entry
}

// An entry is up to three bytes, lowest first, and then their number. Zero is none.
type entry uint32

func newEntry(b []byte) entry {
	if len(b) > 3 {
		return 0
	}
	word := [4]byte{3: byte(len(b))}
	copy(word[:], b)
	return entry(binary.LittleEndian.Uint32(word[:]))
}

// put stores e whole at dst[at:], and returns the offset after its bytes.
func (e entry) put(dst []byte, at int) int {
	binary.LittleEndian.PutUint32(dst[at:at+4], uint32(e))
	return at + int(e>>24)
}

// newTable makes the encoder by inverting the decoder, as the Encoding Standard
// does. x/text's own encoders pick other codes, some for common characters.
func newTable(name string) *table {
	t := &table{astral: make(map[rune]entry), coversUnicode: name == "gb18030" || name == "utf-16be" || name == "utf-16le"}
	label := name
	if name == "gbk" {
		label = "gb18030" // the two share a decoder (section 10.1.1)
	}
	encoding, _ := htmlindex.Get(label)
	t.probes.New = func() any { return newProbe(encoding) }

	if label == "gb18030" {
		t.fourByte = sync.OnceValue(func() *fourByteTable { return newFourByteTable(newProbe(encoding)) })
	}

	p := newProbe(encoding)
	learn := func(code []byte, slot *entry, shown *bool) (size int) {
		text, size := p.decode(code)
		if size == invalid {
			text = missingFromXText(name, code)
		}
		if len(text) > 0 {
			r, n := utf8.DecodeRune(text)
			*slot = newEntry(text)
			*shown = *slot != 0 && escape.Printable(r)
			if n == len(text) && encodesAs(name, r, code, t.code(r) == 0) {
				t.setCode(r, newEntry(code))
			}
		}
		return size
	}
	for lead := range 256 {
		if learn([]byte{byte(lead)}, &t.single[lead], &t.shown[lead]) == incomplete {
			for trail := range 256 {
				learn([]byte{byte(lead), byte(trail)}, &t.pair[lead<<8|trail], &t.shown[lead<<8|trail])
			}
		}
	}
	for r, as := range standIns(name) {
		t.setCode(r, t.code(as))
	}
	t.asciiIsItself = t.single['a'] != 0
	return t
}

func (t *table) code(r rune) entry {
	if int(r) < len(t.codes) {
		return t.codes[r]
	}
	return t.astral[r]
}

func (t *table) setCode(r rune, code entry) {
	if int(r) < len(t.codes) {
		t.codes[r] = code
	} else {
		t.astral[r] = code
	}
}

const highBits = 0x8080808080808080

func isASCII8(src []byte) bool {
	return len(src) >= 8 && binary.LittleEndian.Uint64(src)&highBits == 0
}

// putText converts the characters of src up to the first that is incomplete or bad.
func (t *table) putText(dst, src []byte) (written, read int, bad bool) {
	for read < len(src) {
		if t.asciiIsItself && isASCII8(src[read:]) {
			*(*[8]byte)(dst[written:]) = [8]byte(src[read:])
			written, read = written+8, read+8
			continue
		}
		for end := min(read+16, len(src)); read < end; {
			lead := src[read]
			if e := t.single[lead]; e != 0 {
				written, read = e.put(dst, written), read+1
				continue
			}
			if read+1 < len(src) {
				if e := t.pair[int(lead)<<8|int(src[read+1])]; e != 0 {
					written, read = e.put(dst, written), read+2
					continue
				}
			}
			n, size := t.decodeLong(dst[written:], src[read:])
			if size <= incomplete {
				return written, read, size == invalid
			}
			written, read = written+n, read+size
		}
	}
	return written, read, false
}

func (t *table) decodeLong(dst, src []byte) (written, size int) {
	if n, ok := fourByteNumber(src); ok && t.fourByte != nil {
		return t.fourByte().text[n].put(dst, 0), maxCodeLen
	}
	p, _ := t.probes.Get().(*probe)
	defer t.probes.Put(p)
	text, size := p.decode(src)
	return copy(dst, text), size
}

// putBytes converts text, which is valid UTF-8, up to the first character that
// the charset lacks.
func (t *table) putBytes(dst, text []byte) (written, read int) {
	for read < len(text) {
		var code entry
		next := read
		switch c := uint16(text[read]); {
		case c >= 0xF0:
		case c >= 0xE0:
			code, next = t.codes[threeByteRune(text[read:])], read+3
		case c >= utf8.RuneSelf:
			code, next = t.codes[c&0x1F<<6|uint16(text[read+1]&0x3F)], read+2
		case t.asciiIsItself && read+8 <= len(text):
			word := binary.LittleEndian.Uint64(text[read:])
			binary.LittleEndian.PutUint64(dst[written:], word)
			if word&highBits == 0 { // a branch, so that the next load need not wait for the count
				written, read = written+8, read+8
				continue
			}
			n := bits.TrailingZeros64(word&highBits) / 8
			written, read = written+n, read+n
			continue
		default:
			code, next = t.codes[c], read+1
		}
		if code != 0 {
			written, read = code.put(dst, written), next
			continue
		}
		n, size := t.putRare(dst[written:], text[read:])
		if n == 0 {
			break
		}
		written, read = written+n, read+size
	}
	return written, read
}

// threeByteRune is small enough to be inlined, which utf8.DecodeRune's longer cases are not.
func threeByteRune(text []byte) uint16 {
	return uint16(text[2]&0x3F) | uint16(text[1]&0x3F)<<6 | uint16(text[0])<<12
}

// putRare converts one character that is not in codes, if it can.
func (t *table) putRare(dst, text []byte) (written, read int) {
	r, size := utf8.DecodeRune(text)
	switch {
	case !t.coversUnicode:
		return t.code(r).put(dst, 0), size
	case size < utf8.UTFMax: // UTF-16 has all of these in codes, so this is gb18030
		if code := t.fourByte().codes[r]; code[0] != 0 {
			*(*[maxCodeLen]byte)(dst), written = code, maxCodeLen
		}
		return written, size
	}
	p, _ := t.probes.Get().(*probe)
	defer t.probes.Put(p)
	return copy(dst, p.encode(text[:size])), size
}
