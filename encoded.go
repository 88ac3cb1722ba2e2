package percent

import (
	"strings"

	"github.com/percent/percent/internal/escape"
)

// Encoded is text whose escapes are not yet decoded.
type Encoded string

// Cut slices e around the first sep, which an escaped sep never matches. If
// there is none, it returns e, "", false.
func (e Encoded) Cut(sep byte) (before, after Encoded, found bool) {
	if i := strings.IndexByte(string(e), sep); i >= 0 {
		return e[:i], e[i+1:], true
	}
	return e, "", false
}

// ParseEscape returns the byte that token stands for. Anything but one '%' and
// two hex digits is a [*SyntaxError].
func ParseEscape(token Encoded) (byte, error) {
	c, ok := escape.At(token, 0)
	switch {
	case !ok:
		return 0, syntaxError(0, ErrEscape)
	case len(token) > escape.Len:
		return 0, syntaxError(escape.Len, ErrEscape)
	}
	return c, nil
}

// IsUnreserved reports whether c is a letter, a digit or one of "-._~": the
// characters that mean the same escaped or not (RFC 3986 section 2.3).
func IsUnreserved(c byte) bool {
	return escape.IsLetter(c) || escape.IsDigit(c) || c == '-' || c == '.' || c == '_' || c == '~'
}
