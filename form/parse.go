package form

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
)

// Parse decodes a query, without its '?', or a form body. Only '&' separates the
// pairs, and a key with no '=' has the empty value. The result does not refer to src.
//
// On bad input it returns no pairs and a [*percent.SyntaxError].
func Parse[T ~string | ~[]byte](src T) (Values, error) { return defaults.parse(kernel.String(src)) }

// Parse is like the function [Parse].
func (o Options) Parse(src string) (Values, error) { return o.parse(src) }

// UnmarshalText sets v to what [Parse] returns. On an error it leaves v as it was.
func (v *Values) UnmarshalText(text []byte) error {
	parsed, err := Parse(text)
	if err == nil {
		*v = parsed
	}
	return err
}

func (o *Options) parse(src string) (Values, error) {
	if src == "" {
		return Values{}, nil
	}
	var room [16]query.Pair
	pairs, text, err := o.decode(room[:], src, true)
	if err != nil {
		return Values{}, err
	}
	v := Values{parsed: kernel.NewIndex(text, pairs)}
	if len(pairs) >= manyPairs {
		v.list = &list{keys: new(keyTable)}
	}
	return v, nil
}

// decode returns src decoded, and where the pairs lie in that text. The pairs are
// in room if they fit. If the text is to be indexed, it has the capacity for that.
func (o *Options) decode(room []query.Pair, src string, indexed bool) (pairs []query.Pair, text []byte, err error) {
	if o.Charset != nil {
		return o.decodeEach(room, src)
	}
	// Splitting gives the text's size, or a quick refusal. But a short text that is not
	// indexed is decoded first, so that it has reached memory by the time that it is read.
	var escapeErr error
	decodeFirst := !indexed && len(src) <= 512
	if decodeFirst {
		text, escapeErr = decodeAll(src, len(src))
	}
	if pairs, err = o.split(room, src, true); err != nil {
		return nil, nil, err
	}
	if size := len(src); !decodeFirst {
		if len(pairs) > 0 && src[size-1] != '&' {
			size = max(pairs[len(pairs)-1].End, 0) // a stray '%' can make it too small
		}
		text, escapeErr = decodeAll(src, size+kernel.IndexLen(len(pairs)))
	}
	if escapeErr != nil && (o.Lenient || o.Browser) || o.Browser && kernel.ValidUTF8(text) < len(text) {
		return o.decodeEach(room, src)
	}
	return pairs, text, escapeErr
}

func decodeAll(src string, capacity int) ([]byte, error) {
	return percent.AppendDecode(make([]byte, 0, capacity), percent.Encoded(src), percent.Plus)
}

// split returns where the pairs lie, either in src or once it is decoded.
func (o *Options) split(room []query.Pair, src string, decoded bool) ([]query.Pair, error) {
	if len(src) >= math.MaxInt32 {
		return nil, &percent.SyntaxError{Offset: math.MaxInt32, Err: ErrTooLong}
	}
	splitter, limit := o.splitter(), o.maxPairs()
	for {
		var n int
		if decoded {
			n = splitter.SplitDecoded(room, src)
		} else {
			n = splitter.Split(room, src, 0)
		}
		if n > limit {
			splitter.Split(room, src, 0)
			return nil, &percent.SyntaxError{Offset: int64(room[limit].Start), Err: o.tooMany()}
		}
		if n < len(room) {
			return room[:n], nil
		}
		most := 1 + strings.Count(src, "&")
		if o.Semicolons {
			most += strings.Count(src, ";")
		}
		room = make([]query.Pair, min(most, limit)+1)
	}
}

func (o *Options) tooMany() error {
	return fmt.Errorf("%w: the limit is %d", ErrTooManyPairs, o.maxPairs())
}

// decodeEach is decode for when a '%' need not stand for one byte in three.
func (o *Options) decodeEach(room []query.Pair, src string) (pairs []query.Pair, text []byte, err error) {
	if pairs, err = o.split(room, src, false); err != nil {
		return nil, nil, err
	}
	text = make([]byte, 0, len(src)+len("&"))
	for i, raw := range pairs {
		key, err := o.decodePiece(raw.Key(src), raw.Start)
		if err != nil {
			return nil, nil, err
		}
		value, err := o.decodePiece(raw.Value(src), raw.ValueStart())
		if err != nil {
			return nil, nil, err
		}
		start := len(text)
		if text = append(text, key...); raw.HasValue() {
			text = append(append(text, '='), value...)
		}
		text = append(text, '&')
		if len(text) >= math.MaxInt32 {
			return nil, nil, &percent.SyntaxError{Offset: int64(raw.Start), Err: ErrTooLong}
		}
		pairs[i] = query.Pair{Start: start, KeyEnd: start + len(key), End: len(text) - len("&")}
	}
	return pairs, text, nil
}

// decodePiece decodes one key, value or item, which lies at offset in the input.
func (o *Options) decodePiece(piece string, offset int) (text string, err error) {
	mode := percent.Plus
	if o.Lenient || o.Browser {
		mode |= percent.Lenient
	}
	if o.Charset != nil {
		text, err = o.Charset.Decode(percent.Encoded(piece), mode)
	} else {
		text, err = percent.Decode(percent.Encoded(piece), mode)
	}
	if syntax, ok := errors.AsType[*percent.SyntaxError](err); ok {
		syntax.Offset += int64(offset)
	}
	if o.Browser && kernel.ValidUTF8(text) < len(text) {
		return unicode.UTF8.NewDecoder().String(text)
	}
	return text, err
}
