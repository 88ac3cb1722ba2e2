package secret

import (
	"strings"

	"github.com/percent/percent/internal/kernel"
)

const (
	// maxDepth bounds the quotes and escapes around a value. What lies deeper
	// counts as a password.
	maxDepth = 32

	// reach bounds each look at the surroundings that may come to nothing, which
	// keeps the scan linear. It does not bound the length of a secret.
	reach = 256
)

// A scanner reads one layer: the text itself, or a part of an outer layer with
// its quotes or one level of escapes taken off.
type scanner struct {
	text  string
	whole bool // the text is one URL or value, so a space is data
	depth int
	room  int // how many more bytes the layers within may copy

	done   int // all before this offset has been dealt with
	quotes int // no string is open at this offset

	// Each of these remembers a search, so that no byte is searched twice.
	nextAt, nextSlashes, nextBlank int
	noBareLogin                    int // no colon before this offset is in a login without a scheme
}

func scan(text string, whole bool, out *output) {
	// The copies that are alive at once may be a few times the text, and no more.
	s := scanner{text: text, whole: whole, room: 3*len(text) + 1<<20}
	out.text = text
	s.run(out)
}

// run goes from each byte that can announce a secret to the next.
func (s *scanner) run(out *output) {
	s.nextAt, s.nextSlashes, s.nextBlank = -1, -1, -1
	for i := 0; ; i = max(i+1, s.done) {
		if i < len(s.text) {
			i += kernel.Span(s.text[i:], quiet)
		}
		if i >= len(s.text) {
			break
		}
		switch s.text[i] {
		case ':':
			if login, ok := s.loginAtColon(i); ok {
				s.hideLogin(login, out)
			} else if !isDigitAt(s.text, i-1) || !isDigitAt(s.text, i+1) { // a time is no setting
				s.setting(i, out)
			}
		case '=':
			s.setting(i, out)
		case '@':
			if login, ok := s.slashLogin(i); ok {
				s.hideLogin(login, out)
			}
		default:
			s.backslash(i, out)
		}
	}
	s.finish(len(s.text), out)
}

// finish deals with all before end, where this layer itself has no more secrets.
func (s *scanner) finish(end int, out *output) {
	if s.done < end {
		s.searchEscaped(end, out)
		s.done = end
	}
}

// hide reports a secret of this layer.
func (s *scanner) hide(span Span, out *output) {
	if span.Start = max(span.Start, s.done); span.Start < span.End {
		s.finish(span.Start, out)
		out.add(span)
		s.done = span.End
	}
}

func (s *scanner) hideLogin(l Login, out *output) {
	if s.enterString(l.Start, out) {
		return
	}
	user, password := s.text[l.Start:l.Colon], l.Colon+1
	if l.Colon == l.End { // "user:password" may have been encoded as one value
		if i := max(strings.Index(user, "%3A"), strings.Index(user, "%3a")); i >= 0 {
			user, password = user[:i], l.Start+i+len("%3A")
		}
	}
	if looksRandom(user) {
		s.hide(Span{Start: l.Start, End: l.Start + len(user), Kind: LoginToken}, out)
	}
	s.hide(Span{Start: password, End: l.End, Kind: Password}, out)
	s.finish(l.End+len("@"), out)
}

// index returns the offset of the first needle at or after from, or the text's
// length. From must not decrease between calls with the same memo.
func (s *scanner) index(memo *int, from int, needle string) int {
	if *memo < from {
		*memo = len(s.text)
		if i := strings.Index(s.text[from:], needle); i >= 0 {
			*memo = from + i
		}
	}
	return *memo
}

// wordEnd is index for the next white space.
func (s *scanner) wordEnd(from int) int {
	if s.nextBlank < from {
		s.nextBlank = from + kernel.Span(s.text[from:], wordBytes)
	}
	return s.nextBlank
}

// lineBefore returns the part of its line that is within reach before offset i,
// and whether that is all of it.
func (s *scanner) lineBefore(i int) (line string, complete bool) {
	line = s.text[max(i-reach, 0):i]
	feed := strings.LastIndexByte(line, '\n')
	return line[feed+1:], feed >= 0 || i <= reach
}

// lineAfter returns the part of its line that is within reach from offset i on.
func (s *scanner) lineAfter(i int) string {
	line := s.text[i:min(i+reach, len(s.text))]
	return line[:kernel.Span(line, lineBytes)]
}

// wordBefore is lineBefore as far back as white space.
func (s *scanner) wordBefore(i int) string {
	return s.text[backOver(s.text, max(i-reach, 0), i, wordBytes):i]
}
