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

// A Set is some patterns, all matched in one pass (Baeza-Yates and Gonnet's
// shift-and). Each has a state for its start and one for each character but a star.
type Set struct {
	foldCase bool

	start, accept states
	starred       states // stay on any character
	wild          states // are entered on any character
	ascii         [utf8.RuneSelf]states
	others        map[rune]states
}

// states has a bit for each state.
type states []uint64

func (s states) add(state int) { s[state/64] |= 1 << (state % 64) }

// Compile returns the set of the patterns.
func Compile(patterns []string, foldCase bool) (*Set, error) {
	size := 0
	for _, pattern := range patterns {
		if size += 1 + utf8.RuneCountInString(pattern); size > maxStates {
			return nil, ErrTooLong
		}
	}
	none := func() states { return make(states, (size+63)/64) }
	s := &Set{foldCase: foldCase, start: none(), accept: none(), starred: none(), wild: none(), others: map[rune]states{}}
	for c := range s.ascii {
		s.ascii[c] = none()
	}
	state := 0
	for _, pattern := range patterns {
		for s.start.add(state); pattern != ""; {
			mark := pattern[0]
			if mark == '\\' && len(pattern) > 1 {
				pattern = pattern[1:]
			}
			var r rune
			if r, pattern = s.next(pattern); mark == '*' {
				s.starred.add(state)
				continue
			}
			switch state++; {
			case mark == '?':
				s.wild.add(state)
			case r < utf8.RuneSelf:
				s.ascii[r].add(state)
			default:
				if s.others[r] == nil {
					s.others[r] = none()
				}
				s.others[r].add(state)
			}
		}
		s.accept.add(state)
		state++
	}
	return s, nil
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

// Match reports whether all of text matches any of the patterns.
func (s *Set) Match(text string) bool {
	var few [8]uint64
	active := append(few[:0], s.start...)
	for text != "" {
		var r rune
		var entered states
		if r, text = s.next(text); r < utf8.RuneSelf {
			entered = s.ascii[r]
		} else if entered = s.others[r]; entered == nil {
			entered = s.wild
		}
		var carry, alive, settled uint64
		for i, word := range active {
			active[i], carry = (word<<1|carry)&(entered[i]|s.wild[i])|word&s.starred[i], word>>63
			alive |= active[i]
			settled |= active[i] & s.accept[i] & s.starred[i]
		}
		if alive == 0 || settled != 0 {
			return settled != 0
		}
	}
	for i, word := range active {
		if word&s.accept[i] != 0 {
			return true
		}
	}
	return false
}
