package shape

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/percent/percent"
)

// A Format is what a field's tags say of its values, at any depth of pointers, lists and maps.
type Format struct {
	Delimiter string // joins a list into one value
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
	Index   []int // as for reflect.Value.FieldByIndex

	OmitEmpty bool
	Required  bool
	Numbered  bool // a list's keys are name0, name1 and so on
	Plain     bool // the name has only letters, digits and "-._"
	Direct    bool // a built-in single value in the struct itself, with no requirement or default

	tagged  bool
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
			return as[time.Time](v).IsZero()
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
	s.names = newNames(s.Fields)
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
		family, tag := firstTag(declared.Tag)
		if tag == "-" || !declared.IsExported() && !embedsStruct {
			continue
		}
		f, format, err := parseTag(declared, family, tag)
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
			fields = append(fields, f)
		}
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", declared.Name, err)
		}
	}
	return fields, nil
}

func firstTag(tags reflect.StructTag) (family, tag string) {
	for _, family := range [...]string{"form", "url", "schema"} {
		if tag := tags.Get(family); tag != "" {
			return family, tag
		}
	}
	return "", ""
}

func parseTag(declared reflect.StructField, family, tag string) (Field, Format, error) {
	name, options, _ := strings.Cut(tag, ",")
	f := Field{Name: name, tagged: name != "", anyCase: name == "" || family == "schema"}
	if name == "" {
		f.Name = declared.Name
	}
	f.Plain = !strings.ContainsFunc(f.Name, func(r rune) bool { return r >= '~' || !percent.IsUnreserved(byte(r)) })
	format := Format{Delimiter: declared.Tag.Get("del"), layout: declared.Tag.Get("layout"), stringers: family == "url"}
	for option := range strings.SplitSeq(options, ",") {
		switch option {
		case "":
		case "omitempty", "omitzero":
			f.OmitEmpty = true
		case "required":
			f.Required = true
		case "numbered":
			f.Numbered = true
		case "brackets":
			format.Brackets = true
		case "comma":
			format.Delimiter = ","
		case "space":
			format.Delimiter = " "
		case "semicolon":
			format.Delimiter = ";"
		case "int":
			format.boolAsInt = true
		case "unix":
			format.unixUnit = time.Second
		case "unixmilli":
			format.unixUnit = time.Millisecond
		case "unixnano":
			format.unixUnit = time.Nanosecond
		default:
			var isDefault bool
			if f.Default, isDefault = strings.CutPrefix(option, "default:"); !isDefault {
				return f, format, typeError("its %s tag has the unknown option %q", family, option)
			}
		}
	}
	if f.Required && f.Default != "" {
		return f, format, typeError("it is required and has a default")
	}
	return f, format, nil
}
