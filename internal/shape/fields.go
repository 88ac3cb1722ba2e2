package shape

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/percent/percent/internal/kernel"
)

// A Format is what a field's tags say of its values, at any depth of pointers, lists and maps.
type Format struct {
	Delimiter string // joins a list into one value
	RawComma  bool   // the delimiter is a raw comma, so an item can hold an escaped one
	Brackets  bool   // a list's key ends in "[]"

	boolAsInt bool
	stringers bool
	layout    string
	unixUnit  time.Duration
}

// A Field is one named field of a struct.
type Field struct {
	Name    string
	Shape   *Shape
	Default string
	Index   []int              // as for reflect.Value.FieldByIndex
	Place   kernel.StringField // if IsString

	// Run is the number of fields in a row, from this one on, that are Direct, Plain and text.
	Run int

	OmitEmpty bool
	Required  bool
	Numbered  bool // a list's keys are name0, name1 and so on
	Plain     bool // the name has only letters, digits and "-._"
	Direct    bool // a built-in single value in the struct itself, with no requirement or default
	IsString  bool // it is Direct, and its Kind is String
	HasRules  bool // it is required, has a default, or is a struct whose own fields may

	tagged  bool
	alias   string // a second name to read
	anyCase bool
}

// In returns the field of v. It is not there if an embedded pointer is nil.
func (f *Field) In(v reflect.Value) (_ reflect.Value, ok bool) {
	if len(f.Index) == 1 {
		return v.Field(f.Index[0]), true
	}
	v, err := v.FieldByIndexErr(f.Index)
	return v, err == nil
}

// Written is like [Field.In], but a field that omitempty leaves out is not there either.
func (f *Field) Written(v reflect.Value) (_ reflect.Value, ok bool) {
	v, ok = f.In(v)
	return v, ok && (!f.OmitEmpty || !f.Shape.IsEmpty(v))
}

// Reach returns the field of v, and makes the embedded structs on the way to it.
func (f *Field) Reach(v reflect.Value) (reflect.Value, error) {
	for _, i := range f.Index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() {
				if !v.CanSet() {
					return v, typeError("the embedded %v is nil and not exported", v.Type())
				}
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v, nil
}

// IsEmpty reports whether omitempty leaves v out.
func (s *Shape) IsEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.String, reflect.Slice, reflect.Map:
		return v.Len() == 0
	case reflect.Struct:
		if s.Kind == Time {
			return timeIn(v).IsZero()
		}
		if v.CanInterface() && implements[zeroer](s.Type) {
			return as[zeroer](v).IsZero()
		}
	}
	return v.IsZero()
}

type zeroer interface{ IsZero() bool }

func (b builder) addFields(s *Shape) error {
	all, err := b.collect(s.Type, nil, nil)
	if err != nil {
		return err
	}
	// As in Go, the shallowest field hides the others of its name. Then a tag wins.
	rank := func(f Field) int {
		if f.tagged {
			return 2 * len(f.Index)
		}
		return 2*len(f.Index) + 1
	}
	for _, f := range all {
		if slices.ContainsFunc(all, func(other Field) bool { return other.Name == f.Name && rank(other) < rank(f) }) {
			continue
		}
		if b.Reading && slices.ContainsFunc(s.Fields, func(other Field) bool { return other.Name == f.Name }) {
			return typeError("%v has two fields named %q", s.Type, f.Name)
		}
		s.Fields = append(s.Fields, f)
	}
	for i, run := len(s.Fields)-1, 0; i >= 0; i-- {
		f := &s.Fields[i]
		if run++; !f.Direct || !f.Plain || !f.Shape.IsText() {
			run = 0
		}
		f.Run = run
	}
	s.names = newNames(s.Fields)
	s.HasRules = slices.ContainsFunc(s.Fields, func(f Field) bool { return f.HasRules })
	return nil
}

// collect lists the fields of t, which lies at index within the structs of outer.
func (b builder) collect(t reflect.Type, index []int, outer []reflect.Type) (fields []Field, _ error) {
	if slices.Contains(outer, t) {
		return nil, typeError("%v embeds itself", t)
	}
	for declared := range t.Fields() {
		target := declared.Type
		if target.Kind() == reflect.Pointer {
			target = target.Elem()
		}
		embedsStruct := declared.Anonymous && target.Kind() == reflect.Struct
		tags := tagsOf(declared.Tag, b.Reading)
		if tags.skips() || !declared.IsExported() && !embedsStruct {
			continue
		}
		f, format, err := tags.parse(declared)
		f.Index = slices.Concat(index, declared.Index)
		switch kind, _ := b.kindOf(target, format); {
		case err != nil:
		case embedsStruct && !f.tagged && (kind == Struct || kind == SelfEncoder || !declared.IsExported()):
			var inner []Field
			inner, err = b.collect(target, f.Index, append(outer, t))
			fields = append(fields, inner...)
		case !declared.IsExported() && (kind != Struct || target != declared.Type):
			err = typeError("%v is not exported", declared.Type)
		default:
			f.Shape, err = b.shape(declared.Type, format)
			f.Numbered = err == nil && f.Numbered && f.Shape.Target().Kind == List && format.Delimiter == ""
			f.Direct = err == nil && f.Shape.Kind < Custom && len(f.Index) == 1 && !f.Required && f.Default == ""
			f.IsString, f.Place = f.Direct && f.Shape.Kind == String, kernel.NewStringField(declared)
			f.HasRules = err == nil && (f.Required || f.Default != "" || f.Shape.Kind == Struct)
			fields = append(fields, f)
		}
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", declared.Name, err)
		}
	}
	return fields, nil
}
