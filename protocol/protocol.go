// Package protocol encodes for the places where the set, or what goes around it,
// is most often got wrong: S3 keys, OAuth 1 signatures, download names and
// mailto links.
package protocol

import (
	"cmp"
	"errors"
	"slices"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/sets"
)

// S3Path returns the path that names an object in a request to its bucket's
// host. It is also the canonical URI that Signature Version 4 signs.
//
// A key is not a file path, so a first '/', "//" and ".." are all kept. Package httpuri's
// NewRequest sends such a path as it is.
func S3Path(key string) percent.Encoded { return percent.Encoded(encodeAfter("/", key, sets.S3Key)) }

// OAuth1Params returns parameters as OAuth 1 signs them (RFC 5849 section
// 3.4.1.3.2): each name and value encoded, and then the pairs sorted and joined.
// It takes decoded parameters, such as a url.Values, and leaves out oauth_signature.
//
// In the signature base string the result is encoded once more, with [sets.OAuth1].
func OAuth1Params(params map[string][]string) string {
	type pair struct{ name, value percent.Encoded }
	pairs, size := make([]pair, 0, 16), 0
	for name, values := range params {
		if name == "oauth_signature" {
			continue
		}
		for _, value := range values {
			p := pair{percent.Encode(name, sets.OAuth1), percent.Encode(value, sets.OAuth1)}
			pairs, size = append(pairs, p), size+len(p.name)+len(p.value)+len("&=")
		}
	}
	// Sorting the joined pairs would put "a-b=" before "a=".
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.value, b.value)) })
	joined := make([]byte, 0, size)
	for i, p := range pairs {
		if i > 0 {
			joined = append(joined, '&')
		}
		joined = append(append(append(joined, p.name...), '='), p.value...)
	}
	return kernel.String(joined)
}

// ErrInvalidText means that text is not valid UTF-8.
var ErrInvalidText = errors.New("the text is not valid UTF-8")

// Filename returns the value of a Content-Disposition header's filename*
// parameter (RFC 8187), which takes no quotes.
//
// The error is a [*percent.SyntaxError] for [ErrInvalidText].
func Filename(name string) (string, error) {
	if valid := kernel.ValidUTF8(name); valid < len(name) {
		return "", &percent.SyntaxError{Offset: int64(valid), Err: ErrInvalidText}
	}
	return encodeAfter("UTF-8''", name, sets.RFC8187), nil
}

func encodeAfter(prefix, text string, set *percent.Set) string {
	out := kernel.Uncleared(len(prefix) + percent.EncodedLen(text, set))
	return kernel.String(percent.AppendEncode(out[:copy(out, prefix)], text, set))
}
