package form

import (
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"strings"

	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/shape"
)

// quickFields sets the fields of the outermost struct that get one good value under their own
// name, as most do. It reports whether that leaves nothing for [reader.fields] to do.
func (r *reader) quickFields(s *shape.Shape, v reflect.Value) (isDone bool) {
	sorted := &r.sorted
	sorted.FieldOf = slices.Grow(sorted.FieldOf, len(r.pairs))[:len(r.pairs)]
	s.Labels.Sort(sorted, kernel.RecordOf(v), r.text, r.pairs)
	r.isSet = sorted.Strings
	for others := sorted.Others; others != 0; others &= others - 1 {
		n := bits.TrailingZeros64(others)
		if field := &s.Fields[n]; field.Direct && field.Shape.SetText(v.Field(field.Index[0]), r.value(sorted.FirstOf[n]), r.Location) == nil {
			r.isSet |= 1 << n
		}
	}
	return bits.OnesCount64(r.isSet) == len(r.pairs) && !s.HasRules
}

// fields sets a struct. After a fault in one field it goes on to the others.
func (r *reader) fields(s *shape.Shape, v reflect.Value, g group, top bool) *fault {
	groups := r.newGroups(len(s.Fields))
	defer r.popGroups(groups)
	faults, isFull := r.sortFields(s, groups, g, top)
	for n := 0; n < len(groups) && !isFull; n++ {
		if groups[n].isSet || groups[n].len == 0 && !s.Fields[n].HasRules {
			continue
		}
		if f := r.field(&s.Fields[n], v, groups[n]); f != nil {
			faults, isFull = faults.join(f.in(s.Fields[n].Name))
		}
	}
	return faults
}

// sortFields gives each field its pairs. After an unknown key it goes on, but any other fault is final.
func (r *reader) sortFields(s *shape.Shape, groups []group, g group, top bool) (faults *fault, isFinal bool) {
	isSorted := top && len(r.sorted.FieldOf) > 0
	for i := range r.each(g) {
		if isSorted && r.sorted.FieldOf[i] >= 0 {
			n := r.sorted.FieldOf[i]
			r.leave(i, "")
			r.add(&groups[n], i)
			groups[n].isSet = groups[n].len == 1 && r.isSet>>n&1 != 0
		} else if n, f := r.match(s, i, top); f != nil {
			if faults, isFinal = faults.join(f); isFinal || !errors.Is(f.err, ErrUnknownKey) {
				return faults, true
			}
		} else if n >= 0 {
			r.add(&groups[n], i)
			groups[n].isSet = false
		}
	}
	return faults, false
}

// match uses up the part of a pair's key that names a field, and returns that field's number, or -1.
func (r *reader) match(s *shape.Shape, i int32, top bool) (int, *fault) {
	key := r.key(i)
	switch {
	case top:
		if n := s.Named(key); n >= 0 {
			r.leave(i, "")
			return n, nil
		}
	case key != "":
	case r.value(i) == "":
		return -1, nil
	default:
		return -1, r.faultAt(i, ErrNesting)
	}
	n, rest := s.Match(key, top)
	// "a.x" is a name of its own beside a single value "a", as an image button sends it.
	if n < 0 || strings.HasPrefix(rest, ".") && s.Fields[n].Shape.IsSingle() {
		return -1, r.unknown(s, i, top)
	}
	r.leave(i, rest)
	return n, nil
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
	if f.key = strings.Clone(r.rawPair(i).Key(r.src)); !r.isDecoded {
		f.key, _ = r.decodePiece(f.key, 0) // it has been decoded once without a fault
	}
	return f
}

// field sets one field of the struct v from a group that may be empty.
func (r *reader) field(field *shape.Field, v reflect.Value, g group) *fault {
	if field.Direct && g.len == 1 && r.key(g.first) == "" && r.depthLeft > 0 { // as most nested fields are
		return r.faultAt(g.first, r.setText(field.Shape, v.Field(field.Index[0]), r.textFor(field.Shape, g.first)))
	}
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
