package form

import (
	"fmt"
	"reflect"
	"time"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/internal/shape"
	"github.com/percent/percent/sets"
)

// The limits that apply unless [Options] sets others.
const (
	DefaultMaxPairs = 10_000
	DefaultMaxDepth = 32
)

// Options change how a form is read and written. The zero value gives what the
// package's functions do.
type Options struct {
	// Lenient reads a '%' that starts no escape as itself.
	Lenient bool

	// Browser reads as URLSearchParams does: leniently, and with U+FFFD in place
	// of bytes that are not UTF-8.
	Browser bool

	// Semicolons reads ';' as a separator, like '&'.
	Semicolons bool

	// SkipEmpty makes Unmarshal pass over empty values, as if their keys were absent.
	SkipEmpty bool

	// RefuseUnknown makes a key that no field takes an error for Unmarshal.
	RefuseUnknown bool

	// Set is what is written unescaped, in place of url.QueryEscape's characters.
	// [percent.Form] writes as a browser does, and [percent.Component] writes a
	// space as "%20". A set that keeps one of "%&=+#" is refused.
	Set *percent.Set

	// Charset is that of the escaped bytes, in place of UTF-8.
	Charset Charset

	// Location is the zone of a time that is read without one, in place of UTC.
	// It also gives the meaning of an abbreviation such as PST.
	Location *time.Location

	// Types converts types that have no text marshalling methods, or need other rules.
	Types *Types

	// MaxPairs is the most pairs that are read, and the most items in a delimited
	// list. MaxDepth is the most parts in a key: "a[b][0]" has three. Zero means the default.
	MaxPairs, MaxDepth int
}

// A Charset converts between text and escapes. A *charset.Charset is one.
type Charset interface {
	Decode(src percent.Encoded, mode percent.Mode) (string, error)
	Encode(text string, set *percent.Set) (percent.Encoded, error)
}

var defaults Options

func (o *Options) maxPairs() int {
	if o.MaxPairs > 0 {
		return o.MaxPairs
	}
	return DefaultMaxPairs
}

func (o *Options) maxDepth() int {
	if o.MaxDepth > 0 {
		return o.MaxDepth
	}
	return DefaultMaxDepth
}

func tooDeep(limit int) error { return fmt.Errorf("%w: the limit is %d levels", ErrTooDeep, limit) }

func (o *Options) splitter() query.Splitter {
	if o.Semicolons {
		return query.Semicolon
	}
	return query.Ampersand
}

func (o *Options) set() *percent.Set {
	if o.Set != nil {
		return o.Set
	}
	return sets.GoQuery
}

var builtIn = Types{reading: shape.Cache{Reading: true}}

func (o *Options) types() *Types {
	if o.Types != nil && o.Types.reading.Reading {
		return o.Types
	}
	return &builtIn
}

// Types is a set of converters, with the plans for the structs that use them.
// Make one with [NewTypes] and keep it. It is safe for concurrent use.
type Types struct{ reading, writing shape.Cache }

// NewTypes returns a set of the given converters.
func NewTypes(converters ...Converter) *Types {
	byType := make(map[reflect.Type]shape.Converter, len(converters))
	for _, c := range converters {
		byType[c.forType] = c.functions
	}
	return &Types{shape.Cache{Reading: true, Converters: byType}, shape.Cache{Converters: byType}}
}

// A Converter reads and writes one type. [Convert] and [ConvertList] make them.
type Converter struct {
	forType   reflect.Type
	functions shape.Converter
}

// Convert returns a converter for a type that is one value. An empty value is
// the zero T, with no call. A nil function leaves that direction to the built-in rules.
func Convert[T any](parse func(string) (T, error), format func(T) (string, error)) Converter {
	var parseList func([]string) (T, error)
	var formatList func(T) ([]string, error)
	if parse != nil {
		parseList = func(texts []string) (T, error) { return parse(texts[0]) }
	}
	if format != nil {
		formatList = func(value T) ([]string, error) {
			text, err := format(value)
			return []string{text}, err
		}
	}
	c := ConvertList(parseList, formatList)
	c.functions.ForList = false
	return c
}

// ConvertList is like [Convert] for a type that is made from all the values of
// its key, of which there is at least one.
func ConvertList[T any](parse func([]string) (T, error), format func(T) ([]string, error)) Converter {
	c := Converter{reflect.TypeFor[T](), shape.Converter{ForList: true}}
	if parse != nil {
		c.functions.Parse = func(texts []string, into reflect.Value) error {
			value, err := parse(texts)
			if err == nil {
				into.Set(reflect.ValueOf(&value).Elem())
			}
			return err
		}
	}
	if format != nil {
		c.functions.Format = func(v reflect.Value) ([]string, error) {
			value, _ := reflect.TypeAssert[T](v)
			return format(value)
		}
	}
	return c
}
