package secret

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// A layer leads from the offsets of an inner text to those of the text around it.
type layer struct {
	outer    string // up to the end of the part that spells the inner text
	escaping escaping

	// The byte at offset inner is spelled at offset spelled of outer. Both only
	// grow, since secrets are found in order.
	inner, spelled int
}

func (l *layer) outerOffset(i int) int {
	if l.escaping == verbatim {
		return l.spelled + i
	}
	for ; l.inner < i; l.inner++ {
		_, width := l.escaping.next(l.outer[l.spelled:])
		l.spelled += width
	}
	return l.spelled
}

// An escaping is the way in which an outer layer spells an inner one.
type escaping uint8

const (
	verbatim    escaping = iota
	percents             // %22
	backslashes          // \" \u0022 \x22, and the "" of CSV
)

// next returns the first byte that s spells, and the width of its spelling.
// Escapes of characters outside ASCII stay as they are, since none is a delimiter.
func (e escaping) next(s string) (c byte, width int) {
	if e == percents {
		if c, ok := escape.At(s, 0); ok {
			return c, len("%22")
		}
		return s[0], 1
	}
	if strings.HasPrefix(s, `""`) {
		return '"', len(`""`)
	}
	if s[0] != '\\' || len(s) == 1 {
		return s[0], 1
	}
	if i := strings.IndexByte(`"\/nrt`, s[1]); i >= 0 {
		return "\"\\/\n\r\t"[i], len(`\n`)
	}
	for _, prefix := range [...]string{`\u00`, `\x`} {
		if end := len(prefix) + len("22"); len(s) >= end && strings.HasPrefix(s, prefix) {
			if c, err := strconv.ParseUint(s[len(prefix):end], 16, 8); err == nil && c < utf8.RuneSelf {
				return byte(c), end
			}
		}
	}
	return s[0], 1
}

func (e escaping) appendUnescaped(dst []byte, s string) []byte {
	if e == percents {
		dst, _ = percent.AppendDecode(dst, percent.Encoded(s), percent.Lenient) // cannot fail
		return dst
	}
	for s != "" {
		plain := kernel.Span(s, unquoted)
		if dst, s = append(dst, s[:plain]...), s[plain:]; s != "" {
			c, width := e.next(s)
			dst, s = append(dst, c), s[width:]
		}
	}
	return dst
}

// descend searches text[start:end] as a layer of its own.
func (s *scanner) descend(start, end int, e escaping, out *output) {
	text, room := s.text[start:end], s.room
	if e != verbatim {
		room -= len(text)
	}
	if s.depth == maxDepth || room < 0 {
		out.add(Span{Start: start, End: end, Kind: Password})
		return
	}
	if e != verbatim {
		text = kernel.String(e.appendUnescaped(out.bufferFor(s.depth, len(text)), text))
	}
	inner := scanner{text: text, depth: s.depth + 1, room: room}
	if e == percents { // it is one value, unless it starts as a sentence does
		inner.whole = wordBytes.Has(byteAt(text, kernel.Span(text, plainWord)))
	}
	out.layers = append(out.layers, layer{outer: s.text[:end], escaping: e, spelled: start})
	inner.run(out)
	out.layers = out.layers[:s.depth]
}

// searchEscaped looks into each percent-encoded value between done and end.
func (s *scanner) searchEscaped(end int, out *output) {
	text := s.text[:end]
	for floor, i := s.done, s.done; ; {
		n := strings.IndexByte(text[i:], '%')
		if n < 0 {
			return
		}
		// Text in another script is a run of escapes from %80 up, none of which is a delimiter.
		i += n
		for i+escape.Len < end && text[i+1] >= '8' && text[i+2] != '%' && text[i+escape.Len] == '%' {
			i += escape.Len
		}
		if c, ok := escape.At(text, i); !ok || hidesNoLayer.Has(c) && (c != '/' || byteAt(text, i-1) != ':') {
			i++
			continue
		}
		start := s.encodedStart(floor, i)
		i += kernel.Span(text[i:], encodedRun)
		s.descend(start, s.trimClosers(start, i), percents, out)
		floor = i
	}
}

// encodedStart returns where the value with an escape at offset i starts.
func (s *scanner) encodedStart(floor, i int) int {
	start := backOver(s.text, floor, i, encodedRun)
	start += strings.LastIndexAny(s.text[start:i], "?=") + 1
	// A raw authority has been read already, and an escaped '@' after it ends no login.
	if slash := strings.LastIndexByte(s.text[start:i], '/'); slash >= 0 && !strings.HasSuffix(s.text[start:start+slash], ":/") {
		return start + slash + 1
	}
	return start
}

// backslash looks under the escapes of a string, even one whose start was cut off.
func (s *scanner) backslash(i int, out *output) {
	c, width := backslashes.next(s.text[i:])
	if width == 1 || s.enterString(i, out) || !isOneOf(c, `"/&=`) {
		return
	}
	start := backOver(s.text, s.done, i, wordBytes)
	s.enter(start, i+kernel.Span(s.text[i:], lineBytes), backslashes, out)
}

func (s *scanner) enter(start, end int, e escaping, out *output) {
	s.finish(start, out)
	s.descend(start, end, e, out)
	s.done = end
}
