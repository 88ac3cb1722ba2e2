package form

import (
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/internal/shape"
)

// Unmarshal reads a query or a form body into the struct or map that v points to.
//
// A list is read from "a=1&a=2", "a[]=1" or "a[0]=1", and a nested field from
// "a[b]=1" or "a.b=1", with the brackets raw or escaped. A field whose key is absent
// keeps its value; a list is replaced, and a map is added to. A key that no field
// takes is ignored, and so is a '?' or a byte-order mark at the start.
//
// An empty value is "" for a string or a pointer to one, and nil or zero for other
// types. A repeated key for a single value is an error, but a bool is true if any
// of its values is, as for the hidden field beside a checkbox. A bool's key
// with no '=', as in "?verbose", is true.
//
// An error is a [*percent.SyntaxError] or a [*FieldError], or wraps [ErrType].
// After a FieldError, some fields may have been set.
func Unmarshal[T ~string | ~[]byte](src T, v any) error {
	return defaults.unmarshal(input{src: kernel.String(src), borrowed: reflect.TypeFor[T]().Kind() == reflect.Slice}, v)
}

// Unmarshal is like the function [Unmarshal].
func (o Options) Unmarshal(src string, v any) error { return o.unmarshal(input{src: src}, v) }

// An input is a form's text or, for [Options.UnmarshalValues], its pairs.
type input struct {
	src      string
	borrowed bool // its bytes can change after the call
	decoded  *Values
}

// A reader binds the pairs of one form. At each level of nesting it first sorts
// the pairs into groups by the next part of their keys, and then gives each field
// or item its whole group. So it never has to remember what has been set.
type reader struct {
	Options
	recent    shape.Recent
	src       string
	borrowed  bool
	isDecoded bool   // src has no escapes, and is text
	text      string // src, decoded
	isUTF8    bool
	hasPrefix bool // a '?' or a byte-order mark has been cut from the first key

	pairs     []query.Pair  // in text; a Start moves on as the parts of its key are used
	next      []int32       // links the pairs of a group
	raw       []query.Pair  // in src, once they are needed
	groups    []group       // a stack, with a run for each level
	sorted    shape.Sorting // by quickFields, if it has run
	isSet     uint64        // the fields that it has set
	depthLeft int
	gapsLeft  int // how many more list items may be made that no pair fills
}

// A group is a linked list of pairs, in the input's order.
type group struct {
	first, last, len int32
	isSet            bool // its field needs no more work
}

func (r *reader) add(g *group, i int32) {
	if g.len == 0 {
		g.first = i
	} else {
		r.next[g.last] = i
	}
	g.last = i
	g.len++
}

// each yields the pairs of g. The loop may add them to other groups.
func (r *reader) each(g group) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for i, left := g.first, g.len; left > 0 && yield(i); left-- {
			i = r.next[i]
		}
	}
}

// newGroups pushes n empty groups. They stay valid when the stack moves.
func (r *reader) newGroups(n int) []group {
	start := len(r.groups)
	r.groups = slices.Grow(r.groups, n)[:start+n]
	clear(r.groups[start:])
	return r.groups[start:]
}

// popGroups pops the run that was pushed last.
func (r *reader) popGroups(run []group) { r.groups = r.groups[:len(r.groups)-len(run)] }

// key returns what is left of a pair's key.
func (r *reader) key(i int32) string   { return r.pairs[i].Key(r.text) }
func (r *reader) value(i int32) string { return r.pairs[i].Value(r.text) }

// leave uses up a pair's key but for rest.
func (r *reader) leave(i int32, rest string) { r.pairs[i].Start = r.pairs[i].KeyEnd - len(rest) }

func (r *reader) rawPair(i int32) query.Pair {
	if len(r.raw) == 0 {
		r.raw = slices.Grow(r.raw, len(r.pairs))[:len(r.pairs)]
		r.splitter().Split(r.raw, r.src, 0)
	}
	return r.raw[i]
}

// offsetOf returns where a pair starts in the input, or -1 if that was no text.
func (r *reader) offsetOf(i int32) int {
	if r.isDecoded {
		return -1
	}
	return r.rawPair(i).Start
}

func (r *reader) faultAt(i int32, err error) *fault {
	if err == nil {
		return nil
	}
	return &fault{offset: r.offsetOf(i), err: err}
}

var readers = sync.Pool{New: func() any { return &reader{pairs: make([]query.Pair, 64)} }}

func (o *Options) unmarshal(in input, v any) (err error) {
	if held, ok := v.(*any); ok && held != nil && reflect.ValueOf(*held).Kind() == reflect.Pointer {
		v = *held // as in encoding/json, the pointer in an interface is filled and not replaced
	}
	target := reflect.ValueOf(v)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return typeError(fmt.Errorf("%w: Unmarshal needs a pointer to a variable, as in &v, and got %s", ErrType, describeTarget(target)))
	}
	if values, ok := v.(*Values); ok {
		if in.decoded != nil {
			*values = *in.decoded
			return nil
		}
		*values, err = o.parse(in.src)
		return err
	}
	r, _ := readers.Get().(*reader)
	s, err := r.recent.Root(&o.types().reading, target.Type())
	if err != nil {
		return typeError(err)
	}
	if r.isDecoded = in.decoded != nil; r.isDecoded {
		err = r.startDecoded(o, in.decoded)
	} else {
		err = r.start(o, in.src, in.borrowed)
	}
	if err == nil {
		s, v := s.Elem, target.Elem()
		if s.Kind != shape.Struct || !r.isUTF8 || o.SkipEmpty || !r.quickFields(s, v) {
			err = r.form(s, v, r.allPairs()).asError()
		}
	}
	if r.src, r.text = "", ""; cap(r.pairs)+cap(r.groups) <= DefaultMaxPairs {
		readers.Put(r)
	}
	return err
}

func describeTarget(target reflect.Value) string {
	switch target.Kind() {
	case reflect.Invalid:
		return "nil"
	case reflect.Pointer:
		return "a nil " + target.Type().String()
	default:
		return target.Type().String()
	}
}

// start decodes and splits src.
func (r *reader) start(o *Options, src string, borrowed bool) (err error) {
	var pairs []query.Pair
	if r.text = src; !borrowed && o.Charset == nil && !o.Browser && kernel.Span(src, escape.Literals(true)) == len(src) {
		pairs, err = o.split(r.pairs[:cap(r.pairs)], src, false)
	} else {
		var text []byte
		pairs, text, err = o.decode(r.pairs[:cap(r.pairs)], src, false)
		r.text = kernel.String(text)
	}
	if err != nil {
		return err
	}
	r.Options, r.src, r.borrowed, r.isUTF8 = *o, src, borrowed, kernel.ValidUTF8(r.text) == len(r.text)
	r.pairs, r.sorted.FieldOf = pairs, r.sorted.FieldOf[:0]
	rest := strings.TrimPrefix(strings.TrimPrefix(src, "\uFEFF"), "?")
	if r.hasPrefix = len(rest) < len(src) && strings.HasPrefix(r.key(0), src[:len(src)-len(rest)]); r.hasPrefix {
		pairs[0].Start += len(src) - len(rest)
	}
	return nil
}

// allPairs readies the reader for groups, and returns the one of all the pairs.
func (r *reader) allPairs() group {
	n := len(r.pairs)
	r.next, r.raw, r.groups = slices.Grow(r.next[:0], n)[:n], r.raw[:0], r.groups[:0]
	if r.isDecoded {
		r.raw = append(r.raw, r.pairs...)
	}
	r.depthLeft, r.gapsLeft = r.maxDepth(), min(len(r.src), r.maxPairs())
	for i := range r.next {
		r.next[i] = int32(i + 1)
	}
	all := group{last: int32(n - 1), len: int32(n)}
	if r.hasPrefix && r.key(0) == "" && r.value(0) == "" {
		all.first, all.len = 1, all.len-1
	}
	if r.SkipEmpty {
		all = r.withValues(all)
	}
	return all
}

func (r *reader) withValues(g group) (kept group) {
	for i := range r.each(g) {
		if r.value(i) != "" || !r.pairs[i].HasValue() {
			r.add(&kept, i)
		}
	}
	return kept
}

// isURLValues reports whether a map can be filled without reflection, as url.Values can.
func isURLValues(s *shape.Shape) bool {
	isPlain := s.Key.Kind == shape.String && s.Elem.Kind == shape.List && s.Elem.Elem.Kind == shape.String
	return isPlain && (s.Type == reflect.TypeFor[url.Values]() || s.Type == reflect.TypeFor[map[string][]string]())
}

// form binds the whole form, whose keys start with a bare name.
func (r *reader) form(s *shape.Shape, v reflect.Value, all group) *fault {
	for ; s.Kind == shape.Pointer; s = s.Elem {
		v = pointee(s, v)
	}
	switch s.Kind {
	case shape.Struct:
		return r.fields(s, v, all, true)
	case shape.Map:
		if r.isUTF8 && v.IsNil() && isURLValues(s) {
			lists := newValueLists(int(all.len))
			for i := range r.each(all) {
				lists.add(r.key(i), r.value(i))
			}
			v.Set(reflect.ValueOf(lists.byKey))
			return nil
		}
		return r.entries(s, v, all, true)
	}
	return r.dynamic(reflect.TypeFor[map[string]any](), v, all, true)
}
