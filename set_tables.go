package percent

import (
	"sync"

	"github.com/percent/percent/internal/kernel"
)

// A setTables is a [Set] as the kernel needs it. It takes microseconds to make, so that
// waits for the set's first use, and a program pays nothing for the sets that it only names.
type setTables struct {
	encoder kernel.Encoder
	kept    kernel.Class
	escaped func() *kernel.Class // the bytes outside kept

	// For Repair.
	sound          *kernel.Class          // what may stand between the escapes of text that this set wrote
	repairer       func() *kernel.Encoder // keeps that, and valid escapes too if keepsHexDigits
	keepsHexDigits bool
}

func (s *Set) tables() *setTables {
	if s != nil {
		if t := s.made.Load(); t != nil {
			return t
		}
	}
	return s.makeTables()
}

func (s *Set) makeTables() *setTables {
	if s = s.orDefault(); s.made.Load() != nil {
		return s.made.Load()
	}
	rules := s.rules
	t := &setTables{kept: *kernel.NewClass(rules.keeps)}
	t.encoder = *kernel.NewEncoder(&t.kept, rules.spaceAsPlus, rules.lowerHex)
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
	s.made.Store(t) // if two goroutines get here, their tables are equal
	return t
}
