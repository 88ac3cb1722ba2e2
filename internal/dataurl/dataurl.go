// Package dataurl reads a data: URL as section 6 of the Fetch Standard does.
// It is the one parser under package datauri and the comparison of URIs.
package dataurl

import (
	"bytes"
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
)

// Scheme starts every data: URL, in any case.
const Scheme = "data:"

// A URL is a data: URL, split but not decoded.
type URL struct {
	Header   string // what stands before the comma, less any ";base64"; it is never decoded
	IsBase64 bool
	Body     percent.Encoded
}

// Split takes what stands between a URL's scheme and its fragment, and reports
// whether it has the comma that starts the data. The text must have no control
// characters, as is so of a valid URI and of a URL that a browser has parsed.
func Split(text string) (u URL, ok bool) {
	header, body, ok := strings.Cut(text, ",")
	u.Header, u.Body = strings.Trim(header, " "), percent.Encoded(body)
	if i := strings.LastIndexByte(u.Header, ';'); i >= 0 && strings.EqualFold(strings.TrimLeft(u.Header[i+1:], " "), "base64") {
		u.Header, u.IsBase64 = u.Header[:i], true
	}
	return u, ok
}

// MediaType returns the media type that a browser gives u, serialized. It also
// reports whether that says all that the header does.
func (u URL) MediaType() (mediaType string, whole bool) {
	const fallback = "text/plain;charset=US-ASCII"
	header := u.Header
	if header == "" {
		return fallback, true
	}
	if IsPlainType(header) || isPlainWithCharset(header) {
		return header, true
	}
	if header[0] == ';' {
		header = "text/plain" + header
	}
	if mediaType, whole = RewriteMediaType(header, quote); mediaType == "" {
		return fallback, false
	}
	return mediaType, whole
}

// AppendData appends the decoded body. It fails only for bad base64.
func (u URL) AppendData(dst []byte) (_ []byte, ok bool) {
	if !u.IsBase64 {
		return appendUnescaped(dst, u.Body), true
	}
	// This is the Infra Standard's forgiving-base64 decode.
	text := kernel.Bytes(u.Body)
	if bytes.IndexByte(text, '%') >= 0 || bytes.IndexByte(text, ' ') >= 0 {
		text = slices.DeleteFunc(appendUnescaped(nil, u.Body), IsSpace)
	}
	if len(text)%4 == 0 {
		text = bytes.TrimSuffix(bytes.TrimSuffix(text, []byte("=")), []byte("="))
	}
	return kernel.AppendFromBase64(dst, text)
}

// IsSpace reports whether c is white space, which base64 data may hold anywhere.
func IsSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r' }

func appendUnescaped(dst []byte, body percent.Encoded) []byte {
	if cap(dst) == 0 {
		dst = make([]byte, 0, len(body))
	}
	dst, _ = percent.AppendDecode(dst, body, percent.Lenient) // cannot fail
	return dst
}
