package form

import (
	"reflect"

	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/internal/shape"
)

// bind sets v from a group that is not empty.
func (r *reader) bind(s *shape.Shape, v reflect.Value, g group) (f *fault) {
	switch {
	case s.IsSingle():
		return r.single(s, v, g)
	case s.Kind == shape.CustomList:
		return r.customList(s, v, g)
	case s.Kind == shape.Interface:
		return r.anything(v, g)
	case r.isBlank(g) && !isFlatList(s.Target()) && v.CanSet(): // an unexported embedded struct cannot be
		v.SetZero()
		return r.unfilled(s, v)
	case s.Kind == shape.Pointer:
		return r.bind(s.Elem, pointee(s, v), g)
	case s.Kind == shape.List:
		return r.list(s, v, g)
	case s.Kind == shape.Map:
		return r.entries(s, v, g, false)
	}
	return r.fields(s, v, g, false)
}

// part binds a group whose keys have just lost one part.
func (r *reader) part(s *shape.Shape, v reflect.Value, g group) *fault {
	if r.depthLeft == 0 {
		return r.faultAt(g.first, tooDeep(r.maxDepth()))
	}
	r.depthLeft--
	f := r.bind(s, v, g)
	r.depthLeft++
	return f
}

// unfilled applies the requirements and defaults of a struct that no pair fills.
func (r *reader) unfilled(s *shape.Shape, v reflect.Value) *fault {
	if s.Kind != shape.Struct {
		return nil
	}
	return r.fields(s, v, group{}, false)
}

// isBlank reports whether g is one empty value with no more nesting.
func (r *reader) isBlank(g group) bool {
	p := r.pairs[g.first]
	return g.len == 1 && p.Start == p.KeyEnd && p.ValueStart() == p.End
}

// isFlat reports whether a pair's key has no more nesting than a last "[]".
func (r *reader) isFlat(i int32) bool {
	key := r.key(i)
	return key == "" || key == "[]"
}

func isFlatList(s *shape.Shape) bool { return s.Kind == shape.List && s.Elem.IsSingle() }

// pointee returns what v points to, which it makes if v is nil.
func pointee(s *shape.Shape, v reflect.Value) reflect.Value {
	if v.IsNil() {
		v.Set(reflect.New(s.Elem.Type))
	}
	return v.Elem()
}

func (r *reader) single(s *shape.Shape, v reflect.Value, g group) *fault {
	for i := range r.each(g) {
		if !r.isFlat(i) {
			return r.faultAt(i, ErrNesting)
		}
		if i == g.first {
			if err := r.setText(s, v, r.textFor(s, i)); err != nil {
				return r.faultAt(i, err)
			}
			continue
		}
		if s.Target().Kind != shape.Bool {
			return r.faultAt(i, ErrRepeated)
		}
		another := reflect.New(s.Type).Elem()
		if err := r.setText(s, another, r.textFor(s, i)); err != nil {
			return r.faultAt(i, err)
		}
		if v.IsZero() || isTrue(another) {
			v.Set(another)
		}
	}
	return nil
}

// textFor returns a pair's value. For a bool, a key with no '=' is a flag that is set.
func (r *reader) textFor(s *shape.Shape, i int32) string {
	if !r.pairs[i].HasValue() && s.Target().Kind == shape.Bool {
		return "true"
	}
	return r.value(i)
}

func isTrue(v reflect.Value) bool {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	return v.IsValid() && v.Bool()
}

// setText sets a single value, or a pointer to one.
func (r *reader) setText(s *shape.Shape, v reflect.Value, text string) error {
	for ; s.Kind == shape.Pointer; s = s.Elem {
		// A new variable spares the one that a default may share with other structs.
		if v.SetZero(); text == "" && s.Target().Kind != shape.String {
			return nil
		}
		v = pointee(s, v)
	}
	if !r.isUTF8 && (s.Kind == shape.String || s.Kind == shape.Null) && kernel.ValidUTF8(text) < len(text) {
		return errNotUTF8
	}
	return s.SetText(v, text, r.Location)
}

// takesWholeKeys reports whether a map, as a whole form, has no use for nesting.
// Brackets and dots are then part of its keys, as in url.Values.
func takesWholeKeys(s *shape.Shape) bool { return s.Elem.IsSingle() || isFlatList(s.Elem) }

func (r *reader) entries(s *shape.Shape, v reflect.Value, g group, top bool) *fault {
	names, groups, numbers := make([]string, 0, g.len), r.newGroups(int(g.len)), make(map[string]int, g.len)
	defer r.popGroups(groups)
	for i := range r.each(g) {
		name, rest := r.key(i), ""
		switch {
		case !top && name == "":
			return r.faultAt(i, ErrNesting)
		case top && s.Elem.Kind == shape.Interface:
			name, rest = query.CutBrackets(name)
		case !top || !takesWholeKeys(s):
			name, rest = query.CutPart(name, top)
		}
		n, seen := numbers[name]
		if !seen {
			n, numbers[name], names = len(names), len(names), append(names, name)
		}
		r.leave(i, rest)
		r.add(&groups[n], i)
	}
	if v.IsNil() {
		v.Set(reflect.MakeMapWithSize(s.Type, len(names)))
	}
	key, elem := reflect.New(s.Key.Type).Elem(), reflect.New(s.Elem.Type).Elem()
	keys := map[any]bool{}
	for n, name := range names {
		key.SetZero()
		elem.SetZero()
		f := r.faultAt(groups[n].first, r.setText(s.Key, key, name))
		if f == nil && s.Key.Kind != shape.String { // "1" and "01" are one key
			if keys[key.Interface()] = true; len(keys) == n {
				f = r.faultAt(groups[n].first, ErrRepeated)
			}
		}
		if f == nil {
			f = r.part(s.Elem, elem, groups[n])
		}
		if f != nil {
			return f.in(anyKey)
		}
		v.SetMapIndex(key, elem)
	}
	return nil
}

func (r *reader) customList(s *shape.Shape, v reflect.Value, g group) *fault {
	texts := make([]string, 0, g.len)
	for i := range r.each(g) {
		if !r.isFlat(i) {
			return r.faultAt(i, ErrNesting)
		}
		texts = append(texts, r.value(i))
	}
	if err := s.Converter.Parse(texts, v); err != nil {
		return r.faultAt(g.first, shape.Unreadable(err))
	}
	return nil
}

// anything sets an interface to a string, a []any or a map[string]any, as the keys ask.
func (r *reader) anything(v reflect.Value, g group) *fault {
	if g.len == 1 && r.key(g.first) == "" {
		return r.dynamic(reflect.TypeFor[string](), v, g, false)
	}
	for i := range r.each(g) {
		if part, _ := query.CutPart(r.key(i), false); part != "" && !query.IsIndex(part) {
			return r.dynamic(reflect.TypeFor[map[string]any](), v, g, false)
		}
	}
	return r.dynamic(reflect.TypeFor[[]any](), v, g, false)
}

// dynamic sets the interface v to a new value of type t.
func (r *reader) dynamic(t reflect.Type, v reflect.Value, g group, top bool) (f *fault) {
	s, err := r.types().reading.Dynamic(t, shape.Format{})
	if err != nil {
		return newFault(err)
	}
	value := reflect.New(t).Elem()
	if top {
		f = r.form(s, value, g)
	} else {
		f = r.bind(s, value, g)
	}
	v.Set(value)
	return f
}
