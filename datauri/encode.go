package datauri

import (
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dataurl"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/sets"
)

// ErrMediaType means that a media type is malformed, or that no URI can hold it.
var ErrMediaType = errors.New("the media type is not type/subtype with name=value parameters, in characters that a URI can hold")

// A Form is a way to write the data.
type Form uint8

// The forms.
const (
	Shortest Form = iota // whichever gives the shorter URI; Escaped if they tie
	Escaped
	Base64
)

const base64Mark = ";base64"

// bodySet also escapes what would end or change the URI in an HTML attribute or in CSS's url().
var bodySet = sync.OnceValue(func() *percent.Set { return percent.Component.Keep("!$*,/:;=@") })

// valueSet is for the value of a media type's parameter, which a ';' or a ',' would end.
var valueSet = sync.OnceValue(func() *percent.Set { return percent.Component.Keep("!$*+/:=@") })

// Encode returns a data: URI for body. A parameter's value is written without
// quotes, and with escapes where it needs them (RFC 2397 section 3).
//
// An empty mediaType means text. It is left out, unless body is UTF-8 beyond
// ASCII, which a browser would garble without ";charset=utf-8".
//
// The error is [ErrMediaType].
func Encode(mediaType string, body []byte, form Form) (string, error) {
	uri, err := AppendEncode(nil, mediaType, body, form)
	return kernel.String(uri), err
}

// AppendEncode appends what [Encode] returns to dst.
func AppendEncode(dst []byte, mediaType string, body []byte, form Form) ([]byte, error) {
	mediaType, ok := header(mediaType, body)
	if !ok {
		return dst, ErrMediaType
	}
	size := len(base64Mark) + base64.StdEncoding.EncodedLen(len(body))
	if form != Base64 {
		if escaped := percent.EncodedLen(body, bodySet()); form == Escaped || escaped <= size {
			form, size = Escaped, escaped
		}
	}
	if size += len(dataurl.Scheme) + len(mediaType) + len(","); dst == nil {
		dst = make([]byte, 0, size) // quicker than to grow it
	}
	dst = slices.Grow(dst, size)
	dst = append(append(dst, dataurl.Scheme...), mediaType...)
	if form == Escaped {
		return percent.AppendEncode(append(dst, ','), body, bodySet()), nil
	}
	return kernel.AppendBase64(append(dst, base64Mark+","...), body), nil
}

// header returns a media type as it stands in a URI.
func header(mediaType string, body []byte) (_ string, ok bool) {
	if mediaType == "" {
		if escape.IsASCII(kernel.String(body)) || kernel.ValidUTF8(body) < len(body) {
			return "", true
		}
		return ";charset=utf-8", true
	}
	if dataurl.IsPlainType(mediaType) {
		return mediaType, true
	}
	if strings.ContainsFunc(mediaType, unicode.IsControl) {
		return "", false
	}
	hasEmptyValue := false // only quotes could hold one
	written, whole := dataurl.RewriteMediaType(mediaType, func(value string) string {
		hasEmptyValue = hasEmptyValue || value == ""
		return string(percent.Repair(percent.Encoded(value), valueSet()))
	})
	// A name is never decoded, so an escape in it would make it another name.
	fits := percent.Repair(percent.Encoded(written), sets.RFC3986Path) == percent.Encoded(written)
	return written, whole && fits && !hasEmptyValue
}
