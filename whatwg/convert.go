package whatwg

import (
	"log/slog"
	"strings"

	"github.com/percent/percent/internal/secret"
	"github.com/percent/percent/uri"
)

// URI converts u to an RFC 3986 URI, whose path and query can be split and
// decoded. It escapes what browsers send raw though RFC 3986 forbids it, such
// as '|' and a stray '%', so each value decodes to the bytes that it has in u.
func (u URL) URI() (uri.URI, error) { return uri.Sanitize(u.href) }

// Clone returns u with a copy of its text. A URL shares memory with the string
// that it was parsed from, so a link that is kept would keep its whole page.
func (u URL) Clone() URL {
	u.href = strings.Clone(u.href)
	return u
}

// Redacted returns the URL's string with "xxxxx" for each password and token, in
// the login or in a parameter, at any depth of nesting.
func (u URL) Redacted() string { return secret.RedactURL(u.href) }

// LogValue makes [log/slog] write the redacted form.
func (u URL) LogValue() slog.Value { return slog.StringValue(u.Redacted()) }

// AppendText appends the URL's string to dst. It never fails.
func (u URL) AppendText(dst []byte) ([]byte, error) { return append(dst, u.href...), nil }

// MarshalText returns the URL's string. It never fails.
func (u URL) MarshalText() ([]byte, error) { return []byte(u.href), nil }

// UnmarshalText sets u to what [Parse] makes of text, or leaves it alone and
// returns the error. Empty text gives the zero URL.
func (u *URL) UnmarshalText(text []byte) error { return u.set(string(text)) }

// AppendBinary is [URL.AppendText].
func (u URL) AppendBinary(dst []byte) ([]byte, error) { return u.AppendText(dst) }

// MarshalBinary is [URL.MarshalText].
func (u URL) MarshalBinary() ([]byte, error) { return u.MarshalText() }

// UnmarshalBinary is [URL.UnmarshalText].
func (u *URL) UnmarshalBinary(data []byte) error { return u.UnmarshalText(data) }

func (u *URL) set(text string) error {
	parsed, err := Parse(text)
	if err != nil && text != "" {
		return err
	}
	*u = parsed
	return nil
}
