package formjson

import (
	"errors"
	"strconv"
	"sync"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/sets"
)

// The errors of [Encoder.Append], beside those of any JSON input.
var (
	ErrName    = errors.New(`a nested name with "][" or "]." would be read back as two`)
	ErrTooLong = errors.New("the result is too long: the limit is three times the input, plus 16 MiB")
)

// MaxGrowth is how much longer than three times its input a result may be. A
// long key is written again for each item of its list, so some bound is needed.
const MaxGrowth = 16 << 20

// An Encoder writes JSON objects as forms, as form.Marshal would but in the
// object's order. Numbers keep their digits.
type Encoder struct {
	Brackets bool         // the key of a list of single values ends in "[]"
	Charset  form.Charset // or nil for UTF-8
}

// Append appends the form for a JSON object.
func (e Encoder) Append(dst, src []byte) ([]byte, error) {
	w, _ := writers.Get().(*writer)
	w.Encoder, w.out, w.key, w.limit = e, dst, w.key[:0], len(dst)+3*len(src)+MaxGrowth
	err := w.read(src, w.object)
	out := w.out
	if w.out = nil; len(src) <= maxPooled {
		writers.Put(w)
	}
	if err != nil {
		return dst, err
	}
	return out[:max(len(out)-len("&"), len(dst))], nil
}

// A writer turns JSON's tokens into pairs. Each pair in out ends with a '&'.
type writer struct {
	Encoder
	tokens
	out   []byte
	key   []byte // of the value in hand, escaped
	limit int
}

var writers = sync.Pool{New: func() any { return new(writer) }}

const opening, closing = "%5B", "%5D"

func (w *writer) object() error {
	top, outer := w.in.StackDepth() == 0, len(w.key)
	if err := w.enter(); err != nil {
		return err
	}
	for w.in.PeekKind() != '}' {
		name, err := w.text()
		switch w.key = w.key[:outer]; {
		case err != nil:
			return err
		case top:
			w.key, err = w.appendEscaped(w.key, name)
		case !query.FitsBrackets(kernel.String(name)):
			return ErrName
		default:
			w.key, err = w.appendEscaped(append(w.key, opening...), name)
			w.key = append(w.key, closing...)
		}
		if err == nil {
			err = w.value()
		}
		if err != nil {
			return err
		}
	}
	return w.skipToken()
}

func (w *writer) value() error {
	switch w.in.PeekKind() {
	case '{':
		return w.object()
	case '[':
		return w.array()
	case 'n':
		return w.skipToken()
	}
	return w.pair()
}

func (w *writer) pair() error {
	text, err := w.text()
	if err != nil {
		return err
	}
	w.out, err = w.appendEscaped(append(append(w.out, w.key...), '='), text)
	if w.out = append(w.out, '&'); len(w.out) > w.limit {
		return ErrTooLong
	}
	return err
}

func (w *writer) appendEscaped(dst, text []byte) ([]byte, error) {
	if w.Charset == nil {
		return percent.AppendEncode(dst, text, sets.GoQuery), nil
	}
	encoded, err := w.Charset.Encode(kernel.String(text), sets.GoQuery)
	return append(dst, encoded...), errors.Unwrap(err) // the caller gives the offset in the JSON
}

// array repeats the key while the items are single values. At the first that is
// not, it gives them all their indexes.
func (w *writer) array() error {
	outer, start := len(w.key), len(w.out)
	if err := w.enter(); err != nil {
		return err
	}
	if w.Brackets {
		w.key = append(w.key, opening+closing...)
	}
	for {
		switch w.in.PeekKind() {
		case ']':
			return w.skipToken()
		case '{', '[':
			return w.indexed(outer, start)
		}
		if err := w.pair(); err != nil {
			return err
		}
	}
}

func (w *writer) indexed(outer, start int) error {
	index := int64(0)
	nextKey := func() {
		w.key = append(strconv.AppendInt(append(w.key[:outer], opening...), index, 10), closing...)
		index++
	}
	earlier := string(w.out[start:])
	w.out = w.out[:start]
	for pair := range query.Ampersand.Pairs(earlier) {
		nextKey()
		if w.out = append(append(w.out, w.key...), earlier[pair.KeyEnd:pair.End+len("&")]...); len(w.out) > w.limit {
			return ErrTooLong
		}
	}
	for w.in.PeekKind() != ']' {
		nextKey()
		before, keyLen := len(w.out), len(w.key)
		if err := w.value(); err != nil {
			return err
		}
		if len(w.out) == before { // an empty value keeps the item's place
			if w.out = append(append(w.out, w.key[:keyLen]...), "=&"...); len(w.out) > w.limit {
				return ErrTooLong
			}
		}
	}
	return w.skipToken()
}
