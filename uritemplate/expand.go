package uritemplate

import (
	"fmt"
	"math"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/shape"
)

// Expand returns the URI for the given variables: a map with string keys, or a
// struct whose fields are named as in package form, or a pointer to either.
//
// A variable is a single value as package form writes one, a slice or an array,
// or a map or a struct, which is a list of pairs. A map's pairs come out sorted.
// A variable is undefined if it is absent, nil, an empty list or map, or a zero
// field tagged omitempty. A name with escapes, as in {?page%5Bsize%5D}, is looked
// up as it is spelled, and then decoded.
//
// An error is a [*VariableError], or wraps [ErrType].
func (t *Template) Expand(vars any) (string, error) {
	x := newExpander()
	defer x.release()
	if err := x.expand(t, vars); err != nil {
		return "", err
	}
	if cap(x.out) > maxPooled {
		return kernel.String(x.out), nil
	}
	return string(x.out), nil
}

// AppendExpand appends what [Template.Expand] returns to dst. On an error it appends nothing.
func (t *Template) AppendExpand(dst []byte, vars any) ([]byte, error) {
	x := newExpander()
	defer x.release()
	if err := x.expand(t, vars); err != nil {
		return dst, err
	}
	return append(dst, x.out...), nil
}

// An expander writes one result, by the algorithm of RFC 6570 appendix A.
type expander struct {
	out     []byte
	scratch []byte // a value's text before it is escaped
	outputs []span
	limit   int

	operator
	*variable
	recent  shape.Recent
	lead    byte // what comes before the expression's next value, or 0
	members int  // how many of the variable's values have been written
}

// maxPooled is the most bytes of a buffer that is kept for the next call.
const maxPooled = 64 << 10

var expanders = sync.Pool{New: func() any { return &expander{out: make([]byte, 0, 1<<10)} }}

func newExpander() *expander {
	x, _ := expanders.Get().(*expander)
	x.out, x.outputs = x.out[:0], x.outputs[:0]
	return x
}

func (x *expander) release() {
	if cap(x.out)+cap(x.scratch)+cap(x.outputs) <= maxPooled {
		expanders.Put(x)
	}
}

func (x *expander) expand(t *Template, vars any) error {
	var from source
	if err := from.open(vars, &x.recent); err != nil {
		return err
	}
	if x.limit = t.limit; t.limit <= 0 {
		x.limit = math.MaxInt
	}
	for i := range t.expressions {
		e := &t.expressions[i]
		x.out = append(x.out, e.literal...)
		x.operator, x.lead = e.operator, e.first
		start := len(x.out)
		for v := range e.variables {
			x.variable, x.members = &e.variables[v], 0
			err := from.write(x, x.name)
			if err == nil && x.members == 0 && x.decoded != "" {
				err = from.write(x, x.decoded)
			}
			if len(x.out)+len(t.tail) > x.limit {
				err = fmt.Errorf("%w: the limit is %d bytes", ErrTooLong, x.limit)
			}
			if err != nil {
				return x.fault(err)
			}
		}
		if e.isSegment && len(x.out) == start {
			return x.fault(ErrEmptySegment)
		}
		if t.strict && e.isPlain() && len(x.out) == start {
			return x.fault(ErrEmpty)
		}
		x.outputs = append(x.outputs, span{start, len(x.out)})
	}
	x.out = append(x.out, t.tail...)
	return t.checkDots(kernel.String(x.out), x.outputs)
}

func (x *expander) startValue() {
	if x.lead != 0 {
		x.out = append(x.out, x.lead)
	}
	x.lead = x.separator
}

func (x *expander) escaped(text string) {
	if x.reserved {
		x.out = percent.AppendRepair(x.out, percent.Encoded(text), percent.URI)
	} else {
		x.out = percent.AppendEncode(x.out, text, percent.Component)
	}
}

// assigned writes the value that follows a name.
func (x *expander) assigned(text string) {
	if text != "" || x.equals || !x.named {
		x.out = append(x.out, '=')
	}
	x.escaped(text)
}

// single writes a variable that is one value.
func (x *expander) single(text string) {
	x.members++
	if x.prefix > 0 {
		text = text[:x.prefixLen(text)]
	}
	if x.startValue(); x.named {
		x.out = append(x.out, x.name...)
		x.assigned(text)
	} else {
		x.escaped(text)
	}
}

// prefixLen counts characters. Where escapes stay, it does not cut one, or a character made of them (section 3.2.1).
func (x *expander) prefixLen(text string) (end int) {
	for n := 0; n < x.prefix && end < len(text); n++ {
		if x.reserved {
			_, end, _ = escape.RuneAt(text, end)
		} else {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
		}
	}
	return end
}

// startMember writes what comes before an item or a pair of a variable.
func (x *expander) startMember() error {
	switch x.members++; {
	case x.prefix > 0:
		return ErrPrefix
	case len(x.out) > x.limit:
		return ErrTooLong
	case x.explode:
		x.startValue()
	case x.members > 1:
		x.out = append(x.out, ',')
	default:
		if x.startValue(); x.named {
			x.out = append(append(x.out, x.name...), '=')
		}
	}
	return nil
}

// item writes one item of a list.
func (x *expander) item(text string) error {
	err := x.startMember()
	if x.explode && x.named {
		x.out = append(x.out, x.name...)
		x.assigned(text)
	} else {
		x.escaped(text)
	}
	return err
}

// pair writes one pair of a map.
func (x *expander) pair(key, text string) error {
	err := x.startMember()
	if x.escaped(key); x.explode {
		x.assigned(text)
	} else {
		x.out = append(x.out, ',')
		x.escaped(text)
	}
	return err
}
