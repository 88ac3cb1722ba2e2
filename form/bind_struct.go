package form

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/percent/percent/internal/shape"
)

// fields sets a struct. After a fault in one field it goes on to the others.
func (r *reader) fields(s *shape.Shape, v reflect.Value, g group, top bool) *fault {
	groups := r.newGroups(len(s.Fields))
	defer r.popGroups(groups)
	if f := r.sortFields(s, v, groups, g, top); f != nil {
		return f
	}
	var faults *fault
	for n := range groups {
		if groups[n].isSet || groups[n].len == 0 && s.Fields[n].Direct {
			continue
		}
		if f := r.field(&s.Fields[n], v, groups[n]); f != nil {
			var isFull bool
			if faults, isFull = faults.join(f.in(s.Fields[n].Name)); isFull {
				break
			}
		}
	}
	return faults
}

// sortFields gives each field its pairs. Most fields get one good value, which it sets on the way.
func (r *reader) sortFields(s *shape.Shape, v reflect.Value, groups []group, g group, top bool) *fault {
	expected, inOrder := 0, top // keys often come in the fields' order
	text, canSet := r.text, r.isUTF8 && r.depthLeft > 0
	for i := range r.each(g) {
		p := &r.pairs[i]
		key, n, rest := p.Key(text), -1, ""
		switch {
		case inOrder && expected < len(s.Fields) && s.Fields[expected].Name == key:
			n = expected
		case top:
			n, inOrder = s.Named(key), false
		case key != "":
		case p.Value(text) == "":
			continue
		default:
			return r.faultAt(i, ErrNesting)
		}
		if n < 0 {
			// "a.x" is a name of its own beside a single value "a", as an image button sends it.
			if n, rest = s.Match(key, top); n < 0 || strings.HasPrefix(rest, ".") && s.Fields[n].Shape.IsSingle() {
				if f := r.unknown(s, i, top); f != nil {
					return f
				}
				continue
			}
		}
		field, own := &s.Fields[n], &groups[n]
		p.Start, expected = p.KeyEnd-len(rest), n+1
		r.add(own, i)
		if own.isSet = field.Direct && own.len == 1 && rest == "" && p.HasValue() && canSet; !own.isSet {
			continue
		}
		if fv, value := v.Field(field.Index[0]), text[p.KeyEnd+len("="):p.End]; field.Shape.Kind == shape.String {
			fv.SetString(value)
		} else {
			own.isSet = field.Shape.SetText(fv, value, r.Location) == nil
		}
	}
	return nil
}

// unknown decides whether a key that no field takes can be ignored.
func (r *reader) unknown(s *shape.Shape, i int32, top bool) *fault {
	if _, afterURL, found := strings.Cut(r.key(i), "?"); found && top && i == 0 {
		if n, _ := s.Match(afterURL, true); n >= 0 {
			return r.faultAt(i, ErrURL)
		}
	}
	if !r.RefuseUnknown {
		return nil
	}
	f := r.faultAt(i, ErrUnknownKey)
	f.key, _ = r.decodePiece(strings.Clone(r.rawPair(i).Key(r.src)), 0) // it has been decoded once without a fault
	return f
}

// field sets one field of the struct v from a group that may be empty.
func (r *reader) field(field *shape.Field, v reflect.Value, g group) *fault {
	if field.Required && r.allEmpty(field.Shape, g) {
		return newFault(ErrRequired)
	}
	if g.len == 0 || field.Default != "" && r.isBlank(g) && r.allEmpty(field.Shape, g) && field.Shape.Target().Kind != shape.String {
		return r.absent(field, v)
	}
	fv, err := field.Reach(v)
	if err != nil {
		return newFault(err)
	}
	return r.part(field.Shape, fv, g)
}

func (r *reader) allEmpty(s *shape.Shape, g group) bool {
	for i := range r.each(g) {
		if r.textFor(s, i) != "" {
			return false
		}
	}
	return true
}

// absent applies a field's default, or the defaults and requirements of its own fields.
func (r *reader) absent(field *shape.Field, v reflect.Value) *fault {
	fv, ok := field.In(v)
	switch {
	case !ok:
		return nil
	case field.Default == "":
		return r.unfilled(field.Shape, fv)
	case !fv.IsZero():
		return nil
	}
	var err error
	if s := field.Shape; s.IsSingle() {
		err = r.setText(s, fv, field.Default)
	} else if !isFlatList(s) {
		err = ErrNesting
	} else if f := r.setItems(s, fv, strings.Split(field.Default, "|")); f != nil {
		err = f.err
	}
	if err != nil {
		return newFault(fmt.Errorf("%w: its default does not fit: %w", ErrType, err))
	}
	return nil
}
