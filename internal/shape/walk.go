package shape

import (
	"reflect"
	"slices"
	"strings"
)

// Follow goes through the pointers and interfaces at v. At nil it returns no shape.
func (c *Cache) Follow(s *Shape, v reflect.Value) (_ *Shape, _ reflect.Value, err error) {
	const maxInterfaces = 32 // an interface can hold a pointer to itself
	for interfaces := 0; s.Kind == Pointer || s.Kind == Interface; {
		if v.IsNil() {
			return nil, v, nil
		}
		if v = v.Elem(); s.Kind == Pointer {
			s = s.Elem
		} else if s, err = c.Dynamic(v.Type(), s.Format); err != nil {
			return nil, v, err
		} else if interfaces++; interfaces > maxInterfaces {
			return nil, v, ValueError("points to itself", nil)
		}
	}
	return s, v, nil
}

// An Entry is one key of a map, as text, and its value.
type Entry struct {
	Key   string
	Value reflect.Value
}

// Entries returns the entries of a Map, sorted by key.
func (s *Shape) Entries(v reflect.Value) ([]Entry, error) {
	n := v.Len()
	if n == 0 {
		return nil, nil
	}
	entries := make([]Entry, 0, n)
	key, values := reflect.New(s.Key.Type).Elem(), reflect.MakeSlice(reflect.SliceOf(s.Elem.Type), n, n)
	for iterator := v.MapRange(); iterator.Next(); {
		entry := Entry{Value: values.Index(len(entries))}
		entry.Value.SetIterValue(iterator)
		if key.SetIterKey(iterator); s.Key.Kind == String {
			entry.Key = key.String()
		} else {
			text, err := s.Key.AppendText(nil, key)
			if err != nil {
				return nil, err
			}
			entry.Key = string(text)
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
	return entries, nil
}
