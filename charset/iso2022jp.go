package charset

import "unicode/utf8"

// ISO-2022-JP is done here, on EUC-JP's table, by section 12.2 of the Encoding
// Standard. x/text's version lets ESC through from the text, and reads some bad
// byte pairs as characters.

// A shift says how the bytes after an escape sequence are read.
type shift uint8

const (
	shiftASCII shift = iota
	shiftRoman       // ASCII, but for '¥' and '‾'
	shiftKatakana
	shiftJIS0208
)

// A state is what a conversion carries from one piece to the next.
type state struct {
	shift       shift
	justShifted bool // decoding: no character has followed the last sequence yet
}

const (
	esc         = 0x1B
	sequenceLen = 3

	katakanaLead = 0x8E // what EUC-JP puts before a half-width katakana

	// fullWidthKatakana stands in for U+FF61 to U+FF9F. Each takes three bytes.
	fullWidthKatakana = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜"
)

var sequences = [...]string{shiftASCII: "\x1B(B", shiftRoman: "\x1B(J", shiftJIS0208: "\x1B$B"}

// isShiftControl reports the bytes that could change the meaning of what follows.
func isShiftControl(r rune) bool { return r == esc || r == 0x0E || r == 0x0F }

func parseSequence(sequence []byte) (shift, bool) {
	switch string(sequence[1:]) {
	case "(B":
		return shiftASCII, true
	case "(J":
		return shiftRoman, true
	case "(I":
		return shiftKatakana, true
	case "$B", "$@":
		return shiftJIS0208, true
	}
	return shiftASCII, false
}

// jis0208 returns the text of two bytes in shiftJIS0208, or 0.
func (t *table) jis0208(lead, trail byte) entry {
	if lead < 0x21 || lead > 0x7E || trail > 0x7E {
		return 0
	}
	return t.pair[int(lead)<<8|int(trail)|0x8080]
}

// putText is like [table.putText].
func (s *state) putText(dst, src []byte, eucJP *table) (written, read int, bad bool) {
	for read < len(src) {
		c := src[read]
		if s.shift == shiftJIS0208 && read+1 < len(src) {
			if text := eucJP.jis0208(c, src[read+1]); text != 0 {
				written, read, s.justShifted = text.put(dst, written), read+2, false
				continue
			}
		}
		if c == esc {
			if read+sequenceLen > len(src) {
				break
			}
			next, ok := parseSequence(src[read : read+sequenceLen])
			if !ok || s.justShifted {
				return written, read, true
			}
			*s = state{next, true}
			read += sequenceLen
			continue
		}

		var text entry
		switch {
		case c >= utf8.RuneSelf || isShiftControl(rune(c)):
		case s.shift == shiftJIS0208:
			return written, read, read+1 < len(src)
		case s.shift == shiftKatakana:
			text = eucJP.pair[katakanaLead<<8|0x80|int(c)]
		case s.shift == shiftRoman && c == '\\':
			text = newEntry([]byte("¥"))
		case s.shift == shiftRoman && c == '~':
			text = newEntry([]byte("‾"))
		default:
			text = eucJP.single[c]
		}
		if text == 0 {
			return written, read, true
		}
		written, read = text.put(dst, written), read+1
		s.justShifted = false
	}
	return written, read, false
}

// putBytes is like [table.putBytes].
func (s *state) putBytes(dst, text []byte, eucJP *table) (written, read int) {
	for read < len(text) {
		if s.shift == shiftJIS0208 && text[read]>>4 == 0xE {
			if code := eucJP.codes[threeByteRune(text[read:])]; code>>24 == 2 && byte(code) != katakanaLead {
				written, read = (code&^0x8080).put(dst, written), read+3
				continue
			}
		}
		r, size := utf8.DecodeRune(text[read:])
		if 0xFF61 <= r && r <= 0xFF9F {
			r, _ = utf8.DecodeRuneInString(fullWidthKatakana[3*(r-0xFF61):])
		}
		code := eucJP.code(r)

		next := shiftASCII
		switch {
		case code == 0 || isShiftControl(r):
			return written, read
		case code>>24 == 2:
			next = shiftJIS0208
		case r == '¥' || r == '‾' || s.shift == shiftRoman && r != '\\' && r != '~':
			next = shiftRoman
		}
		if next != s.shift {
			written += copy(dst[written:], s.shiftTo(next))
		}
		written, read = (code&^0x8080).put(dst, written), read+size
	}
	return written, read
}

// shiftTo returns the sequence that has to be written, if any.
func (s *state) shiftTo(next shift) string {
	if s.shift == next {
		return ""
	}
	s.shift = next
	return sequences[next]
}
