package form

import (
	"sync"
	"sync/atomic"

	"github.com/percent/percent/internal/kernel"
)

const (
	// manyPairs is the fewest parsed pairs that get a keyTable.
	manyPairs = 64

	// fewLookups is about how many searches of a form cost as much as making a map of it.
	fewLookups = 32
)

// A keyTable keeps a look-up for each key of a large form from taking quadratic time.
// Copies of a Values share it, also between goroutines.
type keyTable struct {
	lookups atomic.Uint32
	once    sync.Once
	firsts  map[string]string
}

// lookup returns what parsed.Lookup does. t may be nil.
func (t *keyTable) lookup(parsed kernel.Index, key string) (string, bool) {
	if t == nil || t.lookups.Load() < fewLookups && t.lookups.Add(1) < fewLookups {
		return parsed.Lookup(key)
	}
	t.once.Do(func() {
		t.firsts = make(map[string]string, parsed.Len())
		for key, value := range parsed.All() {
			if _, seen := t.firsts[key]; !seen {
				t.firsts[key] = value
			}
		}
	})
	value, found := t.firsts[key]
	return value, found
}
