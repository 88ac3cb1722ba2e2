package form

import (
	"bytes"
	"reflect"
	"strconv"

	"github.com/percent/percent/internal/shape"
)

func (w *writer) list(s *shape.Shape, v reflect.Value) *fault {
	if v.Len() == 0 {
		return nil
	}
	if !w.allSingle(s, v) {
		w.open(false)
		return w.indexed(s, v, false)
	}
	if s.Delimiter != "" {
		return w.delimited(s, v)
	}
	if s.Brackets {
		w.open(false)
		w.shut(false)
	}
	for i, next, batches := 0, 0, w.plainStays && s.Elem.IsText() && v.Len() >= minBatch; i < v.Len(); i = max(next, i+1) {
		if batches {
			if next = w.itemBatch(s.Elem, v, i); next > i {
				continue
			}
		}
		w.startPair()
		if f := w.item(s, v, i); f != nil {
			return f
		}
	}
	return nil
}

func (w *writer) allSingle(list *shape.Shape, v reflect.Value) bool {
	if list.Elem.Target().Kind != shape.Interface {
		return list.Elem.IsSingle()
	}
	for i := range v.Len() {
		if s, _, _ := w.follow(list.Elem, v.Index(i)); s != nil && !s.IsSingle() {
			return false
		}
	}
	return true
}

// item writes the text of one of a list of single values. That of nil is empty.
func (w *writer) item(list *shape.Shape, v reflect.Value, i int) *fault {
	s, item, f := w.follow(list.Elem, v.Index(i))
	if s != nil {
		w.out, f = w.appendText(w.out, s, item)
	}
	if f != nil {
		return f.in(strconv.Itoa(i))
	}
	return nil
}

// indexed writes each item under w.key and its index. Unless the key is bare, its last bracket is still open.
func (w *writer) indexed(s *shape.Shape, v reflect.Value, bare bool) *fault {
	outer := len(w.key)
	for i := range v.Len() {
		w.key = strconv.AppendInt(w.key[:outer], int64(i), 10)
		w.shut(bare)
		before, keyLen := len(w.out), len(w.key)
		var f *fault
		if s.Elem.Kind == shape.List && s.Delimiter == "" {
			// Indexes all the way down keep a list of one empty item apart from an empty list.
			if w.depth++; w.depth > w.maxDepth {
				return newFault(tooDeep(w.maxDepth))
			}
			w.open(false)
			f = w.indexed(s.Elem, v.Index(i), false)
			w.depth--
		} else {
			f = w.part(s.Elem, v.Index(i))
		}
		if f != nil {
			return f.in(strconv.Itoa(i))
		}
		w.keepPlace(before, keyLen)
	}
	return nil
}

// keepPlace writes an empty value if nothing has been written since w.out had that length.
func (w *writer) keepPlace(before, keyLen int) {
	if len(w.out) == before {
		w.key = w.key[:keyLen]
		w.startPair()
	}
}

var errHoldsDelimiter = shape.ValueError("holds the delimiter of its list", nil)

// delimited writes a list as one value. A comma is written raw, so an item can
// hold an escaped one. Other delimiters are escaped, as servers expect of them.
func (w *writer) delimited(s *shape.Shape, v reflect.Value) (f *fault) {
	delimiter := []byte(",")
	if !s.RawComma {
		if delimiter, f = w.appendEscaped(nil, s.Delimiter); f != nil {
			return f
		}
	}
	w.startPair()
	for i := range v.Len() {
		if i > 0 {
			w.out = append(w.out, delimiter...)
		}
		start := len(w.out)
		if f := w.item(s, v, i); f != nil {
			return f
		}
		switch item := w.out[start:]; {
		case !bytes.Contains(item, delimiter):
		case s.RawComma: // the set keeps commas
			w.out = append(w.out[:start], bytes.ReplaceAll(item, delimiter, []byte("%2C"))...)
		default:
			return newFault(errHoldsDelimiter).in(strconv.Itoa(i))
		}
	}
	return nil
}
