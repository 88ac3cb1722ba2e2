package uri

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/sets"
)

// What may stand unescaped in each place (RFC 3986 appendix A).
var (
	userinfoChars   = kernel.NewClass(sets.RFC3986Userinfo.Keeps)
	hostChars       = kernel.NewClass(sets.RFC3986Host.Keeps)
	lowerHostChars  = kernel.NewClass(func(c byte) bool { return hostChars.Has(c) && !isUpper(c) })
	pathChars       = kernel.NewClass(sets.RFC3986Path.Keeps)
	queryChars      = kernel.NewClass(sets.RFC3986Query.Keeps) // a fragment has the same
	unreservedChars = kernel.NewClass(percent.IsUnreserved)
	notPercent      = escape.Literals(false)
	schemeChars     = kernel.NewClass(func(c byte) bool {
		return escape.IsLetter(c) || escape.IsDigit(c) || c == '+' || c == '-' || c == '.'
	})
)

// What may stand in an IRI that is known to be UTF-8, less the characters that need a closer look.
var (
	iriPathChars  = kernel.NewClass(func(c byte) bool { return pathChars.Has(c) || isOfPlainUCSChar(c) })
	iriQueryChars = kernel.NewClass(func(c byte) bool { return queryChars.Has(c) || isOfPlainUCSChar(c) })
)

// shownOnTrust holds the bytes whose escapes URI.IRI tries to decode.
var shownOnTrust = kernel.NewClass(func(c byte) bool { return c >= utf8.RuneSelf || percent.IsUnreserved(c) })

// isOfPlainUCSChar reports whether c continues a character, or starts one of U+00C0
// to U+1FFF or U+3000 to U+D7FF, which an IRI may hold anywhere.
func isOfPlainUCSChar(c byte) bool { return 0x80 <= c && c <= 0xED && c != 0xC2 && c != 0xE2 }

// What does not end each part, whether or not it is valid there.
var (
	insideAuthority = kernel.NewClass(func(c byte) bool { return !endsAuthority(c) })
	insidePath      = kernel.NewClass(func(c byte) bool { return c != '?' && c != '#' })
)

// What a request target may hold, and what Target.Check need not look at in a raw
// path and in a decoded segment.
var (
	targetChars       = kernel.NewClass(func(c byte) bool { return c > ' ' && c != 0x7F && c != '#' })
	targetPathChars   = kernel.NewClass(func(c byte) bool { return targetChars.Has(c) && c != '?' })
	harmlessPathChars = kernel.NewClass(func(c byte) bool { return c < utf8.RuneSelf && c != '%' && c != '\\' })
	harmlessUTF8      = kernel.NewClass(func(c byte) bool { return c != '%' && c != '\\' })
	harmlessData      = kernel.NewClass(func(c byte) bool { return c != 0 && c != '%' && c != '\\' && c != '/' })
)

const escapeLen = len("%20")

func isUpper(c byte) bool       { return c-'A' < 26 }
func endsAuthority(c byte) bool { return c == '/' || c == '?' || c == '#' }

func countDigits(s string) int {
	n := 0
	for n < len(s) && escape.IsDigit(s[n]) {
		n++
	}
	return n
}

// indexOrEnd returns the offset of the first c in s, or len(s).
func indexOrEnd(s string, c byte) int {
	if i := strings.IndexByte(s, c); i >= 0 {
		return i
	}
	return len(s)
}

// appendData appends data encoded. Most keys are too short for a vector to pay.
func appendData(dst []byte, data string) []byte {
	if len(data) <= 4 {
		for ; data != "" && unreservedChars.Has(data[0]); data = data[1:] {
			dst = append(dst, data[0])
		}
		if data == "" {
			return dst
		}
	}
	return percent.AppendEncode(dst, data, percent.Component)
}

// decode returns the data of text that has no stray '%' to fail on, or is read leniently.
func decode(text percent.Encoded, mode percent.Mode) string {
	data, _ := percent.Decode(text, mode)
	return data
}

// isUCSChar is RFC 3987's ucschar: what an IRI may hold in any part that has escapes.
func isUCSChar(r rune) bool {
	if r <= 0xFFFF {
		return 0xA0 <= r && r <= 0xD7FF || 0xF900 <= r && r <= 0xFDCF || 0xFDF0 <= r && r <= 0xFFEF
	}
	return r&0xFFFF <= 0xFFFD && (r < 0xE0000 || 0xE1000 <= r && r < 0xF0000)
}

// isPrivate is RFC 3987's iprivate, which only a query may hold.
func isPrivate(r rune) bool {
	return 0xE000 <= r && r <= 0xF8FF || r >= 0xF0000 && r&0xFFFF <= 0xFFFD
}

// isBidiFormat reports whether RFC 3987 section 4.1 bans r, which its ABNF admits.
func isBidiFormat(r rune) bool { return r == 0x200E || r == 0x200F || 0x202A <= r && r <= 0x202E }
