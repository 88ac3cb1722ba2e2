// Package glob matches the keys of a query against patterns, in which * stands
// for any text, ? for one character, and \ makes the next one literal.
//
// path.Match would not do: its * stops at a slash, it reads the brackets of
// "ids[]" as a class, and its time is the product of the two lengths.
package glob

import (
	"errors"
	"unicode"
	"unicode/utf8"
)

const maxStates = 4000

// ErrTooLong is for patterns past the limit that keeps matching quick.
var ErrTooLong = errors.New("the patterns have over 4000 characters in all")

// A Set is some patterns, matched many at a time (Baeza-Yates and Gonnet's shift-and).
// Each has a state for its start and one for each character but a star.
type Set struct {
	foldCase bool

	// A chain is one word that holds whole patterns, or the words of one long pattern.
	chains [][]word
}

// A word is 64 states. Each of its masks has a bit for each.
type word struct {
	start, accept uint64
	starred       uint64 // stay on any character
	wild          uint64 // are entered on any character
	ascii         [utf8.RuneSelf]uint64
	others        map[rune]uint64
}

// Compile returns the set of the patterns.
func Compile(patterns []string, foldCase bool) (*Set, error) {
	s, total, used := &Set{foldCase: foldCase}, 0, 0
	for _, pattern := range patterns {
		size := 1 + utf8.RuneCountInString(pattern)
		if total += size; total > maxStates {
			return nil, ErrTooLong
		}
		if used == 0 || used+size > 64 {
			s.chains, used = append(s.chains, make([]word, (size+63)/64)), 0
		}
		s.add(pattern, s.chains[len(s.chains)-1], used)
		used += size
	}
	return s, nil
}

func (s *Set) add(pattern string, chain []word, state int) {
	w, bit := &chain[0], uint64(1)<<state
	for w.start |= bit; pattern != ""; {
		mark := pattern[0]
		if mark == '\\' && len(pattern) > 1 {
			pattern = pattern[1:]
		}
		var r rune
		if r, pattern = s.next(pattern); mark == '*' {
			w.starred |= bit
			continue
		}
		state++
		switch w, bit = &chain[state/64], 1<<(state%64); {
		case mark == '?':
			w.wild |= bit
		case r >= utf8.RuneSelf:
			if w.others == nil {
				w.others = map[rune]uint64{}
			}
			w.others[r] |= bit
		case s.foldCase:
			w.ascii[unicode.ToUpper(r)] |= bit
			fallthrough
		default:
			w.ascii[r] |= bit
		}
	}
	w.accept |= bit
}

// next cuts one character off text. A byte that is not UTF-8 matches only itself.
func (s *Set) next(text string) (rune, string) {
	r, size := utf8.DecodeRuneInString(text)
	if r == utf8.RuneError && size == 1 {
		r = unicode.MaxRune + rune(text[0])
	} else if s.foldCase {
		r = unicode.ToLower(r)
	}
	return r, text[size:]
}

// step returns the states that follow active, where carry is the last state of the word before.
func (w *word) step(active, carry uint64, r rune) uint64 {
	entered := w.wild
	if r < utf8.RuneSelf {
		entered |= w.ascii[r]
	} else {
		entered |= w.others[r]
	}
	return (active<<1|carry)&entered | active&w.starred
}

// Match reports whether all of text matches any of the patterns.
func (s *Set) Match(text string) bool {
	for _, chain := range s.chains {
		// Most keys are ASCII, and settled within a few characters.
		w, i := &chain[0], 0
		active, settled := w.start, w.accept&w.starred
		for ; len(chain) == 1 && i < len(text) && text[i] < utf8.RuneSelf && active != 0 && active&settled == 0; i++ {
			active = w.step(active, 0, rune(text[i]))
		}
		if active&settled != 0 || active != 0 && s.matchRest(chain, active, text[i:]) {
			return true
		}
	}
	return false
}

// matchRest goes on from the given states of a chain's first word.
func (s *Set) matchRest(chain []word, first uint64, text string) bool {
	var few [4]uint64
	active := append(few[:0], make([]uint64, len(chain))...)
	active[0] = first
	for alive := first; text != "" && alive != 0; {
		var r rune
		var carry uint64
		r, text = s.next(text)
		alive = 0
		for i, before := range active {
			active[i], carry = chain[i].step(before, carry, r), before>>63
			alive |= active[i]
		}
	}
	for i, states := range active {
		if states&chain[i].accept != 0 {
			return true
		}
	}
	return false
}
