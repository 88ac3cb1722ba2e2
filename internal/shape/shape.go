// Package shape describes Go types as forms and URI templates see them: what a
// struct's fields are called, and how a single value is written and read as text.
package shape

import (
	"encoding"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"strings"
	"sync"
	"time"
)

// ErrType means that a type or a struct tag cannot be used, whatever the data.
var ErrType = errors.New("unusable type")

// A Kind says how a type is taken apart.
type Kind uint8

// The kinds up to Custom are single values.
const (
	String Kind = iota
	Bytes
	Bool
	Int
	Uint
	Float
	Time
	Duration
	URL
	Null     // one of database/sql's, such as NullString
	Text     // has MarshalText or AppendText, or UnmarshalText
	Stringer // written with its String method, as go-querystring does
	Custom   // has a Converter

	CustomList  // has a Converter that takes all the values of a key
	SelfEncoder // a ValuesEncoder
	Pointer
	List
	Map
	Struct
	Interface
)

// A ValuesEncoder is go-querystring's Encoder.
type ValuesEncoder interface {
	EncodeValues(key string, v *url.Values) error
}

// A Converter reads and writes a type in place of the built-in rules. Unless it
// is for a list, it sees one text at a time. Either function may be nil.
type Converter struct {
	ForList bool
	Parse   func(texts []string, into reflect.Value) error
	Format  func(v reflect.Value) ([]string, error)
}

// A Shape is the plan for one type under one field's tags. It never changes.
type Shape struct {
	Kind   Kind
	Type   reflect.Type
	Elem   *Shape  // of a Pointer, a List, a Map or a Null
	Key    *Shape  // of a Map
	Fields []Field // of a Struct, with those of embedded structs
	Format
	Converter Converter

	Labels   *Labels // of a Struct that is a whole form to read
	HasRules bool    // one of a Struct's fields has

	names names
}

// Target returns the shape that s's pointers lead to, or s.
func (s *Shape) Target() *Shape {
	for s.Kind == Pointer {
		s = s.Elem
	}
	return s
}

// IsSingle reports whether s, or what it points to, is one piece of text.
func (s *Shape) IsSingle() bool { return s.Target().Kind <= Custom }

// A Cache makes each type's shape once. The zero value is for writing, and has no converters.
type Cache struct {
	// Reading asks for the shapes that text is read into. They differ where a
	// type has methods for one direction only.
	Reading    bool
	Converters map[reflect.Type]Converter

	roots, dynamic sync.Map
}

// Root returns the shape of a whole form or set of variables: a struct or a map,
// or a pointer to one. Its own methods are not used, since it may only have
// inherited them from an embedded field.
func (c *Cache) Root(t reflect.Type) (*Shape, error) {
	if cached, ok := c.roots.Load(t); ok {
		s, _ := cached.(*Shape)
		return s, nil
	}
	s, err := c.newBuilder().root(t)
	if err == nil {
		c.roots.Store(t, s)
	}
	return s, err
}

// A Recent remembers the last root that one goroutine asked for, which spares a
// short form the search of the cache.
type Recent struct {
	cache *Cache
	shape *Shape
}

// Root returns what c's [Cache.Root] does.
func (r *Recent) Root(c *Cache, t reflect.Type) (*Shape, error) {
	if r.cache == c && r.shape.Type == t {
		return r.shape, nil
	}
	s, err := c.Root(t)
	if err == nil {
		*r = Recent{c, s}
	}
	return s, err
}

// Dynamic returns the shape of what an interface holds.
func (c *Cache) Dynamic(t reflect.Type, format Format) (*Shape, error) {
	var key any = t
	if format != (Format{}) {
		key = formatted{t, format}
	}
	if cached, ok := c.dynamic.Load(key); ok {
		s, _ := cached.(*Shape)
		return s, nil
	}
	s, err := c.newBuilder().shape(t, format)
	if err == nil {
		c.dynamic.Store(key, s)
	}
	return s, err
}

type formatted struct {
	t      reflect.Type
	format Format
}

// A builder remembers the shapes that it has started, so that a type can contain itself.
type builder struct {
	*Cache
	started map[formatted]*Shape
}

func (c *Cache) newBuilder() builder { return builder{c, map[formatted]*Shape{}} }

func typeError(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrType, fmt.Sprintf(format, args...))
}

func (b builder) root(t reflect.Type) (_ *Shape, err error) {
	s := &Shape{Type: t}
	switch {
	case t == nil:
		return nil, typeError("nil is no struct or map")
	case t.Kind() == reflect.Pointer && !pointsToItself(t):
		s.Kind = Pointer
		s.Elem, err = b.root(t.Elem())
		return s, err
	case t.Kind() == reflect.Struct && isOpaque(t):
		return nil, typeError("%v has no exported fields", t)
	case t.Kind() == reflect.Struct:
		s.Kind = Struct
	case t.Kind() == reflect.Map:
		s.Kind = Map
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		s.Kind = Interface
	default:
		return nil, typeError("%v is no struct or map", t)
	}
	if err = b.addParts(s); s.Kind == Struct && b.Reading {
		s.Labels = newLabels(s.Fields)
	}
	return s, err
}

func (b builder) shape(t reflect.Type, format Format) (*Shape, error) {
	if s := b.started[formatted{t, format}]; s != nil {
		return s, nil
	}
	kind, ok := b.kindOf(t, format)
	if !ok {
		return nil, typeError(`%v has no form as text; tag the field "-", or give it text methods or a converter`, t)
	}
	s := &Shape{Kind: kind, Type: t, Format: format, Converter: b.Converters[t]}
	b.started[formatted{t, format}] = s
	return s, b.addParts(s)
}

func (b builder) addParts(s *Shape) (err error) {
	switch s.Kind {
	case Struct:
		return b.addFields(s)
	case Null:
		if s.Elem, err = b.shape(s.Type.Field(0).Type, s.Format); err == nil && s.Elem.Kind > Custom {
			return typeError("%v holds no single value", s.Type)
		}
	case Map:
		if s.Key, err = b.shape(s.Type.Key(), Format{}); err != nil {
			return err
		}
		if s.Key.Kind > Custom {
			return typeError("%v cannot be a key", s.Key.Type)
		}
		fallthrough
	case Pointer, List:
		s.Elem, err = b.shape(s.Type.Elem(), s.Format)
	}
	return err
}

func (b builder) kindOf(t reflect.Type, format Format) (_ Kind, ok bool) {
	if c := b.Converters[t]; b.Reading && c.Parse != nil || !b.Reading && c.Format != nil {
		if c.ForList {
			return CustomList, true
		}
		return Custom, true
	}
	hasText := implements[encoding.TextUnmarshaler](t)
	if !b.Reading {
		hasText = implements[encoding.TextMarshaler](t) || implements[encoding.TextAppender](t)
	}
	switch {
	case !b.Reading && implements[ValuesEncoder](t):
		return SelfEncoder, true
	case isTime(t, format, hasText):
		return Time, true
	case t.PkgPath() == "database/sql" && strings.HasPrefix(t.Name(), "Null"):
		return Null, true
	case t == reflect.TypeFor[time.Duration]():
		return Duration, true
	case t == reflect.TypeFor[url.URL]():
		return URL, true
	case hasText:
		return Text, true
	}
	kind, ok := b.plainKindOf(t)
	if format.stringers && !b.Reading && (kind <= Float && kind != Bytes || kind == Map) && implements[fmt.Stringer](t) {
		return Stringer, true
	}
	return kind, ok
}

func (b builder) plainKindOf(t reflect.Type) (_ Kind, ok bool) {
	switch t.Kind() {
	case reflect.String:
		return String, true
	case reflect.Bool:
		return Bool, true
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return Int, true
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return Uint, true
	case reflect.Float32, reflect.Float64:
		return Float, true
	case reflect.Slice, reflect.Array:
		if t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]() {
			return Bytes, true
		}
		return List, true
	case reflect.Map:
		return Map, true
	case reflect.Pointer:
		return Pointer, !pointsToItself(t)
	case reflect.Struct:
		return Struct, !isOpaque(t)
	case reflect.Interface:
		return Interface, !b.Reading || t.NumMethod() == 0
	}
	return Interface, false
}

// implements reports whether a variable of type t has I's methods. For a pointer
// or an interface it is false: the value behind it decides.
func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// pointsToItself finds the likes of "type P *P", which hold no value at any depth.
func pointsToItself(t reflect.Type) bool {
	for seen := map[reflect.Type]bool{}; t.Kind() == reflect.Pointer; t = t.Elem() {
		if seen[t] {
			return true
		}
		seen[t] = true
	}
	return false
}

// isOpaque reports whether a struct has data, but none that reflection can reach.
func isOpaque(t reflect.Type) bool {
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() {
			return false
		}
	}
	return t.Size() > 0
}
