package httpuri

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
	"github.com/percent/percent/internal/query"
)

var errCompressed = errors.New("httpuri: the form has a Content-Encoding")

type bodyKind uint8

const (
	notForm bodyKind = iota
	urlEncoded
	multipart
)

// formBody returns the values of the request's body, encoded as a query.
func formBody(r *http.Request, limit int64) (body []byte, kind bodyKind, err error) {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	switch mediaType = strings.TrimSpace(mediaType); {
	case r.Body == nil:
		return nil, notForm, nil
	case strings.EqualFold(mediaType, "application/x-www-form-urlencoded"):
		kind = urlEncoded
	case strings.EqualFold(mediaType, "multipart/form-data"):
		kind = multipart
	default:
		return nil, notForm, nil
	}
	switch coding := r.Header.Get("Content-Encoding"); {
	case r.MultipartForm != nil && r.PostForm != nil: // the handler has parsed it, under a limit of its own
		body, err = encode(r.MultipartForm.Value)
	case r.ContentLength > limit:
		err = &http.MaxBytesError{Limit: limit}
	case coding != "" && !strings.EqualFold(coding, "identity"):
		err = errCompressed
	case kind == multipart:
		body, err = multipartBody(r, limit)
	default:
		body, err = urlEncodedBody(r, limit)
	}
	return body, kind, err
}

func urlEncodedBody(r *http.Request, limit int64) ([]byte, error) {
	// A declared length costs the client nothing, so it reserves only so much.
	body := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), 64<<10)+bytes.MinRead))
	if _, err := body.ReadFrom(http.MaxBytesReader(nil, r.Body, limit)); err != nil {
		return nil, err
	}
	if body.Len() == 0 {
		return encode(r.PostForm) // middleware may have called ParseForm
	}
	r.Body = replayed{bytes.NewReader(body.Bytes()), r.Body}
	return body.Bytes(), nil
}

type replayed struct {
	io.Reader
	io.Closer
}

func multipartBody(r *http.Request, limit int64) ([]byte, error) {
	r.Body = http.MaxBytesReader(nil, r.Body, limit)
	// This also fails for a query that net/url refuses, and its errors quote the input.
	err := r.ParseMultipartForm(DefaultMaxBodyLen)
	if tooLong, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, tooLong
	}
	if r.MultipartForm == nil {
		return nil, errors.New("httpuri: the body is not valid multipart/form-data")
	}
	return encode(r.MultipartForm.Value)
}

// encode writes pairs that net/http has decoded, so that they bind as by [form.Options.UnmarshalValues].
func encode(values url.Values) ([]byte, error) {
	var pairs [][2]string
	for key, value := range form.FromURLValues(values).All() {
		pairs = append(pairs, [2]string{key, value})
	}
	if list, ok := query.Interleave(pairs, func(pair [2]string) string { return pair[0] }); !ok {
		return nil, &form.FieldError{Offset: -1, Key: list, Err: form.ErrOrder}
	}
	var ordered form.Values
	for _, pair := range pairs {
		ordered.Add(pair[0], pair[1])
	}
	return form.Options{Set: keepingCommas()}.AppendMarshal(nil, ordered)
}

var keepingCommas = sync.OnceValue(func() *percent.Set { return percent.Component.Keep(",") })
