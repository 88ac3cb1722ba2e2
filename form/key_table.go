package form

import (
	"net/url"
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
	byKey   url.Values
}

// ifWorthwhile counts a look-up, and returns the map of parsed once there have been enough. t may be nil.
func (t *keyTable) ifWorthwhile(parsed kernel.Index) url.Values {
	if t == nil || t.lookups.Load() < fewLookups && t.lookups.Add(1) < fewLookups {
		return nil
	}
	t.once.Do(func() { t.byKey = Values{parsed: parsed}.URLValues() })
	return t.byKey
}

// lookup returns what parsed.Lookup does.
func (t *keyTable) lookup(parsed kernel.Index, key string) (string, bool) {
	byKey := t.ifWorthwhile(parsed)
	if byKey == nil {
		return parsed.Lookup(key)
	}
	if values := byKey[key]; values != nil {
		return values[0], true
	}
	return "", false
}
