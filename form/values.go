package form

import (
	"iter"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
)

// Values is a form's decoded pairs, in order and with duplicates. The zero value
// is empty. A copy is cheap, and no change to one copy shows in another.
//
// A look-up reads the pairs in turn. For very many look-ups in a large form, use
// [Values.All] or [Values.URLValues].
type Values struct {
	// The parsed pairs come first.
	text  string
	index index

	// The first n of list's pairs follow them.
	list *list
	n    int
}

type pair struct{ key, value string }

// A list is shared by copies of a Values. Each of its pairs is written once, by
// the copy that claims it first; any other copy moves to a new list.
type list struct {
	claimed atomic.Int64
	pairs   []pair
}

func (v *Values) added() []pair {
	if v.list == nil {
		return nil
	}
	return v.list.pairs[:v.n]
}

// Len returns the number of pairs.
func (v Values) Len() int { return v.index.len() + v.n }

// All yields each key and its value, in order.
func (v Values) All() iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for entries := v.index.entries(); len(entries) >= entryLen; entries = entries[entryLen:] {
			if p := firstPair(entries); !yield(p.Key(v.text), p.Value(v.text)) {
				return
			}
		}
		for _, p := range v.added() {
			if !yield(p.key, p.value) {
				return
			}
		}
	}
}

// Get returns the first value of key, or "" if there is none.
func (v Values) Get(key string) string {
	value, _ := v.lookup(key)
	return value
}

// Lookup returns the first value of key, and whether there is one.
func (v Values) Lookup(key string) (string, bool) { return v.lookup(key) }

// Has reports whether a pair has this key.
func (v Values) Has(key string) bool {
	_, found := v.lookup(key)
	return found
}

func (v *Values) lookup(key string) (string, bool) {
	if value, found := v.index.lookup(v.text, key); found {
		return value, true
	}
	for _, p := range v.added() {
		if p.key == key {
			return p.value, true
		}
	}
	return "", false
}

// GetAll returns the values of key in a new slice, or nil if there is none.
func (v Values) GetAll(key string) (values []string) {
	for k, value := range v.All() {
		if k == key {
			values = append(values, value)
		}
	}
	return values
}

// Add adds a pair at the end.
func (v *Values) Add(key, value string) {
	if v.list == nil || v.n == len(v.list.pairs) || !v.list.claimed.CompareAndSwap(int64(v.n), int64(v.n+1)) {
		pairs := append(make([]pair, 0, max(2*v.n, 10)), v.added()...)
		v.list = newList(append(pairs, pair{key, value}))
	} else {
		v.list.pairs[v.n] = pair{key, value}
	}
	v.n++
}

func newList(pairs []pair) *list {
	l := &list{pairs: pairs[:cap(pairs)]}
	l.claimed.Store(int64(len(pairs)))
	return l
}

func fromPairs(pairs []pair) Values { return Values{list: newList(pairs), n: len(pairs)} }

// Set gives the first pair with this key a new value, and drops the others with
// it. If there is none, it adds one.
func (v *Values) Set(key, value string) {
	if !v.Has(key) {
		v.Add(key, value)
		return
	}
	pairs, isSet := make([]pair, 0, v.Len()), false
	for k, old := range v.All() {
		if k != key {
			pairs = append(pairs, pair{k, old})
		} else if !isSet {
			pairs, isSet = append(pairs, pair{k, value}), true
		}
	}
	*v = fromPairs(pairs)
}

// Del drops each pair with this key.
func (v *Values) Del(key string) {
	if v.Has(key) {
		*v = fromPairs(slices.DeleteFunc(v.copyPairs(), func(p pair) bool { return p.key == key }))
	}
}

// Sort orders the pairs by the bytes of their keys. Those of one key keep their order.
func (v *Values) Sort() {
	pairs := v.copyPairs()
	slices.SortStableFunc(pairs, func(a, b pair) int { return strings.Compare(a.key, b.key) })
	*v = fromPairs(pairs)
}

func (v *Values) copyPairs() []pair {
	pairs := make([]pair, 0, v.Len())
	for key, value := range v.All() {
		pairs = append(pairs, pair{key, value})
	}
	return pairs
}

// URLValues returns the pairs as a new map, which is never nil.
func (v Values) URLValues() url.Values {
	byKey, firsts := make(url.Values, v.Len()), make([]string, v.Len())
	for key, value := range v.All() {
		if values, ok := byKey[key]; ok {
			byKey[key] = append(values, value)
		} else {
			firsts[0] = value
			byKey[key], firsts = firsts[:1:1], firsts[1:]
		}
	}
	return byKey
}

// FromURLValues returns the pairs of a map, sorted by key. So their [Values.Encode]
// equals the map's own.
func FromURLValues(byKey url.Values) Values {
	keys := slices.AppendSeq(make([]string, 0, len(byKey)), maps.Keys(byKey))
	slices.Sort(keys)
	pairs := make([]pair, 0, len(keys))
	for _, key := range keys {
		for _, value := range byKey[key] {
			pairs = append(pairs, pair{key, value})
		}
	}
	return fromPairs(pairs)
}
