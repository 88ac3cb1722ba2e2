package uri

import (
	"iter"
	"log/slog"
	"unicode"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/internal/secret"
)

// A Query is an encoded query without its '?', or a form body: Query(body).
// It can be split but not decoded, since decoding a whole query would turn "%26"
// into a separator.
type Query string

// String returns the query as it was written.
func (q Query) String() string { return string(q) }

// LogValue makes [log/slog] write the query with "xxxxx" for each secret, as [URI.Redacted] does.
func (q Query) LogValue() slog.Value { return slog.StringValue(secret.RedactURL("?" + string(q))[1:]) }

// A Param is one parameter of a query, split at its first '=' and still encoded.
type Param struct {
	Key, Value percent.Encoded
	HasValue   bool // false for "flag", true for "flag="
	Offset     int  // of the key in the query; the value follows at Offset+len(Key)+1
}

// A Plus says what a '+' in a query stands for.
type Plus uint8

const (
	// PlusLiteral takes a '+' for a plus, as RFC 3986 does.
	PlusLiteral Plus = iota

	// PlusSpace takes it for a space, as HTML forms do.
	PlusSpace

	// PlusEither lets each '+' match a plus or a space.
	PlusEither
)

// Params yields the parameters in order, duplicates too. Only '&' separates
// them, and the empty text between two '&' is none.
func (q Query) Params() iter.Seq[Param] { return q.ParamsSep("&") }

// ParamsSep is like [Query.Params], but each of the given ASCII characters is a
// separator: "&;" reads the queries of old CGI programs.
func (q Query) ParamsSep(separators string) iter.Seq[Param] {
	return func(yield func(Param) bool) {
		for pair := range query.At(separators).Pairs(string(q)) {
			if !yield(q.param(pair)) {
				return
			}
		}
	}
}

func (q Query) param(p query.Pair) Param {
	return Param{percent.Encoded(p.Key(string(q))), percent.Encoded(p.Value(string(q))), p.HasValue(), p.Start}
}

// Lookup returns the first parameter whose key, decoded once, is key.
func (q Query) Lookup(key string, plus Plus) (param Param, found bool) {
	for pair := range query.Ampersand.Pairs(string(q)) {
		if decodesTo(percent.Encoded(pair.Key(string(q))), key, plus) {
			return q.param(pair), true
		}
	}
	return Param{}, false
}

// KeyIs reports whether the key, decoded once, is key.
func (p Param) KeyIs(key string, plus Plus) bool { return decodesTo(p.Key, key, plus) }

// decodesTo reports whether text, decoded leniently, is data.
func decodesTo(text percent.Encoded, data string, plus Plus) bool {
	if len(text) < len(data) {
		return false
	}
	i := 0
	for n := range len(data) {
		if i == len(text) {
			return false
		}
		c, want, size := text[i], data[n], 1
		if c == '+' && (plus == PlusSpace || plus == PlusEither && want == ' ') {
			c = ' '
		} else if escaped, ok := escape.At(text, i); ok {
			c, size = escaped, escapeLen
		}
		if c != want {
			return false
		}
		i += size
	}
	return i == len(text)
}

func decodesToInAnyCase(text, data string, plus Plus) bool {
	i := 0
	for n, want := range data {
		if i == len(text) {
			return false
		}
		r, next, ok := escape.RuneAt(text, i)
		if text[i] == '+' && (plus == PlusSpace || plus == PlusEither && want == ' ') {
			r = ' '
		}
		if c, _ := escape.ByteAt(text, i); foldCase(r) != foldCase(want) || !ok && c != data[n] {
			return false
		}
		i = next
	}
	return i == len(text)
}

func foldCase(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }
