package httpuri

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

// DefaultMaxBodyLen is the length of the longest body that [Bind] reads, as in net/http.
const DefaultMaxBodyLen = 10 << 20

// Bind reads the request's query and its form body, if it has one, into the struct
// or map that v points to, as [form.Unmarshal] does. A key for a single value may
// stand in both only with the same value.
//
// A body of type application/x-www-form-urlencoded can be read again afterwards. Of
// multipart/form-data it binds the values, and leaves the files to
// [http.Request.FormFile]. A body of any other type is not touched.
//
// A body over [DefaultMaxBodyLen] is an [*http.MaxBytesError], and is not read if its
// length is declared. An error that is [form.ErrType] is the program's fault. Any
// other is the client's, and is fit to show: it holds no value.
func Bind(r *http.Request, v any) error { return Binder{}.Bind(r, v) }

// A Binder is [Bind] with other rules. The zero Binder has the same ones.
type Binder struct {
	Form       form.Options
	MaxBodyLen int64 // or DefaultMaxBodyLen if it is 0
}

// Bind is the function [Bind] under b's rules.
func (b Binder) Bind(r *http.Request, v any) error {
	body, kind, err := formBody(r, cmp.Or(b.MaxBodyLen, DefaultMaxBodyLen))
	if err != nil {
		return err
	}
	text, start := r.URL.RawQuery, 0
	if len(body) == 0 {
		err = b.Form.Unmarshal(text, v)
		if kind == notForm && r.ContentLength != 0 && errors.Is(err, form.ErrRequired) {
			return fmt.Errorf("%w; the body was not read, as its Content-Type is not a form's", err)
		}
		return err
	}
	if text == "" {
		text = kernel.String(body) // nothing writes to it again
	} else {
		// Unmarshal skips a byte-order mark only at the start. Separators in its place keep the offsets.
		pairs := strings.TrimPrefix(kernel.String(body), "\uFEFF")
		text, start = text+strings.Repeat("&", 1+len(body)-len(pairs))+pairs, len(text)+len("&")
	}
	err = b.Form.Unmarshal(text, v)
	for range mostEchoes {
		repeated, ok := errors.AsType[*form.FieldError](err)
		if !ok || !errors.Is(err, form.ErrRepeated) || repeated.Offset < start {
			break
		}
		if text, ok = withoutEcho(text, start, repeated.Offset); !ok {
			break
		}
		err = b.Form.Unmarshal(text, v)
	}
	return inBody(err, start, kind)
}

// mostEchoes bounds how often a form is read again.
const mostEchoes = 16

// withoutEcho blanks the pair of the query, text[:start], that the body repeats at
// offset. A login form that posts to its own address sends its "next" in both.
func withoutEcho(text string, start, offset int) (_ string, found bool) {
	pair, _, _ := strings.Cut(text[offset:], "&")
	key, value, _ := percent.Encoded(pair).Cut('=')
	data := func(leaf percent.Encoded) string {
		decoded, _ := percent.Decode(leaf, percent.Plus|percent.Lenient) // cannot fail
		return decoded
	}
	echo, found := uri.Query(text[:start]).Lookup(data(key), uri.PlusSpace)
	if !found || data(echo.Value) != data(value) {
		return text, false
	}
	end := echo.Offset + strings.IndexByte(text[echo.Offset:], '&')
	return text[:echo.Offset] + strings.Repeat("&", end-echo.Offset) + text[end:], true
}

// inBody makes an error's offset count from the start of the body, if it lies there.
func inBody(err error, start int, kind bodyKind) error {
	if syntax, ok := errors.AsType[*percent.SyntaxError](err); ok && syntax.Offset >= int64(start) {
		syntax.Offset -= int64(start)
	} else if field, ok := errors.AsType[*form.FieldError](err); ok && field.Offset >= start {
		if field.Offset -= start; kind == multipart {
			field.Offset = -1 // it would be into our own encoding
		}
	} else {
		return err
	}
	return fmt.Errorf("in the body: %w", err)
}
