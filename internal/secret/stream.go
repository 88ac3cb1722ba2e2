package secret

import (
	"bytes"
	"slices"

	"github.com/percent/percent/internal/kernel"
)

const (
	// window is how much of a line a Stream gathers before it writes a part.
	window = 1 << 20

	// margin is how much it sees on either side of where it cuts.
	margin = 64 << 10
)

// A Stream redacts a line that is too long to hold. Its zero value is ready to use.
type Stream struct {
	held    []byte
	written int // the start of held is only there to be read again
}

// Append takes the next piece of the line, and appends as much of the result as is sure.
func (s *Stream) Append(dst, piece []byte, last bool) []byte {
	for len(piece) > 0 {
		n := min(len(piece), window-len(s.held))
		if s.held, piece = append(s.held, piece[:n]...), piece[n:]; len(s.held) == window {
			dst = s.advance(dst)
		}
	}
	if last {
		text := kernel.String(s.held)
		dst = s.write(dst, Find(text), len(text))
	}
	return dst
}

// advance writes most of a full window, and keeps the rest.
func (s *Stream) advance(dst []byte) []byte {
	// A password's '@' may be still to come, and this stands in for it.
	s.held = append(s.held, "@host"...)
	spans := Find(kernel.String(s.held))
	s.held = s.held[:window]

	cut, long := window-margin, Span{}
	if i := slices.IndexFunc(spans, func(span Span) bool { return span.End > cut }); i >= 0 && spans[i].Start < cut {
		cut, long = max(spans[i].Start, s.written), spans[i]
	}
	dst = s.write(dst, spans, cut)

	// Only the ends of a long secret say where it starts and stops.
	if end := min(long.End, window); long.Kind != None && end-cut > 3*margin {
		s.held = slices.Delete(s.held, midWord(s.held, cut+margin), midWord(s.held, end-margin))
	}
	start := max(cut-margin, 0)
	quote := openQuote(kernel.String(s.held), start)
	s.held = slices.Replace(s.held, 0, start, []byte(quote)...)
	s.written = len(quote) + cut - start
	return dst
}

// write appends the result for what is held, up to end.
func (s *Stream) write(dst []byte, spans []Span, end int) []byte {
	out := output{text: kernel.String(s.held), redacts: true, redacted: dst, copied: s.written}
	for _, span := range spans {
		if span.Start = max(span.Start, out.copied); span.Start < min(span.End, end) {
			out.add(span)
		}
	}
	return append(out.redacted, s.held[min(out.copied, end):end]...)
}

// midWord returns an offset near i that is in no escape, if there is one.
func midWord(text []byte, i int) int {
	for j := i; j < i+reach; j++ {
		if !bytes.ContainsAny(text[j-len(`\u0022`):j], `%\"'`) {
			return j
		}
	}
	return i
}

// openQuote returns the quote of the string that is open at offset i, if any.
func openQuote(text string, i int) string {
	if open, _, ok := stringAround(text, 0, i); ok {
		return text[open : open+1]
	}
	return ""
}
