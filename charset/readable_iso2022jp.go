package charset

import (
	"bytes"
	"sync"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// appendShifted deals with an ISO-2022-JP sequence, or a character of JIS X 0208.
// A run of those ends at the first thing that is not one, for logs cut URLs short.
func (s *shower) appendShifted(dst, src []byte, eucJP *table) (out []byte, read int) {
	if s.shifted {
		dst, read = eucJP.appendShownJIS0208(dst, src)
	} else if src[1] == '1' { // of an escaped ESC, and not of a high byte
		dst, read = eucJP.appendWholeRun(dst, src)
	}
	if read > 0 {
		return dst, read
	}
	var ends [sequenceLen + 2]int
	code := gather(make([]byte, len(ends)), ends[:], src)
	if !s.shifted {
		if len(code) == len(ends) && eucJP.jis0208(code[sequenceLen], code[sequenceLen+1]) != 0 {
			if next, _ := parseSequence(code[:sequenceLen]); next == shiftJIS0208 {
				s.shifted = true
				return dst, ends[sequenceLen-1]
			}
		}
		return append(dst, src[:escape.Len]...), escape.Len
	}
	if len(code) < 2 || eucJP.jis0208(code[0], code[1]) == 0 {
		s.shifted = false
		if bytes.HasPrefix(code, []byte(sequences[shiftASCII])) {
			read = ends[sequenceLen-1]
		}
		return dst, read
	}
	return append(append(append(dst, "%1B$B"...), src[:ends[1]]...), "%1B(B"...), ends[1]
}

var fittingInURL = sync.OnceValue(func() *kernel.Class { return kernel.NewClass(fitsInURL) })

// appendWholeRun reads nothing unless src starts with a short run of printable characters between its two
// sequences. Their bytes are raw or escaped with no pattern, so the kernel decodes them faster than a loop can.
func (t *table) appendWholeRun(dst, src []byte) (out []byte, read int) {
	const window = 256
	var data [window]byte
	var text [window/2*3 + 4]byte
	src = src[:min(len(src), window)]
	read = escape.Len + bytes.Index(src[escape.Len:], []byte("%1B"))
	switch end := src[read:]; {
	case read < escape.Len:
		return dst, 0
	case bytes.HasPrefix(end, []byte("%1B%28B")):
		src = src[:read+len("%1B%28B")]
	case bytes.HasPrefix(end, []byte("%1B(B")):
		src = src[:read+len("%1B(B")]
	default:
		return dst, 0
	}
	n, decoded := kernel.Decode(data[:], src[:read], 0)
	if decoded < read || n <= sequenceLen || (n-sequenceLen)%2 != 0 || kernel.Span(src, fittingInURL()) < len(src) {
		return dst, 0
	}
	if next, _ := parseSequence(data[:sequenceLen]); next != shiftJIS0208 {
		return dst, 0
	}
	written := 0
	for i := sequenceLen; i < n; i += 2 {
		character := t.shownJIS0208(data[i], data[i+1])
		if character == 0 {
			return dst, 0
		}
		written = character.put(text[:], written)
	}
	return append(dst, text[:written]...), len(src)
}

func (t *table) shownJIS0208(lead, trail byte) entry {
	if !t.shown[int(lead)<<8|int(trail)|0x8080] {
		return 0
	}
	return t.jis0208(lead, trail)
}

// appendShownJIS0208 appends the printable characters that src starts with.
func (t *table) appendShownJIS0208(dst, src []byte) (out []byte, read int) {
	var run [128]byte
	written := 0
	for written+4 <= len(run) && read < len(src) && fitsInURL(src[read]) {
		lead, next := escape.ByteAt(src, read)
		if next == len(src) || !fitsInURL(src[next]) {
			break
		}
		trail, next := escape.ByteAt(src, next)
		text := t.shownJIS0208(lead, trail)
		if text == 0 {
			break
		}
		written, read = text.put(run[:], written), next
	}
	return append(dst, run[:written]...), read
}
