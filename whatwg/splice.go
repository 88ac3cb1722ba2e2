package whatwg

import (
	"encoding/binary"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
)

// A splicer turns an input into its serialization from left to right. Most bytes
// stay as they are, so it copies none until one has to change, and a canonical
// URL costs no allocation.
//
// The output so far is buf and then input[copied:read].
type splicer struct {
	input        string
	copied, read int
	buf          []byte
	added        int // how much longer than the input the output may be, escapes aside
	unusual      int // how many bytes of the input are not [plainBytes]
}

// start takes the input, without the tabs and newlines that a browser ignores.
func (s *splicer) start(input string, added int) {
	s.input, s.added, s.unusual = input, added, kernel.Count(input, plainBytes)
	if s.unusual == 0 || kernel.Span(input, unstripped) == len(input) {
		return
	}
	kept := make([]byte, 0, len(input))
	for input != "" {
		n := kernel.Span(input, unstripped)
		kept, input = append(kept, input[:n]...), input[min(n+1, len(input)):]
	}
	s.input = kernel.String(kept)
}

// rest returns the input that is still to be read.
func (s *splicer) rest() string { return s.input[s.read:] }

// len returns the length of the output so far.
func (s *splicer) len() int { return len(s.buf) + s.read - s.copied }

// output returns the output from start on. It is good until buf is next changed.
func (s *splicer) output(start int) string {
	if s.buf == nil {
		return s.input[start:s.read]
	}
	s.flush()
	return kernel.String(s.buf[start:])
}

// flush makes buf hold all of the output.
func (s *splicer) flush() {
	if s.buf == nil {
		s.buf = make([]byte, 0, len(s.input)+s.added+2*s.unusual)
	}
	if s.copied < s.read {
		s.buf = append(s.buf, s.input[s.copied:s.read]...)
		s.copied = s.read
	}
}

// keep passes n bytes of input on as they are.
func (s *splicer) keep(n int) { s.read += n }

// drop leaves n bytes of input out.
func (s *splicer) drop(n int) {
	s.flush()
	s.read += n
	s.copied = s.read
}

// insert writes text that the input does not have.
func (s *splicer) insert(text string) {
	s.flush()
	s.buf = append(s.buf, text...)
}

// replace writes text in the place of n bytes of input, which may be the same.
func (s *splicer) replace(n int, text string) {
	if s.rest()[:n] == text {
		s.keep(n)
		return
	}
	s.drop(n)
	s.buf = append(s.buf, text...)
}

// replaceWithBytes is replace for text made on the stack, which must stay there.
func (s *splicer) replaceWithBytes(n int, text []byte) {
	if s.rest()[:n] == string(text) {
		s.keep(n)
		return
	}
	s.drop(n)
	s.buf = append(s.buf, text...)
}

// lower passes n bytes of ASCII on in lower case. There are at least eight.
func (s *splicer) lower(n int) {
	text := s.rest()[:n]
	s.drop(n)
	buf := s.buf
	for i := 0; i < n-8; i += 8 {
		buf = binary.LittleEndian.AppendUint64(buf, lowerEight(text[i:]))
	}
	// The last eight bytes overlap those before them.
	s.buf = binary.LittleEndian.AppendUint64(buf[:len(s.buf)+n-8], lowerEight(text[n-8:]))
}

// lowerEight returns the first eight bytes of ASCII text in lower case.
func lowerEight(text string) uint64 {
	const every = 0x0101010101010101
	word := binary.LittleEndian.Uint64([]byte(text[:8]))
	// Each sum sets a byte's high bit if the byte is at least 'A', or above 'Z'.
	capitals := (word + (0x80-'A')*every) &^ (word + (0x7F-'Z')*every) & (0x80 * every)
	return word | capitals>>2
}

// escape passes n bytes of input on, with escapes for those that need them.
func (s *splicer) escape(n int, e escaping) {
	clean := kernel.Span(s.rest()[:n], e.kept)
	if s.keep(clean); clean < n {
		text := s.rest()[:n-clean]
		s.drop(len(text))
		s.buf = percent.AppendEncode(s.buf, text, e.set)
	}
}
