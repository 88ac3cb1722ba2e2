// Package uritemplate expands the URI templates of RFC 6570, at all four levels.
//
// It refuses two expansions that the RFC allows, because they would send a request
// to another resource than the template names:
//
//   - A plain {name} that is a whole path segment, as in "/users/{id}", must not
//     be undefined or empty. Write "/users{/id}" for an optional segment.
//   - No path segment may come out as "." or "..", unless the template spells it
//     or it comes from a {+name}.
package uritemplate

import (
	"errors"
	"slices"
)

// A Template is a parsed URI template. It is immutable and safe for concurrent
// use. The zero value is the empty template.
type Template struct {
	text        string
	expressions []expression
	tail        string // the literal text after the last expression, encoded
	limit       int
	strict      bool

	// sharesSegments is set unless each expression in the path is a whole segment.
	sharesSegments bool
}

// An expression is what stands between braces, with the literal text before it.
type expression struct {
	literal   string // encoded
	variables []variable
	operator
	isSegment bool // it is a whole path segment, so it must not be empty
}

// An operator is a row of the table in RFC 6570 appendix A.
type operator struct {
	first     byte // or 0
	separator byte
	named     bool
	equals    bool // a name keeps its '=' before an empty value
	reserved  bool // reserved characters and escapes stay as they are
}

// endsSegment reports whether what the operator writes starts after a path segment.
func (o operator) endsSegment() bool { return o.first == '/' || o.first == '?' || o.first == '#' }

// isPlain reports whether e is one {name} with no operator.
func (e *expression) isPlain() bool { return e.first == 0 && !e.reserved && len(e.variables) == 1 }

type variable struct {
	name    string
	decoded string // the name, if it has escapes
	offset  int    // in the template
	prefix  int    // the most characters to take, or 0 for all
	explode bool
	padded  [16]byte // the start of the name
}

func (v *variable) fault(err error) error { return &VariableError{v.name, v.offset, err} }

// String returns the template as it was written.
func (t *Template) String() string { return t.text }

// Variables returns the name of each variable once, in the template's order.
func (t *Template) Variables() []string {
	var names []string
	seen := map[string]bool{}
	for _, e := range t.expressions {
		for _, v := range e.variables {
			if !seen[v.name] {
				seen[v.name], names = true, append(names, v.name)
			}
		}
	}
	return slices.Clip(names)
}

// Has reports whether a value with this name would be used.
func (t *Template) Has(name string) bool {
	for _, e := range t.expressions {
		for _, v := range e.variables {
			if v.name == name || v.decoded == name && name != "" {
				return true
			}
		}
	}
	return false
}

// Limit returns a template that stops with [ErrTooLong] once its result is over
// that many bytes. Use it on a template from a stranger, which could repeat a long
// variable many times. Zero means no limit.
func (t *Template) Limit(bytes int) *Template {
	limited := *t
	limited.limit = bytes
	return &limited
}

// Strict returns a template in which no plain {name} may be undefined or empty,
// wherever it stands. That guards the likes of "/messages/{id}.json".
func (t *Template) Strict() *Template {
	strict := *t
	strict.strict = true
	return &strict
}

// MarshalText returns the template as it was written.
func (t Template) MarshalText() ([]byte, error) { return []byte(t.text), nil }

// UnmarshalText parses a template into t, which stays as it is after an error.
func (t *Template) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*t = *parsed
	}
	return err
}

// These are the Err of a [*VariableError].
var (
	// ErrEmptySegment means that a variable that is a whole path segment is undefined or empty.
	ErrEmptySegment = errors.New("it is a whole path segment, but is undefined or empty")

	// ErrEmpty means that a variable is undefined or empty, under [Template.Strict].
	ErrEmpty = errors.New("it is undefined or empty")

	// ErrDotSegment means that a variable makes a path segment of "." or "..".
	ErrDotSegment = errors.New(`it makes a path segment of "." or ".."`)

	// ErrPrefix means that a list or a map has a length, as in {list:3}.
	ErrPrefix = errors.New("a list or a map cannot be cut to a length")

	// ErrNested means that a list or a map holds another, which RFC 6570 cannot write.
	ErrNested = errors.New("a list or a map can hold only single values")

	// ErrTooLong means that the result is over the template's [Template.Limit].
	ErrTooLong = errors.New("the result is too long")
)

// A VariableError says which variable could not be expanded. It never holds the value.
type VariableError struct {
	Name   string
	Offset int // of the name in the template
	Err    error
}

func (e *VariableError) Error() string {
	return "uritemplate: variable " + e.Name + ": " + e.Err.Error()
}

// Unwrap returns e.Err.
func (e *VariableError) Unwrap() error { return e.Err }
