package percent

import (
	"sync"

	"github.com/percent/percent/internal/kernel"
)

// A setTables is a [Set] as the kernel needs it. It takes microseconds to make, so that
// waits for the set's first use, and a program pays nothing for the sets that it only names.
type setTables struct {
	encoder kernel.Encoder
	loose   kernel.Encoder // the same, for a buffer of our own
	kept    kernel.Class
	escaped func() *kernel.Class // the bytes outside kept

	// For Repair.
	sound          *kernel.Class          // what may stand between the escapes of text that this set wrote
	repairer       func() *kernel.Encoder // keeps that, and valid escapes too if keepsHexDigits
	keepsHexDigits bool
}

// tablesIfMade is small enough to be inlined, which [Set.tables] is not.
func (s *Set) tablesIfMade() *setTables {
	if s == nil {
		s = component
	}
	return s.made.Load()
}

func (s *Set) tables() *setTables {
	if s = s.orDefault(); s.made.Load() == nil {
		s.made.Store(newTables(s.rules)) // if two goroutines get here, their tables are equal
	}
	return s.made.Load()
}

func newTables(rules setRules) *setTables {
	t := &setTables{kept: *kernel.NewClass(rules.keeps)}
	t.encoder = *kernel.NewEncoder(&t.kept, rules.spaceAsPlus, rules.lowerHex)
	t.loose = t.encoder.Loosely()
	t.escaped = sync.OnceValue(func() *kernel.Class { return kernel.NewClass(func(c byte) bool { return !rules.keeps(c) }) })

	t.sound, t.keepsHexDigits = &t.kept, kernel.Count("0123456789ABCDEFabcdef", &t.kept) == 0
	if rules.spaceAsPlus || rules.keeps('%') {
		t.sound = kernel.NewClass(func(c byte) bool { return c != '%' && rules.keeps(c) || c == '+' && rules.spaceAsPlus })
	}
	t.repairer = sync.OnceValue(func() *kernel.Encoder {
		if t.keepsHexDigits {
			return kernel.NewRepairer(t.sound, rules.spaceAsPlus, rules.lowerHex)
		}
		return kernel.NewEncoder(t.sound, rules.spaceAsPlus, rules.lowerHex)
	})
	return t
}
