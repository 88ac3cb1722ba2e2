package explain

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/escape"
)

// checkEscapes checks what a leaf escapes, and how.
func (w *walker) checkEscapes(p piece, value string, r role) {
	if r.isSegment && w.checkSegment(p, value) || p.nested() {
		return
	}
	// Beside a stray '%', a decoded digit could make a new escape. And in a text
	// fragment, a '-' is a delimiter.
	_, err := percent.Decode(percent.Encoded(p.text), percent.Strict)
	mayDecode := err == nil && !strings.Contains(p.text, ":~:")
	var needless, lower rewrite
	for i := range len(p.text) {
		c, ok := escape.At(p.text, i)
		if !ok {
			continue
		}
		if end := i + escapeLen; mayDecode && percent.IsUnreserved(c) {
			needless.replace(p.text, i, end, string(c))
		} else if upper := strings.ToUpper(p.text[i:end]); upper != p.text[i:end] {
			lower.replace(p.text, i, end, upper)
		}
	}
	const harm = " The meaning is the same, but a cache or a signature may see another URL."
	w.reportRewrite(p, needless, Finding{Code: NeedlessEscape, Severity: Info, Message: "Letters, digits and -._~ need no escape." + harm})
	w.reportRewrite(p, lower, Finding{Code: LowercaseHex, Severity: Info, Message: "Escapes are normally in upper case." + harm})
}

// checkSegment checks for escapes that change a path's shape once decoded. It
// reports whether the whole segment is such a disguise.
func (w *walker) checkSegment(p piece, value string) bool {
	if dots.Count(value, dots.RFC3986) > 0 {
		w.report(p, Finding{Code: EncodedDotSegment, Severity: Warning, Fix: &value,
			Message: "Escaped dots are still a dot segment: a browser removes it, while a filter that looks for plain dots misses it."})
		return true
	}
	start, end := -1, 0
	for i := range len(p.text) {
		if c, _ := escape.At(p.text, i); p.text[i] == '%' && (c == '/' || c == '\\') {
			if end = i + escapeLen; start < 0 {
				start = i
			}
		}
	}
	if start < 0 {
		return false
	}
	if strings.Contains("/"+strings.ReplaceAll(value, `\`, "/")+"/", "/../") {
		w.report(p, Finding{Code: EncodedDotSegment, Severity: Warning,
			Message: "Decoded, this segment holds a '..' of its own, which leads out of the directory if a server decodes before it splits."})
	}
	if !p.nested() {
		w.report(p.slice(start, end), Finding{Code: EncodedSlash, Severity: Info,
			Message: "An escaped slash or backslash is data in one segment. Some servers refuse it, and some proxies decode it into a separator."})
	}
	return false
}

func (w *walker) checkDoubleEncoding(p piece, value string) {
	if !looksEncoded(value) {
		return
	}
	f := Finding{Code: DoubleEncoded, Severity: Warning,
		Message: "This makes sense only after a second decode, which the receiver will not do: it was encoded more than once."}
	for fix, i := p.text, 0; f.Fix == nil && i < maxDepth; i++ {
		if fix = strings.ReplaceAll(fix, "%25", "%"); !looksEncoded(decode(fix, 0)) {
			f.Fix = &fix
		}
	}
	w.report(p, f)
}

// looksEncoded reports whether s is what an encoder would make of some text,
// rather than text that happens to have a '%', as "50%de rabais" has.
func looksEncoded(s string) bool {
	if !strings.Contains(s, "%") || strings.Contains(s, " ") {
		return false
	}
	decoded, err := percent.Decode(percent.Encoded(s), 0)
	if err != nil {
		return false
	}
	if !utf8.ValidString(decoded) { // a legacy charset, or chance
		return strings.Count(s, "%") > 1
	}
	for i := range len(s) {
		if c, ok := escape.At(s, i); ok && !percent.IsUnreserved(c) && (c >= ' ' || c == '\n' || c == '\r') {
			return true
		}
	}
	return dots.Has(decoded, dots.RFC3986)
}
