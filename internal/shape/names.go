package shape

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/percent/percent/internal/query"
)

// names finds a struct's fields by name.
type names struct {
	// slots is a hash table of field numbers plus one. Its hash reads only a few
	// bytes, which makes it several times as fast as a map on short names.
	slots []int32

	compound []int // the fields with a '[' or '.' in their names, the longest first
	anyCase  []int
	numbered []int
	aliased  []int
}

func newNames(fields []Field) names {
	n := names{slots: make([]int32, 4<<bits.Len(uint(len(fields))))}
	for i, f := range fields {
		slot := hash(f.Name) & (len(n.slots) - 1)
		for n.slots[slot] != 0 {
			slot = (slot + 1) & (len(n.slots) - 1)
		}
		n.slots[slot] = int32(i + 1)
		if strings.ContainsAny(f.Name, "[.") {
			n.compound = append(n.compound, i)
		}
		if f.anyCase {
			n.anyCase = append(n.anyCase, i)
		}
		if f.alias != "" && f.alias != f.Name {
			n.aliased = append(n.aliased, i)
		}
		if f.Numbered {
			n.numbered = append(n.numbered, i)
		}
	}
	slices.SortStableFunc(n.compound, func(a, b int) int { return cmp.Compare(len(fields[b].Name), len(fields[a].Name)) })
	return n
}

func hash(name string) int {
	n := len(name)
	sample := uint32(n) | uint32(name[0])<<8 | uint32(name[n/2])<<16 | uint32(name[n-1])<<24
	return int(sample * 0x9E3779B1 >> 17)
}

// Named returns the number of the field with exactly this name, or -1.
func (s *Shape) Named(name string) int {
	if name == "" {
		return -1
	}
	slots := s.names.slots
	for slot := hash(name); ; slot++ {
		if i := int(slots[slot&(len(slots)-1)]) - 1; i < 0 || s.Fields[i].Name == name {
			return i
		}
	}
}

// NamedLoosely is [Shape.Named] for a field that takes its name in any case.
func (s *Shape) NamedLoosely(name string) int {
	if i := s.Named(name); i >= 0 {
		return i
	}
	for _, i := range s.names.anyCase {
		if strings.EqualFold(s.Fields[i].Name, name) {
			return i
		}
	}
	return -1
}

// Match returns the number of the field that a key starts with, or -1, and the
// rest of the key. Unless the key is a whole one, it starts with '[' or '.'.
// For a numbered field the rest starts with the number.
func (s *Shape) Match(key string, whole bool) (field int, rest string) {
	for _, i := range s.names.compound {
		if rest, ok := query.CutName(key, s.Fields[i].Name, whole); ok {
			return i, rest
		}
	}
	name, rest := query.CutPart(key, whole)
	if i := s.NamedLoosely(name); i >= 0 {
		return i, rest
	}
	for _, i := range s.names.aliased {
		if rest, ok := query.CutName(key, s.Fields[i].alias, whole); ok {
			return i, rest
		}
	}
	for _, i := range s.names.numbered {
		if digits, ok := strings.CutPrefix(name, s.Fields[i].Name); ok && query.IsIndex(digits) {
			return i, key[strings.Index(key, name)+len(name)-len(digits):]
		}
	}
	return -1, key
}
