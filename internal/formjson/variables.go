package formjson

import (
	"errors"
	"sync"
)

// maxValues bounds the memory of variables, which is many times their text's.
const maxValues = 100_000

// ErrTooManyValues means that the variables are over their limit.
var ErrTooManyValues = errors.New("too many values: the limit is 100,000")

// AddVariables reads a JSON object into vars, for a URI template. Each number and
// bool becomes a string, so a number keeps its digits.
func AddVariables(vars map[string]any, src []byte) error {
	r, _ := variableReaders.Get().(*variableReader)
	r.values = 0
	err := r.read(src, func() error { return r.object(vars) })
	if len(src) <= maxPooled {
		variableReaders.Put(r)
	}
	return err
}

type variableReader struct {
	tokens
	values int
}

var variableReaders = sync.Pool{New: func() any { return new(variableReader) }}

func (r *variableReader) object(members map[string]any) error {
	return r.each('}', func() error {
		text, err := r.text()
		if name := string(text); err == nil {
			members[name], err = r.value()
		}
		return err
	})
}

// each calls member until the object or the array ends.
func (r *variableReader) each(end byte, member func() error) error {
	err := r.enter()
	for err == nil && byte(r.in.PeekKind()) != end {
		err = member()
	}
	if err != nil {
		return err
	}
	return r.skipToken()
}

func (r *variableReader) value() (any, error) {
	if r.values++; r.values > maxValues {
		return nil, ErrTooManyValues
	}
	switch r.in.PeekKind() {
	case 'n':
		return nil, r.skipToken()
	case '{':
		members := map[string]any{}
		return members, r.object(members)
	case '[':
		var items []any
		err := r.each(']', func() error {
			item, err := r.value()
			items = append(items, item)
			return err
		})
		return items, err
	}
	text, err := r.text()
	return string(text), err
}
