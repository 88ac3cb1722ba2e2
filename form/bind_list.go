package form

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/internal/shape"
)

// list sets a slice or an array. The items with an index come first, and the others follow in order.
func (r *reader) list(s *shape.Shape, v reflect.Value, g group) *fault {
	var indexed, appended group
	size := 0
	for i := range r.each(g) {
		if r.key(i) == "" {
			r.add(&appended, i)
			continue
		}
		index, rest, err := cutIndex(r.key(i))
		switch {
		case err != nil:
			return r.faultAt(i, err)
		case index-int(g.len) >= r.gapsLeft:
			return r.faultAt(i, ErrIndex)
		case index != noIndex:
			r.add(&indexed, i)
			size = max(size, index+1)
		case rest != "" && s.Elem.IsSingle():
			return r.faultAt(i, ErrNesting)
		default:
			r.leave(i, rest)
			r.add(&appended, i)
		}
	}
	if size == 0 && s.Elem.IsSingle() {
		return r.flatList(s, v, appended)
	}
	room := r.newGroups(size + int(appended.len))
	defer r.popGroups(room)
	items, gaps := r.sortItems(s.Elem.Target(), room[:size], indexed, appended)
	if r.gapsLeft -= gaps; r.gapsLeft < 0 || !resize(v, len(items)) {
		return r.faultAt(g.last, ErrIndex)
	}
	var faults *fault
	for index, item := range items {
		var f *fault
		if item.len == 0 || r.isBlank(item) && s.Elem.Target().Kind == shape.List {
			f = r.unfilled(s.Elem, v.Index(index))
		} else {
			f = r.part(s.Elem, v.Index(index), item)
		}
		if f != nil {
			var isFull bool
			if faults, isFull = faults.join(f.in(strconv.Itoa(index))); isFull {
				break
			}
		}
	}
	return faults
}

// sortItems gives each item its pairs, and counts the indexes that got none.
func (r *reader) sortItems(elem *shape.Shape, items []group, indexed, appended group) (_ []group, gaps int) {
	gaps = len(items)
	for i := range r.each(indexed) {
		index, rest, _ := cutIndex(r.key(i))
		if items[index].len == 0 {
			gaps--
		}
		r.leave(i, rest)
		r.add(&items[index], i)
	}
	var current query.Item
	previous := ""
	for i := range r.each(appended) {
		key := r.key(i)
		if (key != previous || !isCheckbox(elem, key)) && current.StartsAnother(key) {
			items = append(items, group{})
		}
		r.add(&items[len(items)-1], i)
		previous = key
	}
	return items, gaps
}

// isCheckbox reports whether a key names a bool among other fields. Twice in a
// row, it is a hidden field and its checkbox, and not the start of another item.
func isCheckbox(s *shape.Shape, key string) bool {
	if s.Kind != shape.Struct || len(s.Fields) < 2 || key == "" {
		return false
	}
	n, _ := s.Match(key, false)
	return n >= 0 && s.Fields[n].Shape.Target().Kind == shape.Bool
}

// flatList sets a list of single values that have no indexes.
func (r *reader) flatList(s *shape.Shape, v reflect.Value, g group) *fault {
	if s.Delimiter != "" {
		return r.delimited(s, v, g)
	}
	if !resize(v, int(g.len)) {
		return r.faultAt(g.last, ErrIndex)
	}
	index := 0
	for i := range r.each(g) {
		if err := r.setText(s.Elem, v.Index(index), r.value(i)); err != nil {
			return r.faultAt(i, err).in(strconv.Itoa(index))
		}
		index++
	}
	return nil
}

const noIndex = -1

// cutIndex reads the index that starts what is left of a key.
func cutIndex(key string) (index int, rest string, err error) {
	var digits string
	if escape.IsDigit(key[0]) { // of a numbered field, and in brackets if that is nested
		rest = strings.TrimLeft(key, "0123456789")
		digits, rest = key[:len(key)-len(rest)], strings.TrimPrefix(rest, "]")
	} else if digits, rest = query.CutPart(key, false); digits == "" {
		return noIndex, rest, nil
	} else if !query.IsIndex(digits) {
		return 0, "", ErrNesting
	}
	if index, err = strconv.Atoi(digits); err != nil {
		return 0, "", ErrIndex
	}
	return index, rest, nil
}

// resize gives a slice n new items, or clears an array. It reports whether they fit.
func resize(v reflect.Value, n int) bool {
	if v.SetZero(); v.Kind() == reflect.Slice {
		v.Grow(n)
		v.SetLen(n)
	}
	return n <= v.Len()
}

// delimited sets a list from values that each hold several items.
func (r *reader) delimited(s *shape.Shape, v reflect.Value, g group) *fault {
	items, elem := make([]string, 0, 16), s.Elem.Target()
	for i := range r.each(g) {
		value := r.value(i)
		if value == "" && elem.Kind != shape.String {
			continue
		}
		// An escaped comma belongs to its item, except in a number, which can hold none.
		isRaw := s.RawComma && !r.isDecoded && !elem.IsAlphanumeric()
		if isRaw {
			if value = r.rawPair(i).Value(r.src); r.borrowed {
				value = strings.Clone(value)
			}
		}
		for item := range strings.SplitSeq(value, s.Delimiter) {
			var err error
			switch {
			case len(items) == r.maxPairs():
				err = r.tooMany()
			case isRaw:
				item, err = r.decodePiece(item, 0)
			case elem.IsAlphanumeric():
				item = strings.Trim(item, " ")
			}
			if err != nil {
				return r.faultAt(i, err)
			}
			if item != "" || !r.SkipEmpty {
				items = append(items, item)
			}
		}
	}
	f := r.setItems(s, v, items)
	if f != nil {
		f.offset = r.offsetOf(g.first)
	}
	return f
}

func (r *reader) setItems(s *shape.Shape, v reflect.Value, items []string) *fault {
	if !resize(v, len(items)) {
		return newFault(ErrIndex)
	}
	for index, item := range items {
		if err := r.setText(s.Elem, v.Index(index), item); err != nil {
			return newFault(err).in(strconv.Itoa(index))
		}
	}
	return nil
}
