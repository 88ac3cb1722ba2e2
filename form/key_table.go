package form

import (
	"net/url"
	"sync"
	"sync/atomic"
)

const (
	// manyPairs is the fewest pairs that get a keyTable.
	manyPairs = 64

	// fewLookups is about how many searches of a form cost as much as making a map of it.
	fewLookups = 32
)

// A keyTable keeps a look-up for each key of a large form from taking quadratic time.
// Copies of a Values share it, also between goroutines.
type keyTable struct {
	added   uint32 // how many of the list's pairs it has, after the parsed ones
	lookups atomic.Uint32
	once    sync.Once
	byKey   url.Values
}

// mapped counts a look-up. Once there have been enough, it returns the values of key
// among the pairs of the keyTable, which must not be changed, and the pairs after those.
// Until then, the later pairs are all that were added, and the caller searches the parsed ones.
func (v Values) mapped(key string) (values []string, later []pair, ok bool) {
	if v.list == nil || v.list.keys == nil {
		return nil, v.addedPairs(), false
	}
	t := v.list.keys
	if t.lookups.Load() < fewLookups && t.lookups.Add(1) < fewLookups {
		return nil, v.addedPairs(), false
	}
	t.once.Do(func() { t.byKey = Values{v.parsed, v.list, t.added}.URLValues() })
	return t.byKey[key], v.addedPairs()[t.added:], true
}
