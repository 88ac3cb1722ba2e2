package form

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/percent/percent/internal/shape"
)

// These are the Err of a [*percent.SyntaxError], beside [percent.ErrEscape] and a charset's errors.
var (
	// ErrTooManyPairs means that the input is over [Options.MaxPairs].
	ErrTooManyPairs = errors.New("too many pairs")

	// ErrTooLong means that the input, decoded or not, has 2 GiB or more.
	ErrTooLong = errors.New("the form has 2 GiB or more")
)

// These are in a [*FieldError], for [errors.Is]. So is [percent.ErrUTF8].
var (
	// ErrValue means that a text is no value of its field's type, or that a value cannot be written.
	ErrValue = shape.ErrValue

	// ErrRepeated means that a field for one value got several.
	ErrRepeated = errors.New("the key is repeated, but takes one value")

	// ErrRequired means that a required field is absent or empty.
	ErrRequired = errors.New("a value is required")

	// ErrUnknownKey means that no field takes a key, under [Options.RefuseUnknown].
	ErrUnknownKey = errors.New("unknown key")

	// ErrURL means that the input is a URL or a path with a query, and not the query alone.
	ErrURL = errors.New("the input starts with a URL or a path; give only what follows the '?'")

	// ErrNesting means that a key's brackets do not fit its field, as in "page[a]" for a number.
	ErrNesting = errors.New("the key's nesting does not fit the field")

	// ErrIndex means that an index is past an array's end, or past what the input could fill.
	ErrIndex = errors.New("the index is past the end of an array, or leaves more gaps than the input could fill")

	// ErrOrder means that the items of a list like "a[][id]" cannot be told apart: the
	// pairs have been sorted or held in a map, and not all items have the same fields.
	ErrOrder = errors.New("the items of a list have no indexes and different fields, and their order has been lost")

	// ErrTooDeep means that a key or a value is nested deeper than [Options.MaxDepth], as a cyclic value is.
	ErrTooDeep = errors.New("nested too deeply")
)

// ErrType means that a Go type or a struct tag cannot be used. Unlike the other
// errors, it is the program's fault and not the input's.
var ErrType = shape.ErrType

// A FieldError says which field could not be read or written. Its message holds
// nothing from the input, since forms carry passwords. If a type's own parser or
// formatter failed, [errors.Is] and [errors.As] reach that error.
type FieldError struct {
	Field  string // such as "items[2][id]"; a map's key is shown as "*"; "" for the whole form
	Offset int    // of the pair in the input, or -1
	Key    string // that pair's key, decoded, for an [ErrUnknownKey]; the list's, for an [ErrOrder]
	Err    error

	// Others are the errors of further fields, up to 31, so that a page can mark them all.
	Others []*FieldError
}

func (e *FieldError) Error() string {
	message := "form: "
	if e.Field != "" {
		message += "field " + e.Field + ": "
	}
	if e.Offset >= 0 {
		message += "offset " + strconv.Itoa(e.Offset) + ": "
	}
	if message += e.Err.Error(); len(e.Others) > 0 {
		message += " (and " + strconv.Itoa(len(e.Others)) + " more)"
	}
	return message
}

// Unwrap returns e.Err.
func (e *FieldError) Unwrap() error { return e.Err }

// anyKey stands for a map's key in an error.
const anyKey = "*"

// maxFaults is how many Unmarshal gathers before it stops.
const maxFaults = 32

// A fault is a FieldError on its way out of the nested fields, which add their names.
type fault struct {
	path   []string // the innermost name first
	offset int
	key    string
	err    error
	next   *fault
}

func newFault(err error) *fault {
	if err == nil {
		return nil
	}
	return &fault{offset: -1, err: err}
}

// in adds a name to f and to those that follow it.
func (f *fault) in(name string) *fault {
	for each := f; each != nil; each = each.next {
		each.path = append(each.path, name)
	}
	return f
}

// join puts more after f, which may be nil, and reports whether that makes enough.
func (f *fault) join(more *fault) (all *fault, isFull bool) {
	all = f
	n := 0
	for last := &all; ; last = &(*last).next {
		if *last == nil {
			*last, more = more, nil
		}
		if *last == nil {
			return all, false
		}
		if n++; n == maxFaults {
			(*last).next = nil
			return all, true
		}
	}
}

func (f *fault) asError() error {
	if f == nil {
		return nil
	}
	first := f.alone()
	for f = f.next; f != nil; f = f.next {
		first.Others = append(first.Others, f.alone())
	}
	return first
}

func (f *fault) alone() *FieldError {
	e := &FieldError{Offset: f.offset, Key: f.key, Err: f.err}
	for i, name := range f.path {
		if i < len(f.path)-1 {
			name = "[" + name + "]"
		}
		e.Field = name + e.Field
	}
	return e
}

func typeError(err error) error { return fmt.Errorf("form: %w", err) }
