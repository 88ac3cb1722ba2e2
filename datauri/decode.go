// Package datauri writes data: URIs, and reads them as browsers do, by section 6
// of the WHATWG Fetch Standard.
package datauri

import (
	"bytes"
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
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
func Decode(uri string) (Data, error) {
	u, err := whatwg.Parse(uri)
	if err != nil || u.Protocol() != scheme {
		return Data{}, &percent.SyntaxError{Err: ErrNotData}
	}
	var data Data
	rest := u.String()[len(scheme):]
	if hash := strings.IndexByte(uri, '#'); hash >= 0 {
		uri, data.Fragment = uri[:hash], uri[hash:]
		rest, _, _ = strings.Cut(rest, "#")
	}
	header, body, ok := strings.Cut(rest, ",")
	if !ok {
		return Data{}, &percent.SyntaxError{Offset: int64(len(uri)), Err: ErrNoComma}
	}
	var isBase64 bool
	if data.MediaType, isBase64 = parseHeader(header); !isBase64 {
		data.Body = unescape(body)
	} else if data.Body, ok = decodeBase64(body); !ok {
		return Data{}, &percent.SyntaxError{Offset: int64(base64Fault(uri)), Err: ErrBase64}
	}
	return data, nil
}

const (
	scheme      = "data:"
	defaultType = "text/plain;charset=US-ASCII"
)

func unescape(body string) []byte {
	decoded, _ := percent.AppendDecode(make([]byte, 0, len(body)+32), percent.Encoded(body), percent.Lenient) // cannot fail
	return decoded
}

// parseHeader reads what stands before the comma. The URL parser has escaped any
// white space in it but the space itself.
func parseHeader(header string) (mediaType string, isBase64 bool) {
	header = strings.Trim(header, " ")
	if i := strings.LastIndexByte(header, ';'); i >= 0 && strings.EqualFold(strings.TrimLeft(header[i+1:], " "), "base64") {
		header, isBase64 = header[:i], true
	}
	if strings.HasPrefix(header, ";") {
		header = "text/plain" + header
	}
	if mediaType, _ = parseMediaType(header); mediaType == "" {
		mediaType = defaultType
	}
	return mediaType, isBase64
}

// decodeBase64 is the Infra Standard's forgiving-base64 decode, after the escapes.
func decodeBase64(body string) (decoded []byte, ok bool) {
	text := kernel.Bytes(body)
	if strings.IndexByte(body, '%') >= 0 || strings.IndexByte(body, ' ') >= 0 {
		text = slices.DeleteFunc(unescape(body), isSpace)
	}
	if len(text)%4 == 0 {
		text = bytes.TrimSuffix(bytes.TrimSuffix(text, []byte("=")), []byte("="))
	}
	decoded, err := base64.RawStdEncoding.AppendDecode([]byte{}, text)
	return decoded, err == nil
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r' }

// base64Fault returns the offset in uri of the first byte of the data that is no
// base64 digit. If all are, their number is wrong, and it returns the end.
func base64Fault(uri string) int {
	for i := strings.IndexByte(uri, ',') + 1; i < len(uri); {
		c, next := escape.ByteAt(uri, i)
		if !isSpace(c) && !isAlphanumeric(c) && c != '+' && c != '/' {
			return i
		}
		i = next
	}
	return len(uri)
}
