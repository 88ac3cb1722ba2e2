package httpuri

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
)

// MaxBodyLen is the length of the longest body that [Bind] reads, as in net/http.
const MaxBodyLen = 10 << 20

var errCompressed = errors.New("httpuri: the form has a Content-Encoding")

// Bind reads the request's query and its form body, if it has one, into the struct
// or map that v points to, as [form.Unmarshal] does. A key for a single value may
// stand in only one of the two.
//
// A body of type application/x-www-form-urlencoded can be read again afterwards. Of
// multipart/form-data it binds the values, and leaves the files to
// [http.Request.FormFile]. A body of any other type is not touched.
//
// A body over [MaxBodyLen] is an [*http.MaxBytesError], and is not read if its length
// is declared. An error that is [form.ErrType] is the program's fault. Any other
// is the client's, and is fit to show: it holds no value.
func Bind(r *http.Request, v any) error {
	query := r.URL.RawQuery
	body, err := formBody(r)
	switch {
	case err != nil:
		return err
	case len(body) == 0:
		return form.Unmarshal(query, v)
	case query == "":
		return inBody(form.Unmarshal(body, v), 0)
	}
	both := make([]byte, 0, len(query)+len("&")+len(body))
	return inBody(form.Unmarshal(append(append(append(both, query...), '&'), body...), v), len(query)+len("&"))
}

// formBody returns the values of the request's body, encoded as a query.
func formBody(r *http.Request) ([]byte, error) {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	mediaType = strings.TrimSpace(mediaType)
	multipart := strings.EqualFold(mediaType, "multipart/form-data")
	if r.Body == nil || !multipart && !strings.EqualFold(mediaType, "application/x-www-form-urlencoded") {
		return nil, nil
	}
	if r.ContentLength > MaxBodyLen {
		return nil, &http.MaxBytesError{Limit: MaxBodyLen}
	}
	if coding := r.Header.Get("Content-Encoding"); coding != "" && !strings.EqualFold(coding, "identity") {
		return nil, errCompressed
	}
	if multipart {
		return multipartBody(r)
	}

	// A declared length costs the client nothing, so it reserves only so much.
	body := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), 64<<10)+bytes.MinRead))
	if _, err := body.ReadFrom(http.MaxBytesReader(nil, r.Body, MaxBodyLen)); err != nil {
		return nil, err
	}
	if body.Len() == 0 {
		return encode(r.PostForm), nil // middleware may have called ParseForm
	}
	r.Body = replayed{bytes.NewReader(body.Bytes()), r.Body}
	return body.Bytes(), nil
}

type replayed struct {
	io.Reader
	io.Closer
}

func multipartBody(r *http.Request) ([]byte, error) {
	r.Body = http.MaxBytesReader(nil, r.Body, MaxBodyLen)
	// This also fails for a query that net/url refuses, and its errors quote the input.
	err := r.ParseMultipartForm(MaxBodyLen)
	if tooLong, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, tooLong
	}
	if r.MultipartForm == nil {
		return nil, errors.New("httpuri: the body is not valid multipart/form-data")
	}
	return encode(r.MultipartForm.Value), nil
}

func encode(values url.Values) []byte { return form.FromURLValues(values).AppendEncode(nil) }

// inBody makes an error's offset count from the start of the body, if it lies there.
func inBody(err error, start int) error {
	if syntax, ok := errors.AsType[*percent.SyntaxError](err); ok && syntax.Offset >= int64(start) {
		syntax.Offset -= int64(start)
	} else if field, ok := errors.AsType[*form.FieldError](err); ok && field.Offset >= start {
		field.Offset -= start
	} else {
		return err
	}
	return fmt.Errorf("in the body: %w", err)
}
