package uritemplate

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/percent/percent/form"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/shape"
)

// ErrType means that a Go type or a struct tag cannot be used. It is the same as form.ErrType.
var ErrType = shape.ErrType

var shapes shape.Cache

// A source finds variables by name. The commonest maps need no reflection.
type source struct {
	anything map[string]any
	strings  map[string]string

	shape *shape.Shape
	value reflect.Value
}

func (from *source) open(vars any, recent *shape.Recent) (err error) {
	switch vars := vars.(type) {
	case nil:
	case map[string]any:
		from.anything = vars
	case map[string]string:
		from.strings = vars
	case form.Values:
		return from.open(vars.URLValues(), recent)
	case *form.Values:
		if vars != nil {
			return from.open(*vars, recent)
		}
	default:
		s, err := recent.Root(&shapes, reflect.TypeOf(vars))
		if err == nil {
			s, from.value, err = shapes.Follow(s, reflect.ValueOf(vars))
		}
		if err == nil && s != nil && s.Kind != shape.Struct && (s.Kind != shape.Map || s.Key.Type.Kind() != reflect.String) {
			err = fmt.Errorf("%w: %v is no struct, and no map with string keys", ErrType, s.Type)
		}
		if from.shape = s; err != nil {
			return fmt.Errorf("uritemplate: %w", err)
		}
	}
	return nil
}

// write writes the value with this name as x's variable, if it is defined.
func (from *source) write(x *expander, name string) error {
	switch s := from.shape; {
	case from.anything != nil:
		value := from.anything[name]
		text, isText := value.(string)
		if !isText {
			return x.anything(value)
		}
		x.single(text)
	case s == nil:
		if text, ok := from.strings[name]; ok {
			x.single(text)
		}
	case s.Kind == shape.Map:
		if v := from.value.MapIndex(reflect.ValueOf(name).Convert(s.Key.Type)); v.IsValid() {
			return x.value(s.Elem, v)
		}
	default:
		if i := s.NamedLoosely(name); i >= 0 {
			if v, ok := s.Fields[i].Written(from.value); ok {
				return x.value(s.Fields[i].Shape, v)
			}
		}
	}
	return nil
}

// anything writes what a map holds, other than a string.
func (x *expander) anything(value any) error {
	switch value := value.(type) {
	case nil:
	case int:
		x.scratch = strconv.AppendInt(x.scratch[:0], int64(value), 10)
		x.single(kernel.String(x.scratch))
	case []string:
		for _, text := range value {
			if err := x.item(text); err != nil {
				return err
			}
		}
	default:
		s, err := shapes.Dynamic(reflect.TypeOf(value), shape.Format{})
		if err != nil {
			return err
		}
		return x.value(s, reflect.ValueOf(value))
	}
	return nil
}

func (x *expander) value(s *shape.Shape, v reflect.Value) error {
	s, v, err := shapes.Follow(s, v)
	if s == nil {
		return err
	}
	switch s.Kind {
	case shape.List:
		for i := 0; i < v.Len() && err == nil; i++ {
			err = x.member(nil, s.Elem, v.Index(i))
		}
	case shape.Map:
		var entries []shape.Entry
		entries, err = s.Entries(v)
		for i := 0; i < len(entries) && err == nil; i++ {
			err = x.member(&entries[i].Key, s.Elem, entries[i].Value)
		}
	case shape.Struct:
		for i := 0; i < len(s.Fields) && err == nil; i++ {
			if fv, ok := s.Fields[i].Written(v); ok {
				err = x.member(&s.Fields[i].Name, s.Fields[i].Shape, fv)
			}
		}
	default:
		if s.Kind == shape.Text && v.CanInterface() {
			if pairs, ok := reflect.TypeAssert[form.Values](v); ok {
				return x.pairs(pairs)
			}
		}
		var text string
		if text, err = x.textOf(s, v); err == nil {
			x.single(text)
		}
	}
	return err
}

func (x *expander) pairs(pairs form.Values) error {
	for key, text := range pairs.All() {
		if err := x.pair(key, text); err != nil {
			return err
		}
	}
	return nil
}

// member writes a pair, or an item if there is no key. It leaves out one that is nil.
func (x *expander) member(key *string, s *shape.Shape, v reflect.Value) error {
	s, v, err := shapes.Follow(s, v)
	if s == nil {
		return err
	}
	switch text, err := x.textOf(s, v); {
	case err != nil:
		return err
	case key == nil:
		return x.item(text)
	default:
		return x.pair(*key, text)
	}
}

// textOf returns a single value's text, which lasts until the next call.
func (x *expander) textOf(s *shape.Shape, v reflect.Value) (_ string, err error) {
	switch {
	case s.Kind == shape.String:
		return v.String(), nil
	case s.Kind == shape.SelfEncoder:
		return "", fmt.Errorf("%w: %v can write itself only into a form", ErrType, s.Type)
	case !s.IsSingle():
		return "", ErrNested
	}
	x.scratch, err = s.AppendText(x.scratch[:0], v)
	return kernel.String(x.scratch), err
}
