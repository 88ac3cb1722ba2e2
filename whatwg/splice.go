package whatwg

import (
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
		escapes := kernel.Count(s.rest(), fragment.kept) // nearly always the right number
		s.buf = make([]byte, 0, len(s.input)+s.added+2*escapes)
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

// lower passes n bytes of input on in lower case.
func (s *splicer) lower(n int) {
	s.keep(n)
	s.flush()
	text := s.buf[len(s.buf)-n:]
	for i, c := range text {
		text[i] = lowerCase[c]
	}
}

// escape passes n bytes of input on, with escapes for those that need them.
func (s *splicer) escape(n int, e escaping) {
	text := s.rest()[:n]
	clean := kernel.Span(text, e.kept)
	if s.keep(clean); clean < n {
		s.drop(n - clean)
		s.buf = percent.AppendEncode(s.buf, text[clean:], e.set)
	}
}
