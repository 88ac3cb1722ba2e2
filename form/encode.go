package form

import (
	"errors"
	"slices"
	"sync"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/internal/shape"
)

// Encode returns the pairs as a query or a form body, in their order. Keys and
// values are escaped as by url.QueryEscape.
func (v Values) Encode() string {
	if v.Len() == 0 {
		return ""
	}
	w := newWriter()
	w.pairBatches(v)
	return w.finish()
}

// AppendEncode appends what [Values.Encode] returns to dst.
func (v Values) AppendEncode(dst []byte) []byte {
	w := newWriter()
	w.pairBatches(v)
	return w.appendTo(dst)
}

// MarshalText lets JSON hold a form as a string. It is like [Values.Encode], but a key that was parsed with no '=' gets none.
func (v Values) MarshalText() (text []byte, _ error) {
	for i, p := range v.copyPairs() {
		if i > 0 {
			text = append(text, '&')
		}
		if text = percent.AppendEncode(text, p.key, defaults.set()); !p.isBare {
			text = percent.AppendEncode(append(text, '='), p.value, defaults.set())
		}
	}
	return text, nil
}

// Encode is like [Values.Encode]. Only o's Set or Charset can make it fail.
func (o Options) Encode(v Values) (string, error) { return o.marshal(v) }

// A writer holds a form while it is written. Each pair in out starts with a '&'.
type writer struct {
	out     []byte
	key     []byte // of the value in hand, escaped
	scratch []byte // a value's text before it is escaped

	set        *percent.Set
	charset    Charset
	shapes     *shape.Cache
	recent     shape.Recent
	depth      int // the number of parts in key
	maxDepth   int
	plainStays bool // the set and the charset are the defaults, so names and numbers need no escapes

	opening, closing string // the brackets as the set writes them
}

// maxPooled is the most bytes of a buffer that is kept for the next call.
const maxPooled = 64 << 10

var writers = sync.Pool{New: func() any { return &writer{out: make([]byte, 0, 1<<10), scratch: make([]byte, 0, 256)} }}

func newWriter() *writer {
	w, _ := writers.Get().(*writer)
	w.out, w.key = w.out[:0], w.key[:0]
	return w
}

var errUnsafeSet = errors.New(`form: Options.Set keeps one of "%&=+#", which would change the form's meaning`)

func (w *writer) configure(o *Options) error {
	w.set, w.charset, w.shapes, w.depth, w.maxDepth = o.set(), o.Charset, &o.types().writing, 0, o.maxDepth()
	w.plainStays, w.opening, w.closing = o.Charset == nil, "%5B", "%5D"
	if o.Set == nil {
		return nil
	}
	if slices.ContainsFunc([]byte("%&=+#"), o.Set.Keeps) {
		return errUnsafeSet
	}
	w.plainStays = false
	w.opening, w.closing = string(percent.Encode("[", o.Set)), string(percent.Encode("]", o.Set))
	return nil
}

func (w *writer) release() {
	if cap(w.out)+cap(w.key)+cap(w.scratch) <= maxPooled {
		writers.Put(w)
	}
}

func (w *writer) result() []byte { return w.out[min(len("&"), len(w.out)):] }

// finish releases w and returns its output. A buffer that is too large to keep becomes the result.
func (w *writer) finish() string {
	if cap(w.out) > maxPooled {
		return kernel.String(w.result())
	}
	result := string(w.result())
	w.release()
	return result
}

// appendTo is like finish, but appends the output to dst.
func (w *writer) appendTo(dst []byte) []byte {
	dst = append(dst, w.result()...)
	w.release()
	return dst
}

// appendEscaped appends text in w's charset and set.
func (w *writer) appendEscaped(dst []byte, text string) ([]byte, *fault) {
	if w.charset == nil {
		return percent.AppendEncode(query.Reserve(dst, len(text)), text, w.set), nil
	}
	encoded, err := w.charset.Encode(text, w.set)
	if syntax, ok := errors.AsType[*percent.SyntaxError](err); ok {
		err = syntax.Err // its offset is in a value that the caller cannot see
	}
	return append(dst, encoded...), newFault(err)
}

func (w *writer) pairs(v Values) (f *fault) {
	if w.plainStays {
		w.pairBatches(v)
		return nil
	}
	for key, value := range v.All() {
		if w.out, f = w.appendEscaped(append(w.out, '&'), key); f != nil {
			return f
		}
		if w.out, f = w.appendEscaped(append(w.out, '='), value); f != nil {
			return f
		}
	}
	return nil
}
