package percent

import (
	"math"
	"sync/atomic"
)

// A Set is the bytes that an encoder writes as themselves; it escapes all
// others. A Set is immutable and safe for concurrent use. Its first use takes a
// few microseconds, so derive it once rather than for each value.
//
// A nil or zero *Set acts as [Component], the safest choice.
type Set struct {
	rules   setRules
	defined bool
	made    atomic.Pointer[setTables]
}

type setRules struct {
	kept                  [4]uint64 // a bit for each byte
	spaceAsPlus, lowerHex bool
}

func (r *setRules) keeps(c byte) bool { return r.kept[c/64]>>(c%64)&1 != 0 }

var (
	// Component keeps the 66 unreserved characters. It is safe for data in any
	// part of a URI.
	Component = component

	// Path keeps what Component does, and '/'.
	Path = component.Keep("/")

	// Form is for HTML forms (application/x-www-form-urlencoded). It keeps
	// letters, digits and "*-._", and writes a space as '+'.
	Form = newSet(setRules{spaceAsPlus: true}).Keep(alphanumeric + "*-._")

	// URI keeps the unreserved and the reserved characters, so it leaves the
	// structure of a whole URI alone.
	URI = component.Keep(":/?#[]@!$&'()*+,;=")

	// All keeps nothing: every byte is escaped.
	All = newSet(setRules{})

	// Minimal escapes only '%'.
	Minimal = newSet(setRules{kept: [4]uint64{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}}).Escape("%")

	component = newSet(setRules{}.with(alphanumeric+"-._~", true))
)

const alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

func newSet(rules setRules) *Set { return &Set{rules: rules, defined: true} }

func (s *Set) orDefault() *Set {
	if s == nil || !s.defined {
		return component
	}
	return s
}

// Keep returns a set that also keeps each byte of chars.
//
// Any byte can be kept, but some cost the round trip: see [Set.Reversible].
// A character outside ASCII stands for its bytes, which other characters share.
// Keeping the space ends [Form]'s rule of writing it as '+'.
func (s *Set) Keep(chars string) *Set { return s.with(chars, true) }

// Escape returns a set that also escapes each byte of chars. Escaping the space
// makes [Form] write it as "%20".
func (s *Set) Escape(chars string) *Set { return s.with(chars, false) }

func (s *Set) with(chars string, keep bool) *Set {
	if s = s.orDefault(); chars == "" {
		return s
	}
	return newSet(s.rules.with(chars, keep))
}

func (r setRules) with(chars string, keep bool) setRules {
	for _, c := range []byte(chars) {
		if r.keeps(c) != keep {
			r.kept[c/64] ^= 1 << (c % 64)
		}
		r.spaceAsPlus = r.spaceAsPlus && c != ' '
	}
	return r
}

// LowerHex returns a set that writes "%c3%a9" where s writes "%C3%A9".
func (s *Set) LowerHex() *Set {
	rules := s.orDefault().rules
	rules.lowerHex = true
	return newSet(rules)
}

// Keeps reports whether c is written as itself. [Form] does not keep the space.
func (s *Set) Keeps(c byte) bool { return s.orDefault().rules.keeps(c) }

// Reversible reports whether decoding gives back whatever s encoded. It does
// not if s keeps '%', or keeps '+' while it writes a space as '+'.
func (s *Set) Reversible() bool {
	return !s.Keeps('%') && (!s.orDefault().rules.spaceAsPlus || !s.Keeps('+'))
}
