package percent

import (
	"sync"

	"github.com/percent/percent/internal/kernel"
)

// A Set is the bytes that an encoder writes as themselves; it escapes all
// others. A Set is immutable and safe for concurrent use. Deriving one takes a
// few microseconds, so do it once rather than for each value.
//
// A nil or zero *Set acts as [Component], the safest choice.
type Set struct {
	encoder *kernel.Encoder
	kept    *kernel.Class

	spaceAsPlus, lowerHex bool

	escaped func() *kernel.Class // the bytes outside kept

	// For Repair.
	sound          *kernel.Class          // what may stand between the escapes of text that this set wrote
	repairer       func() *kernel.Encoder // keeps that, and valid escapes too if keepsHexDigits
	keepsHexDigits bool
}

var (
	// Component keeps the 66 unreserved characters. It is safe for data in any
	// part of a URI.
	Component = component

	// Path keeps what Component does, and '/'.
	Path = component.Keep("/")

	// Form is for HTML forms (application/x-www-form-urlencoded). It keeps
	// letters, digits and "*-._", and writes a space as '+'.
	Form = newSet(func(c byte) bool { return c == '*' || c != '~' && IsUnreserved(c) }, true, false)

	// URI keeps the unreserved and the reserved characters, so it leaves the
	// structure of a whole URI alone.
	URI = component.Keep(":/?#[]@!$&'()*+,;=")

	// All keeps nothing: every byte is escaped.
	All = newSet(func(byte) bool { return false }, false, false)

	// Minimal escapes only '%'.
	Minimal = newSet(notPercent.Has, false, false)

	component = newSet(IsUnreserved, false, false)
)

func newSet(keeps func(c byte) bool, spaceAsPlus, lowerHex bool) *Set {
	kept := kernel.NewClass(keeps)
	s := &Set{
		encoder:        kernel.NewEncoder(kept, spaceAsPlus, lowerHex),
		kept:           kept,
		spaceAsPlus:    spaceAsPlus,
		lowerHex:       lowerHex,
		sound:          kept,
		keepsHexDigits: kernel.Span("0123456789ABCDEFabcdef", kept) == 22,
	}
	if spaceAsPlus || kept.Has('%') {
		s.sound = kernel.NewClass(func(c byte) bool { return c != '%' && kept.Has(c) || c == '+' && spaceAsPlus })
	}
	s.repairer = sync.OnceValue(func() *kernel.Encoder {
		if s.keepsHexDigits {
			return kernel.NewRepairer(s.sound, spaceAsPlus, lowerHex)
		}
		return kernel.NewEncoder(s.sound, spaceAsPlus, lowerHex)
	})
	s.escaped = sync.OnceValue(func() *kernel.Class { return kernel.NewClass(func(c byte) bool { return !kept.Has(c) }) })
	return s
}

func (s *Set) orDefault() *Set {
	if s == nil || s.encoder == nil {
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
	var named [256]bool
	for i := range len(chars) {
		named[chars[i]] = true
	}
	keeps := func(c byte) bool {
		if named[c] {
			return keep
		}
		return s.kept.Has(c)
	}
	return newSet(keeps, s.spaceAsPlus && !named[' '], s.lowerHex)
}

// LowerHex returns a set that writes "%c3%a9" where s writes "%C3%A9".
func (s *Set) LowerHex() *Set {
	s = s.orDefault()
	return newSet(s.kept.Has, s.spaceAsPlus, true)
}

// Keeps reports whether c is written as itself. [Form] does not keep the space.
func (s *Set) Keeps(c byte) bool { return s.orDefault().kept.Has(c) }

// Reversible reports whether decoding gives back whatever s encoded. It does
// not if s keeps '%', or keeps '+' while it writes a space as '+'.
func (s *Set) Reversible() bool {
	s = s.orDefault()
	return !s.kept.Has('%') && (!s.spaceAsPlus || !s.kept.Has('+'))
}
