package explain

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/escape"
)

// This file finds a value that has one layer of escapes too many.

func (c *checker) checkDoubleEncoding(p piece, value string, r role) {
	if strings.Count(p.text, "%25") != strings.Count(value, "%") || !looksEncoded(value) || r.isOpaqueState(value) {
		return
	}
	// An encoder leaves no delimiter raw. So one that is escaped just once shows
	// that the value is itself a piece of a URL, or a sentence about one.
	var escaped [utf8.RuneSelf]bool
	for i := range len(p.text) {
		if b, ok := escape.At(p.text, i); ok && b < utf8.RuneSelf {
			escaped[b] = true
		}
	}
	hasSpace := strings.Contains(value, " ") || r.readsPlus() && strings.Contains(p.text, "+")
	f := Finding{Code: DoubleEncoded, Severity: Warning, Certain: !r.isProse, stage: ofAValue,
		Message: "This makes sense only after a second decode, which the receiver will not do: it was encoded more than once."}
	switch isEncodedText := strings.Count(value, "%") > 2 || !escape.IsASCII(decode(value, 0)); {
	case r.isProse && hasSpace, escaped[' '] && (!isEncodedText || strings.Contains(value, "%20")):
		return
	case r.readsPlus() && strings.Contains(p.text, "+") && strings.Contains(value, "%20"):
		return
	case escaped['&'] && !r.isSegment, escaped['#'], escaped['?'], escaped['/'] && !r.isSegment:
		return
	case escaped['/'] && !r.isOnlySegment: // the slashes may be data, or of the same layer
		f.Fix, f.Certain = new(strings.ReplaceAll(p.text, "%25", "%")), false
	default:
		f.Fix = new(withoutLayer(p.text))
		// A signature covers the path as it is. Jenkins encodes a branch's name twice,
		// and a list such as "a:1,b:2" may have its items encoded.
		isMeant := r.isSegment && (c.isSigned || strings.HasSuffix(c.input[:p.offset(0)], "/job/")) || r.key != "" && escaped[':'] && escaped[',']
		f.Certain = f.Certain && !isMeant
	}
	c.report(p, f)
}

// withoutLayer decodes s once, but for the bytes that are never raw in a link.
func withoutLayer(s string) string {
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); {
		b, next := escape.ByteAt(s, i)
		if b == '%' || percent.URI.Keeps(b) {
			out = append(out, b)
		} else {
			out = append(out, s[i:next]...)
		}
		i = next
	}
	return string(out)
}

// isOpaqueState reports whether a value is text, most often a path, that an
// application encoded for its own use, and that OAuth or SAML hands back to it unread.
func (r *role) isOpaqueState(value string) bool {
	if r.key != "state" && r.key != "RelayState" {
		return false
	}
	inner := decode(value, 0)
	return r.inSignIn || strings.Contains(inner, "/") && !strings.Contains(inner, "://") && !isJSON(inner)
}

// looksEncoded reports whether s is what an encoder would make of some text,
// rather than text that happens to have a '%', as "50%de rabais" has.
func looksEncoded(s string) bool {
	escapes, needed := 0, false
	for i := strings.IndexByte(s, '%'); 0 <= i && i < len(s); i++ {
		if s[i] != '%' {
			continue
		}
		b, ok := escape.At(s, i)
		if !ok && !isJSEscape(s[i:]) {
			return false
		}
		escapes++
		needed = needed || !ok || !percent.IsUnreserved(b) && (b >= ' ' || b == '\n' || b == '\r')
	}
	if escapes == 0 {
		return false
	}
	decoded := decode(s, 0)
	if !utf8.ValidString(decoded) { // a legacy charset, or chance as in "%de%be"
		return escapes > 1 && !strings.Contains(s, " ")
	}
	return needed || dots.Has(decoded, dots.RFC3986)
}
