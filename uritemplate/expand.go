package uritemplate

import (
	"fmt"
	"math"
	"slices"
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
// or a map, a struct or a form.Values, which is a list of pairs. A map's pairs come out sorted.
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
	encoder *kernel.Encoder

	operator
	*variable
	recent  shape.Recent
	lead    byte // what comes before the expression's next value, or 0
	members int  // how many of the variable's values have been written
}

// maxPooled is the most bytes of a buffer that is kept for the next call.
const maxPooled = 64 << 10

var componentEncoder = sync.OnceValue(func() *kernel.Encoder {
	return new(kernel.NewEncoder(kernel.NewClass(percent.Component.Keeps), false, false).Loosely())
})

var expanders = sync.Pool{New: func() any { return &expander{encoder: componentEncoder(), out: make([]byte, 0, 1<<10)} }}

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
	mayHaveDots := t.sharesSegments
	for i := range t.expressions {
		e := &t.expressions[i]
		x.out = append(x.out, e.literal...)
		x.operator, x.lead = e.operator, e.first
		start := len(x.out)
		for v := range e.variables {
			x.variable = &e.variables[v]
			x.members = 0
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
		switch isEmpty := len(x.out) == start; {
		case isEmpty && e.isSegment:
			return x.fault(ErrEmptySegment)
		case isEmpty && t.strict && e.isPlain():
			return x.fault(ErrEmpty)
		case e.isSegment && len(x.out)-start <= len("..") && x.out[start] == '.': // reading what a vector has just stored is slow
			mayHaveDots = true
		}
		x.outputs = append(x.outputs, span{start, len(x.out)})
	}
	if x.out = append(x.out, t.tail...); !mayHaveDots {
		return nil
	}
	return t.checkDots(kernel.String(x.out), x.outputs)
}

func (x *expander) appendEscaped(dst []byte, text string) []byte {
	if x.reserved {
		return percent.AppendRepair(dst, percent.Encoded(text), percent.URI)
	}
	return percent.AppendEncode(dst, text, percent.Component)
}

// single writes a variable that is one value.
func (x *expander) single(text string) {
	x.members++
	x.whole(text)
}

// whole writes a single value, or an item of an exploded list.
func (x *expander) whole(text string) {
	if x.prefix > 0 {
		text = text[:x.prefixLen(text)]
	}
	// Stores into spare capacity cost less than appends, and most values are short.
	at, v := len(x.out), x.variable
	if room := len(v.name) + 2*len(v.padded); cap(x.out)-at < room {
		x.out = slices.Grow(x.out, room)
	}
	out := x.out[:cap(x.out)]
	if out[at] = x.lead; x.lead != 0 {
		at++
	}
	if x.lead = x.separator; x.named {
		if *(*[16]byte)(out[at : at+16]) = v.padded; len(v.name) > len(v.padded) {
			copy(out[at:], v.name)
		}
		at += len(v.name)
		if out[at] = '='; text != "" || x.equals {
			at++
		}
	}
	if !x.reserved {
		written, read := kernel.Encode(out[at:], text, x.encoder)
		if at += written; read == len(text) {
			x.out = x.out[:at]
			return
		}
		text = text[read:]
	}
	x.out = x.appendEscaped(out[:at], text)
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

// countMember admits one more item or pair of a variable.
func (x *expander) countMember() error {
	switch x.members++; {
	case x.prefix > 0:
		return ErrPrefix
	case len(x.out) > x.limit:
		return ErrTooLong
	}
	return nil
}

// joined writes an item, a key or a value of a variable that is not exploded.
func (x *expander) joined(text string, isFirst bool) {
	if !isFirst {
		x.out = x.appendEscaped(append(x.out, ','), text)
	} else if x.whole(text); x.named && text == "" && !x.equals {
		x.out = append(x.out, '=') // the list is not empty, though this item is
	}
}

// item writes one item of a list.
func (x *expander) item(text string) error {
	if x.explode {
		x.whole(text)
	} else {
		x.joined(text, x.members == 0)
	}
	return x.countMember()
}

// pair writes one pair of a map.
func (x *expander) pair(key, text string) error {
	if !x.explode {
		x.joined(key, x.members == 0)
		x.joined(text, false)
		return x.countMember()
	}
	if x.lead != 0 {
		x.out = append(x.out, x.lead)
	}
	if x.out, x.lead = x.appendEscaped(x.out, key), x.separator; text != "" || x.equals || !x.named {
		x.out = x.appendEscaped(append(x.out, '='), text)
	}
	return x.countMember()
}
