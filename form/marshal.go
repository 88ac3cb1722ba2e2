package form

import (
	"net/url"
	"reflect"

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
	return w.appendTo(dst), err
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
	w.out, f = w.appendText(w.out, s, v)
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

func (w *writer) startPair() { w.out = append(append(append(w.out, '&'), w.key...), '=') }

// appendText appends a single value.
func (w *writer) appendText(dst []byte, s *shape.Shape, v reflect.Value) (_ []byte, f *fault) {
	var err error
	switch {
	case s.Kind == shape.String && w.plainStays:
		text, start := v.String(), len(dst)
		dst = percent.AppendEncode(query.Reserve(dst, len(text)), text, w.set)
		if hasEscapes := len(dst)-start > len(text); hasEscapes && kernel.ValidUTF8(text) < len(text) {
			err = errNotUTF8
		}
	case s.Kind == shape.String:
		return w.appendString(dst, v.String())
	case s.IsAlphanumeric() && w.plainStays:
		dst, err = s.AppendText(dst, v)
	case s.Kind == shape.Bytes:
		dst = percent.AppendEncode(dst, v.Bytes(), w.set)
	default:
		if w.scratch, err = s.AppendText(w.scratch[:0], v); err == nil {
			return w.appendEscaped(dst, kernel.String(w.scratch))
		}
	}
	return dst, newFault(err)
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
	for i, next := 0, 0; i < len(s.Fields); i = max(next, i+1) {
		field := &s.Fields[i]
		if shortCut && top && field.Run >= minBatch {
			if next = w.fieldBatch(s, v, i); next > i {
				continue
			}
		}
		switch fv, ok := field.Written(v); {
		case !ok:
		case shortCut && field.Run > 0:
			f = w.plainField(field, fv, top)
		default:
			f = w.field(field, fv, top)
			w.key = w.key[:outer]
		}
		if f != nil {
			return f.in(field.Name)
		}
	}
	return nil
}

// plainField is field for a single value whose name needs no escapes.
func (w *writer) plainField(field *shape.Field, v reflect.Value, top bool) (f *fault) {
	out := w.out
	if out = append(out, '&'); top {
		out = append(append(out, field.Name...), '=')
	} else {
		out = append(append(append(append(out, w.key...), "%5B"...), field.Name...), "%5D="...)
	}
	w.out, f = w.appendText(out, field.Shape, v)
	return f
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
