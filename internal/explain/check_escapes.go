package explain

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

// checkEscapes checks what a leaf escapes, and how.
func (c *checker) checkEscapes(p piece, value string, r role) {
	if r.isSegment && c.checkSegment(p, value) || p.nested() || c.skipsInfo {
		return
	}
	normal, err := percent.Normalize(percent.Encoded(p.text))
	if err == nil && string(normal) == p.text {
		return
	}
	// Beside a stray '%', a decoded digit could make a new escape. And in a text
	// fragment, a '-' is a delimiter.
	mayDecode := err == nil && !strings.Contains(p.text, ":~:")
	var needless, lower rewrite
	for i := range len(p.text) {
		b, ok := escape.At(p.text, i)
		if !ok {
			continue
		}
		if end := i + escape.Len; mayDecode && percent.IsUnreserved(b) {
			needless.replace(p.text, i, end, string(b))
		} else if upper := strings.ToUpper(p.text[i:end]); upper != p.text[i:end] {
			lower.replace(p.text, i, end, upper)
		}
	}
	const harm = " The meaning is the same, but a cache or a signature may see another URL."
	c.reportRewrite(p, needless, Finding{Code: NeedlessEscape, Severity: Info, Message: "Letters, digits and -._~ need no escape." + harm})
	c.reportRewrite(p, lower, Finding{Code: LowercaseHex, Severity: Info, Message: "Escapes are normally in upper case." + harm})
}

// checkSegment checks for escapes that change a path's shape once decoded. It
// reports whether the whole segment is such a disguise.
func (c *checker) checkSegment(p piece, value string) bool {
	if dots.Count(value, dots.RFC3986) > 0 {
		c.report(p, Finding{Code: EncodedDotSegment, Severity: Warning, Fix: &value,
			Message: "Escaped dots are still a dot segment: a browser removes it, while a filter that looks for plain dots misses it."})
		return true
	}
	if strings.IndexByte(value, '/') < 0 && strings.IndexByte(value, '\\') < 0 {
		return false
	}
	start, end := -1, 0
	for i := range len(p.text) {
		if b, ok := escape.At(p.text, i); ok && (b == '/' || b == '\\') {
			if end = i + escape.Len; start < 0 {
				start = i
			}
		}
	}
	if start < 0 {
		return false
	}
	if strings.Contains("/"+strings.ReplaceAll(value, `\`, "/")+"/", "/../") {
		c.report(p, Finding{Code: EncodedDotSegment, Severity: Warning,
			Message: "Decoded, this segment holds a '..' of its own, which leads out of the directory if a server decodes before it splits."})
	}
	if !p.nested() {
		c.report(p.slice(start, end), Finding{Code: EncodedSlash, Severity: Info,
			Message: "An escaped slash or backslash is data in one segment. Some servers refuse it, and some proxies decode it into a separator."})
	}
	return false
}

// checkPathParameter checks for a segment such as "..;x".
func (c *checker) checkPathParameter(p piece) {
	if name, _, ok := strings.Cut(p.text, ";"); ok && dots.Count(decode(name, 0), dots.RFC3986) > 0 {
		c.report(p, Finding{Code: EncodedDotSegment, Severity: Warning,
			Message: "Java servers drop what follows the ';' and then see a dot segment, while a proxy in front of them sees a name."})
	}
}

func (c *checker) checkCredential(kind Kind, p piece) {
	if fix := string(uri.UserinfoSanitizer.Sanitize(p.text)); fix != p.text && !isPlaceholder(p.text) {
		// Before a backslash, a browser finds another host.
		c.report(p, Finding{Code: UnescapedUserinfo, Severity: Error, Fix: &fix, Certain: !p.nested() && !strings.HasSuffix(p.text, `\`),
			Message: "The " + string(kind) + " holds a character that must be escaped, so a parser may refuse the URL or find another host in it."})
	}
}

// isPlaceholder reports whether s is as "${NAME}", "{name}" or "<name>" is.
func isPlaceholder(s string) bool {
	name := strings.Trim(s, "${}<>")
	return len(s)-len(name) >= len("{}") && strings.ContainsAny(s[len(s)-1:], "}>") && kernel.Span(name, hostBytes) == len(name)
}

// reportJSEscapes reports the run of %uXXXX at leaf[start:end].
func (c *checker) reportJSEscapes(leaf piece, start, end int, r role) {
	// The same function writes "é" as %E9, so such escapes beside the run belong to it.
	isLatin1 := func(i int) bool { b, ok := escape.At(leaf.text, i); return ok && b >= utf8.RuneSelf }
	if len(leaf.text) <= 4096 && !utf8.ValidString(decode(leaf.text, 0)) {
		for i := range len(leaf.text) {
			if isLatin1(i) || isJSEscape(leaf.text[i:]) {
				start, end = min(start, i), max(end, i+firstChar(leaf.text[i:]).width)
			}
		}
	}
	p := leaf.slice(start, end)
	f := Finding{Code: JSEscape, Severity: Error, Certain: !r.isProse, stage: ofAValue,
		Message: "Only JavaScript's old escape() writes %uXXXX, and other decoders refuse it. Use encodeURIComponent()."}
	whole := true
	fix := jsEscapes().ReplaceAllStringFunc(p.text, func(run string) string {
		text, err := charset.Unescape(percent.Encoded(run), 0)
		whole = whole && err == nil
		return string(percent.Encode(text, percent.Component))
	})
	if whole {
		f.Fix = &fix
	}
	c.report(p, f)
}

var jsEscapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(%u[0-9a-f]{4}|%[89a-f][0-9a-f])+`) })
