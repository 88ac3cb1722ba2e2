package query

import (
	"slices"
	"strings"
)

// Interleave takes pairs that have been sorted by key, or held in a map. That has pulled apart
// the items of each list like "a[][id]=1&a[][n]=2&a[][id]=3&a[][n]=4", which only their order
// tells apart. It puts them together again, which is certain if all items of a list have the
// same fields. If those of one do not, it returns its name and false.
func Interleave[P any](pairs []P, keyOf func(P) string) (list string, ok bool) {
	counts := map[string]int{}
	for _, p := range pairs {
		if _, _, isField := cutItemField(keyOf(p)); isField {
			counts[keyOf(p)]++
		}
	}
	if len(counts) < 2 {
		return "", true
	}
	type placed struct {
		pair P
		item int
	}
	all, items, seen := make([]placed, len(pairs)), map[string]int{}, map[string]int{}
	for i, p := range pairs {
		all[i].pair = p
		key := keyOf(p)
		list, field, isField := cutItemField(key)
		if !isField {
			continue
		}
		count := 1 // a list in an item is certain only if there is one item
		if _, _, isDeeper := cutItemField(field); isDeeper && counts[key] > 1 {
			return list, false
		} else if !strings.Contains(field, "[]") {
			count, all[i].item = counts[key], seen[key]
			seen[key]++
		}
		if items[list] != 0 && items[list] != count {
			return list, false
		}
		items[list] = count
	}
	slices.SortStableFunc(all, func(a, b placed) int { return a.item - b.item })
	for i := range all {
		pairs[i] = all[i].pair
	}
	return "", true
}

// cutItemField cuts a key at a "[]" that more follows.
func cutItemField(key string) (list, field string, found bool) {
	list, field, _ = strings.Cut(key, "[]")
	return list, field, field != ""
}
