package form

import (
	"bytes"
	"net/url"
	"reflect"
	"strconv"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/internal/shape"
)

// Marshal writes a struct or a map, or a pointer to one, as a query or a form body.
// Fields come in their order, and a map's keys sorted. A list of single values
// repeats its key; any other nesting is written with brackets, as in "a[0][id]".
// A nil pointer and an empty list or map write nothing.
//
// A type with go-querystring's EncodeValues method writes itself. An error is a
// [*FieldError], or wraps [ErrType].
func Marshal(v any) (string, error) { return defaults.marshal(v) }

// AppendMarshal appends what [Marshal] returns to dst. On an error it appends nothing.
func AppendMarshal(dst []byte, v any) ([]byte, error) { return defaults.appendMarshal(dst, v) }

// Marshal is like the function [Marshal].
func (o Options) Marshal(v any) (string, error) { return o.marshal(v) }

// AppendMarshal is like the function [AppendMarshal].
func (o Options) AppendMarshal(dst []byte, v any) ([]byte, error) { return o.appendMarshal(dst, v) }

func (o *Options) marshal(v any) (string, error) {
	w := newWriter()
	err := w.form(o, v)
	return w.finish(), err
}

func (o *Options) appendMarshal(dst []byte, v any) ([]byte, error) {
	w := newWriter()
	err := w.form(o, v)
	dst = append(dst, w.out...)
	w.release()
	return dst, err
}

// form leaves the whole form in w.out, or nothing.
func (w *writer) form(o *Options, v any) error {
	if err := w.configure(o); err != nil {
		return err
	}
	var f *fault
	switch v := v.(type) {
	case nil:
	case Values:
		f = w.pairs(v)
	case *Values:
		if v != nil {
			f = w.pairs(*v)
		}
	case url.Values:
		f = w.pairs(FromURLValues(v))
	default:
		s, err := w.recent.Root(w.shapes, reflect.TypeOf(v))
		if err != nil {
			return typeError(err)
		}
		f = w.value(s, reflect.ValueOf(v), true)
	}
	if f != nil {
		w.out = w.out[:0]
	}
	w.out = bytes.TrimSuffix(w.out, []byte("&"))
	return f.asError()
}

// value writes the pairs of v under w.key. At the top there is no key yet.
func (w *writer) value(s *shape.Shape, v reflect.Value, top bool) *fault {
	s, v, f := w.follow(s, v)
	switch {
	case s == nil:
		return f
	case s.Kind == shape.Struct:
		return w.fields(s, v, top)
	case s.Kind == shape.Map:
		return w.entries(s, v, top)
	case top:
		_, err := w.shapes.Root(s.Type)
		return newFault(err)
	case s.Kind == shape.List:
		return w.list(s, v)
	case s.Kind == shape.CustomList:
		return w.customList(s, v)
	case s.Kind == shape.SelfEncoder:
		return w.selfEncoder(s, v)
	case s.Kind == shape.Custom && v.Kind() == reflect.Pointer && v.IsNil():
		return nil
	}
	w.startPair()
	f = w.text(s, v)
	w.endPair()
	return f
}

// follow goes through pointers and interfaces. At nil, or at a fault, it returns no shape.
func (w *writer) follow(s *shape.Shape, v reflect.Value) (*shape.Shape, reflect.Value, *fault) {
	if s.Kind != shape.Pointer && s.Kind != shape.Interface {
		return s, v, nil
	}
	s, v, err := w.shapes.Follow(s, v)
	return s, v, newFault(err)
}

func (w *writer) startPair() { w.out = append(append(w.out, w.key...), '=') }
func (w *writer) endPair()   { w.out = append(w.out, '&') }

// text writes a single value.
func (w *writer) text(s *shape.Shape, v reflect.Value) (f *fault) {
	var err error
	switch {
	case s.Kind == shape.String && w.plainStays:
		text, start := v.String(), len(w.out)
		w.out = percent.AppendEncode(reserve(w.out, len(text)), text, w.set)
		if hasEscapes := len(w.out)-start > len(text); hasEscapes && kernel.ValidUTF8(text) < len(text) {
			err = errNotUTF8
		}
	case s.Kind == shape.String:
		w.out, f = w.appendString(w.out, v.String())
	case s.IsAlphanumeric() && w.plainStays:
		w.out, err = s.AppendText(w.out, v)
	case s.Kind == shape.Bytes:
		w.out = percent.AppendEncode(w.out, v.Bytes(), w.set)
	default:
		if w.scratch, err = s.AppendText(w.scratch[:0], v); err == nil {
			w.out, f = w.appendEscaped(w.out, kernel.String(w.scratch))
		}
	}
	if err != nil {
		return newFault(err)
	}
	return f
}

var errNotUTF8 = shape.ValueError("is not valid UTF-8", percent.ErrUTF8)

// appendString refuses what Unmarshal would.
func (w *writer) appendString(dst []byte, text string) ([]byte, *fault) {
	if kernel.ValidUTF8(text) < len(text) {
		return dst, newFault(errNotUTF8)
	}
	return w.appendEscaped(dst, text)
}

// open and shut surround one more part of w.key.
func (w *writer) open(top bool) {
	if !top {
		w.key = append(w.key, w.opening...)
	}
}

func (w *writer) shut(top bool) {
	if !top {
		w.key = append(w.key, w.closing...)
	}
}

// part writes v, for which w.key has grown by one part.
func (w *writer) part(s *shape.Shape, v reflect.Value) *fault {
	if w.depth == w.maxDepth {
		if s, v, f := w.follow(s, v); s == nil || (s.Kind == shape.List || s.Kind == shape.Map) && v.Len() == 0 {
			return f // nothing would be written
		}
		return newFault(tooDeep(w.maxDepth))
	}
	w.depth++
	f := w.value(s, v, false)
	w.depth--
	return f
}

func (w *writer) fields(s *shape.Shape, v reflect.Value, top bool) (f *fault) {
	outer, shortCut := len(w.key), w.plainStays && w.depth < w.maxDepth
	for i := range s.Fields {
		field := &s.Fields[i]
		if shortCut && field.Plain && field.Direct { // as most fields are
			fv := v.Field(field.Index[0])
			if field.OmitEmpty && field.Shape.IsEmpty(fv) {
				continue
			}
			if top {
				w.out = field.Label.Overwrite(w.out)
			} else {
				w.out = append(append(append(append(w.out, w.key...), "%5B"...), field.Name...), "%5D="...)
			}
			f = w.text(field.Shape, fv)
			w.endPair()
		} else if fv, ok := field.Written(v); ok {
			f = w.field(field, fv, top)
			w.key = w.key[:outer]
		}
		if f != nil {
			return f.in(field.Name)
		}
	}
	return nil
}

func (w *writer) field(field *shape.Field, v reflect.Value, top bool) (f *fault) {
	w.open(top)
	if field.Plain && w.plainStays {
		w.key = append(w.key, field.Name...)
	} else if w.key, f = w.appendEscaped(w.key, field.Name); f != nil {
		return f
	}
	if !field.Numbered {
		w.shut(top)
		return w.part(field.Shape, v)
	}
	s, v, f := w.follow(field.Shape, v)
	if s == nil {
		return f
	}
	return w.indexed(s, v, top)
}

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
	for i := range v.Len() {
		w.startPair()
		if f := w.item(s, v, i); f != nil {
			return f
		}
		w.endPair()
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
		f = w.text(s, item)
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
		w.endPair()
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
	w.endPair()
	return nil
}

var errKeyNests = shape.ValueError("has a key that would be read back as a nested one", nil)

func (w *writer) entries(s *shape.Shape, v reflect.Value, top bool) (f *fault) {
	entries, err := s.Entries(v)
	if err != nil {
		return newFault(err)
	}
	outer := len(w.key)
	for _, entry := range entries {
		if top && !takesWholeKeys(s) && cutsShort(s, entry.Key) || !top && !query.FitsBrackets(entry.Key) {
			return newFault(errKeyNests)
		}
		w.key = w.key[:outer]
		w.open(top)
		if w.key, f = w.appendString(w.key, entry.Key); f != nil {
			return f.in(anyKey)
		}
		w.shut(top)
		before, keyLen := len(w.out), len(w.key)
		if f = w.part(s.Elem, entry.Value); f != nil {
			return f.in(anyKey)
		}
		if kind := s.Elem.Target().Kind; kind == shape.Struct || kind == shape.Map {
			w.keepPlace(before, keyLen)
		}
	}
	return nil
}

// cutsShort reports whether Unmarshal would find nesting in a key of the map at the top.
// A map of interfaces is let off: its keys are often spelled with brackets on purpose.
func cutsShort(s *shape.Shape, key string) bool {
	_, rest := query.CutPart(key, true)
	return (rest != "" || key == "") && s.Elem.Kind != shape.Interface
}

func (w *writer) customList(s *shape.Shape, v reflect.Value) (f *fault) {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return nil
	}
	texts, err := s.Converter.Format(v)
	if err != nil {
		return newFault(s.Unwritable(err))
	}
	for _, text := range texts {
		w.startPair()
		if w.out, f = w.appendEscaped(w.out, text); f != nil {
			return f
		}
		w.endPair()
	}
	return nil
}

func (w *writer) selfEncoder(s *shape.Shape, v reflect.Value) *fault {
	key, err := (&Options{Charset: w.charset}).decodePiece(string(w.key), 0)
	if err != nil {
		return newFault(err)
	}
	values, err := s.EncodeValues(key, v)
	if err != nil {
		return newFault(err)
	}
	return w.pairs(FromURLValues(values))
}
