package secret

import (
	"math/bits"
	"strings"

	"github.com/percent/percent/internal/escape"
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
	atLine                         int // no login starts before this offset, since no '@' is on its line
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
	var marks, dashes [16]uint64
	for start := 0; start < len(s.text); {
		end := min(start+64*len(marks), len(s.text))
		words := marks[:(end-start+63)/64]
		kernel.Mark(words, s.text[start:end], quiet)
		kernel.Mark(dashes[:len(words)], s.text[start:end], noDash)
		for w, word := range words {
			// A dash counts only before another, which for the last may be in the next word.
			for word |= dashes[w] & (dashes[w]>>1 | 1<<63); word != 0; word &= word - 1 {
				if i := start + 64*w + bits.TrailingZeros64(word); i >= s.done && !s.isIdleColon(i) {
					s.visit(i, out)
				}
			}
		}
		start = max(end, s.done)
	}
	s.finish(len(s.text), out)
}

// isIdleColon is a quick test for most of a log's colons: those of a time or a
// scheme, on a line with no '@'.
func (s *scanner) isIdleColon(i int) bool {
	return i < s.atLine && s.text[i] == ':' && s.startsNoSetting(i)
}

// startsNoSetting reports whether a colon is that of a time or a scheme.
func (s *scanner) startsNoSetting(colon int) bool {
	if colon < 2 || colon+2 >= len(s.text) {
		return false
	}
	around := s.text[colon-2 : colon+3]
	return escape.IsDigit(around[0]) && escape.IsDigit(around[1]) && escape.IsDigit(around[3]) && escape.IsDigit(around[4]) || around[3:] == "//"
}

func (s *scanner) visit(i int, out *output) {
	switch s.text[i] {
	case ':':
		if login, ok := s.loginAtColon(i); ok {
			s.hideLogin(login, out)
		} else if !s.startsNoSetting(i) {
			s.setting(i, out)
		}
	case '=':
		if !s.followsPlainKey(i) {
			s.setting(i, out)
		}
	case '@':
		if login, ok := s.slashLogin(i); ok {
			s.hideLogin(login, out)
		}
	case '>':
		s.element(i, out)
	case '-':
		s.flag(i, out)
	default:
		s.backslash(i, out)
	}
}

// atAfter returns the offset of the next '@' that a login at offset i could end in.
func (s *scanner) atAfter(i int) (at int, ok bool) {
	if s.nextAt < i {
		at = s.index(&s.nextAt, i, "@")
		switch {
		case at == len(s.text):
			s.atLine = at
		case s.depth == 0: // further in, a line feed may be an escape in a password
			s.atLine = i + strings.LastIndexByte(s.text[i:at], '\n')
		}
	}
	return s.nextAt, i >= s.atLine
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
