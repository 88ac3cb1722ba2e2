package form

import (
	"cmp"
	"encoding/binary"
	"iter"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/percent/percent/internal/kernel"
)

// Values is a form's decoded pairs, in order and with duplicates. The zero value
// is empty. A copy is cheap, and no change to one copy shows in another.
//
// A look-up reads the pairs in turn. A large form that is searched often builds a map
// of its keys, so getting each of them takes linear time in all.
type Values struct {
	// The parsed pairs come first, and then the first of list's. Four words fit in registers.
	parsed kernel.Index
	list   *list
	added  uint32
}

type pair struct {
	key, value string
	isBare     bool // it was parsed, and had no '='
}

// A list is shared by copies of a Values. Each of its pairs is written once, by
// the copy that claims it first; any other copy moves to a new list.
type list struct {
	claimed atomic.Uint32
	pairs   []pair
	keys    *keyTable // if the form began with many pairs
	sorted  bool      // so the pairs are not in the order in which they were sent
}

func (v Values) addedPairs() []pair {
	if v.list == nil {
		return nil
	}
	return v.list.pairs[:v.added]
}

// Len returns the number of pairs.
func (v Values) Len() int { return v.parsed.Len() + int(v.added) }

// All yields each key and its value, in order.
func (v Values) All() iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for key, value := range v.parsed.All() {
			if !yield(key, value) {
				return
			}
		}
		for _, p := range v.addedPairs() {
			if !yield(p.key, p.value) {
				return
			}
		}
	}
}

// Lookup returns the first value of key, and whether there is one.
func (v Values) Lookup(key string) (string, bool) {
	if v.list == nil {
		return v.parsed.Lookup(key)
	}
	values, later, isMapped := v.mapped(key)
	if len(values) > 0 {
		return values[0], true
	}
	if !isMapped {
		if value, found := v.parsed.Lookup(key); found {
			return value, true
		}
	}
	for _, p := range later {
		if p.key == key {
			return p.value, true
		}
	}
	return "", false
}

// Get returns the first value of key, or "" if there is none.
func (v Values) Get(key string) string {
	value, _ := v.Lookup(key)
	return value
}

// Has reports whether a pair has this key.
func (v Values) Has(key string) bool {
	_, found := v.Lookup(key)
	return found
}

// GetAll returns the values of key in a new slice, or nil if there is none.
func (v Values) GetAll(key string) []string {
	values, later, isMapped := v.mapped(key)
	if values = slices.Clone(values); !isMapped {
		for k, value := range v.parsed.All() {
			if k == key {
				values = append(values, value)
			}
		}
	}
	for _, p := range later {
		if p.key == key {
			values = append(values, p.value)
		}
	}
	return values
}

// Add adds a pair at the end.
func (v *Values) Add(key, value string) {
	if v.list == nil || int(v.added) == len(v.list.pairs) || !v.list.claimed.CompareAndSwap(v.added, v.added+1) {
		pairs := append(make([]pair, 0, max(2*v.added, 10)), v.addedPairs()...)
		longer := newList(append(pairs, pair{key: key, value: value}))
		if v.list != nil {
			longer.keys, longer.sorted = v.list.keys, v.list.sorted
		}
		v.list = longer
	} else {
		v.list.pairs[v.added] = pair{key: key, value: value}
	}
	v.added++
}

func newList(pairs []pair) *list {
	l := &list{pairs: pairs[:cap(pairs)]}
	l.claimed.Store(uint32(len(pairs)))
	return l
}

func fromPairs(pairs []pair, sorted bool) Values {
	l := newList(pairs)
	if l.sorted = sorted; len(pairs) >= manyPairs {
		l.keys = &keyTable{added: uint32(len(pairs))}
	}
	return Values{list: l, added: uint32(len(pairs))}
}

func (v Values) isSorted() bool { return v.list != nil && v.list.sorted }

// Set gives the first pair with this key a new value, and drops the others with
// it. If there is none, it adds one.
func (v *Values) Set(key, value string) {
	if !v.Has(key) {
		v.Add(key, value)
		return
	}
	pairs, hasKey := v.copyPairs(), func(p pair) bool { return p.key == key }
	rest := slices.IndexFunc(pairs, hasKey) + 1
	pairs[rest-1] = pair{key: key, value: value}
	*v = fromPairs(pairs[:rest+len(slices.DeleteFunc(pairs[rest:], hasKey))], v.isSorted())
}

// Del drops each pair with this key.
func (v *Values) Del(key string) {
	if v.Has(key) {
		*v = fromPairs(slices.DeleteFunc(v.copyPairs(), func(p pair) bool { return p.key == key }), v.isSorted())
	}
}

// Sort orders the pairs by the bytes of their keys. Those of one key keep their order.
func (v *Values) Sort() {
	if v.Len() < 2 {
		return
	}
	*v = sortedByKey(v.copyPairs())
}

// sortedByKey sorts numbers, which move and compare faster than pairs. Each has a
// key's first four bytes, and then the pair's place, so the sort need not be stable.
func sortedByKey(old []pair) Values {
	order := slices.Grow(make([]uint64, 0, 16), len(old))
	for i := range old {
		var head [4]byte
		copy(head[:], old[i].key)
		order = append(order, uint64(binary.BigEndian.Uint32(head[:]))<<32|uint64(i))
	}
	slices.Sort(order)
	for start, end := 0, 1; start < len(order); start, end = end, end+1 {
		for end < len(order) && order[end]>>32 == order[start]>>32 {
			end++
		}
		if end-start > 1 {
			slices.SortFunc(order[start:end], func(a, b uint64) int {
				return cmp.Or(strings.Compare(old[uint32(a)].key, old[uint32(b)].key), cmp.Compare(a, b))
			})
		}
	}
	pairs := make([]pair, len(old))
	for i, from := range order {
		pairs[i] = old[uint32(from)]
	}
	return fromPairs(pairs, true)
}

func (v *Values) copyPairs() []pair {
	var few [16]kernel.Pair
	text, parsed := v.parsed.Unpack(slices.Grow(few[:0], v.parsed.Len()))
	pairs := make([]pair, len(parsed), v.Len())
	for i, p := range parsed {
		pairs[i].key, pairs[i].value, pairs[i].isBare = p.Key(text), p.Value(text), !p.HasValue()
	}
	return append(pairs, v.addedPairs()...)
}

// URLValues returns the pairs as a new map, which is never nil.
func (v Values) URLValues() url.Values {
	lists := newValueLists(v.Len())
	for key, value := range v.All() {
		lists.add(key, value)
	}
	return lists.byKey
}

// valueLists fills a map. Most keys have one value, so those share one allocation.
type valueLists struct {
	byKey  url.Values
	firsts []string
}

func newValueLists(pairs int) valueLists {
	return valueLists{make(url.Values, pairs), make([]string, pairs)}
}

func (l *valueLists) add(key, value string) {
	values := l.byKey[key]
	if values == nil {
		values, l.firsts = l.firsts[:0:1], l.firsts[1:]
	}
	l.byKey[key] = append(values, value)
}

// FromURLValues returns the pairs of a map, sorted by key. So their [Values.Encode]
// equals the map's own.
func FromURLValues(byKey url.Values) Values {
	if len(byKey) == 0 {
		return Values{}
	}
	pairs := slices.Grow(make([]pair, 0, 16), len(byKey))
	for key, values := range byKey {
		for _, value := range values {
			pairs = append(pairs, pair{key: key, value: value})
		}
	}
	return sortedByKey(pairs)
}
