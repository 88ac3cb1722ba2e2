package form

import (
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
)

// UnmarshalValues is like [Options.Unmarshal] for pairs that are decoded already,
// such as a multipart form's. So the options for decoding play no part, each comma
// separates the items of a comma list, and an error has no offset.
//
// Pairs that come from [FromURLValues] or [Values.Sort] have lost their order. A list
// like "a[][id]" must then have the same fields in each item, or it is an [ErrOrder].
func (o Options) UnmarshalValues(values Values, v any) error {
	if values.Len() > o.maxPairs() {
		return &percent.SyntaxError{Err: o.tooMany()}
	}
	return o.unmarshal(input{decoded: &values}, v)
}

// startDecoded is [reader.start] for pairs. Those that were parsed are not copied.
func (r *reader) startDecoded(o *Options, values *Values) error {
	r.text, r.pairs = values.parsed.Unpack(r.pairs[:0])
	if added := values.addedPairs(); len(added) > 0 {
		size := len(r.text)
		for _, p := range added {
			size += len("&=") + len(p.key) + len(p.value)
		}
		text := append(make([]byte, 0, size), r.text...)
		for _, p := range added {
			start := len(text) + len("&")
			if text = append(append(text, '&'), p.key...); !p.isBare {
				text = append(append(text, '='), p.value...)
			}
			r.pairs = append(r.pairs, query.Pair{Start: start, KeyEnd: start + len(p.key), End: len(text)})
		}
		r.text = kernel.String(text)
	}
	r.Options, r.src, r.isUTF8 = *o, r.text, kernel.ValidUTF8(r.text) == len(r.text)
	r.hasPrefix, r.sorted.FieldOf = false, r.sorted.FieldOf[:0]
	if values.isSorted() && strings.IndexByte(r.text, '[') >= 0 {
		if list, ok := query.Interleave(r.pairs, func(p query.Pair) string { return p.Key(r.text) }); !ok {
			return &FieldError{Offset: -1, Key: list, Err: ErrOrder}
		}
	}
	return nil
}
