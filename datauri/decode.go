// Package datauri writes data: URIs, and reads them as browsers do, by section 6
// of the WHATWG Fetch Standard.
package datauri

import (
	"errors"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dataurl"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/sets"
	"github.com/percent/percent/whatwg"
)

// The reasons for which [Decode] refuses a URI.
var (
	ErrNotData = errors.New("not a data: URI")
	ErrNoComma = errors.New("no comma starts the data")
	ErrBase64  = errors.New("the data is not valid base64")
)

// Data is what a data: URI holds.
type Data struct {
	// MediaType has its type, subtype and parameter names in lower case. If the
	// URI has none, or one that does not parse, it is "text/plain;charset=US-ASCII".
	MediaType string

	// Body is in the media type's charset, if it is text.
	Body []byte

	// Fragment is the rest of the URI from its first '#' on, or "". It is not
	// part of the body: a '#' in the data has to be written "%23".
	Fragment string
}

// Decode reads a data: URI. As in a browser, a '+' is a plus, a '%' that starts
// no escape is itself, and raw tabs and line breaks are left out.
//
// The error is a [*percent.SyntaxError] for [ErrNotData], [ErrNoComma] or [ErrBase64].
func Decode(uri string) (Data, error) { return AppendDecode([]byte{}, uri) }

// AppendDecode is like [Decode], but the Body is dst with the data appended. After
// an error, dst's spare capacity may have been overwritten.
func AppendDecode(dst []byte, uri string) (Data, error) {
	rest, ok := afterScheme(uri)
	if !ok {
		return Data{}, &percent.SyntaxError{Err: ErrNotData}
	}
	var data Data
	if hash := strings.IndexByte(uri, '#'); hash >= 0 {
		uri, data.Fragment = uri[:hash], uri[hash:]
		rest, _, _ = strings.Cut(rest, "#")
	}
	parts, ok := dataurl.Split(rest)
	if !ok {
		return Data{}, &percent.SyntaxError{Offset: int64(len(uri)), Err: ErrNoComma}
	}
	if data.Body, ok = parts.AppendData(dst); !ok {
		return Data{}, &percent.SyntaxError{Offset: int64(base64Fault(uri)), Err: ErrBase64}
	}
	data.MediaType, _ = parts.MediaType()
	return data, nil
}

// unrepaired holds bytes that a browser leaves as they are in any part of a data: URI.
var unrepaired = kernel.NewClass(sets.WHATWGFragment.Keeps)

// afterScheme returns what follows "data:" once a browser has parsed uri.
func afterScheme(uri string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(uri, dataurl.Scheme)
	if ok && !strings.HasPrefix(rest, "/") && kernel.Span(rest, unrepaired) == len(rest) {
		return rest, true
	}
	u, _ := whatwg.Parse(uri) // a failure gives the zero URL
	return strings.CutPrefix(u.String(), dataurl.Scheme)
}

// base64Fault returns the offset in uri of the first byte of the data that is no
// base64 digit. If all are, their number is wrong, and it returns the end.
func base64Fault(uri string) int {
	for i := strings.IndexByte(uri, ',') + 1; i < len(uri); {
		c, next := escape.ByteAt(uri, i)
		if !dataurl.IsSpace(c) && !escape.IsLetter(c) && !escape.IsDigit(c) && c != '+' && c != '/' {
			return i
		}
		i = next
	}
	return len(uri)
}
