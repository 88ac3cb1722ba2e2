package explain

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
)

// This file has quick tests for the commonest sound text, which spare it the checks.

var (
	plainHostBytes  = kernel.NewClass(func(c byte) bool { return c-'a' < 26 || escape.IsDigit(c) || c == '.' || c == '-' })
	plainPathBytes  = unicodeOr("-._~/,()!*'@=+$")
	plainQueryBytes = unicodeOr("-._~/,()!*'@=+$&")

	unescapedASCII = kernel.NewClass(func(c byte) bool { return c < utf8.RuneSelf && c != '%' })

	// ordinaryEscapes are the bytes whose escapes hide no structure.
	ordinaryEscapes = kernel.NewClass(func(c byte) bool { return c >= utf8.RuneSelf || strings.IndexByte(" !$'()*,", c) >= 0 })

	// outsideLatin1 leaves out the first bytes of U+0080 to U+00FF.
	outsideLatin1 = kernel.NewClass(func(c byte) bool { return c != 0xC2 && c != 0xC3 })
)

// isPlain reports whether link surely has no error and no warning.
func isPlain(link string) bool {
	rest, isAbsolute := strings.CutPrefix(link, "https://")
	if !isAbsolute {
		rest, isAbsolute = strings.CutPrefix(link, "http://")
	}
	if isAbsolute {
		n := kernel.Span(rest, plainHostBytes)
		if !isPlainHost(rest[:n]) {
			return false
		}
		if rest = rest[n:]; rest == "" {
			return true
		}
	}
	if !strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "//") || !mayEndLink(rest[len(rest)-1]) && trailingLen(link) > 0 {
		return false
	}
	switch tail := rest[plainPathLen(rest):]; {
	case tail == "":
	case tail[0] == '?' && isPlainQuery(tail[len("?"):]):
	case tail[0] == '#' && kernel.Span(tail[len("#"):], unremarkable) == len(tail[len("#"):]):
	default:
		return false
	}
	return kernel.Span(rest, unescapedASCII) == len(rest) || unusualEndLen(rest) == 0 && isOrdinaryText(rest)
}

// unicodeOr is [classOf] with the bytes outside ASCII.
func unicodeOr(extra string) *kernel.Class {
	return kernel.NewClass(func(c byte) bool { return c >= utf8.RuneSelf || isAlphanumericOr(c, extra) })
}

// plainPathLen lets a colon pass where no scheme stands before it, as in "/wiki/Help:Links".
func plainPathLen(path string) int {
	for n := 0; ; n++ {
		n += kernel.SpanEscaped(path[n:], plainPathBytes)
		if n == len(path) || path[n] != ':' {
			return n
		}
		start := strings.LastIndexByte(path[:n], '/') + 1
		if n-start > len("view-source") || isKnown(strings.ToLower(path[start:n])) || strings.Contains(path[start:n], ":") {
			return n
		}
	}
}

func isPlainQuery(text string) bool {
	if kernel.SpanEscaped(text, plainQueryBytes) < len(text) || strings.Contains(text, "=3D") {
		return false
	}
	if strings.IndexByte(text, '+') >= 0 {
		for pair := range query.Ampersand.Pairs(text) {
			if key, value := pair.Key(text), pair.Value(text); strings.IndexByte(key, '+') >= 0 || !hasOnlySpaces(value) {
				return false
			}
		}
	}
	return true
}

// hasOnlySpaces reports whether each '+' in a value surely stands for a space.
func hasOnlySpaces(value string) bool {
	plus := strings.IndexByte(value, '+')
	return plus < 0 || plus > 0 && !strings.ContainsAny(value, "@/=") && !isBase64(value)
}

// isOrdinaryText reports whether every escape in s is ordinary, and s spells printable
// characters that were not misread.
func isOrdinaryText(s string) bool {
	const longest = 1024
	if len(s) > longest {
		return false
	}
	var buf [longest + utf8.UTFMax]byte
	written, read := escape.PutPrintable(buf[:], s, ordinaryEscapes)
	text := kernel.String(buf[:written])
	if read < len(s) || strings.IndexByte(text, '%') >= 0 {
		return false
	}
	for i := kernel.Span(text, outsideLatin1); i < len(text); i += 2 + kernel.Span(text[i+2:], outsideLatin1) {
		// The signs, and an eth, may be what an HTML parser made of "&reg" or "&times".
		if r, _ := utf8.DecodeRuneInString(text[i:]); r < 'À' || r == '×' || r == '÷' || r == 'ð' {
			return false
		}
		if i+2 < len(text) && text[i+2] >= utf8.RuneSelf {
			if _, _, isMisread := misreadAt(text, i); isMisread {
				return false
			}
		}
	}
	return true
}

// isPlainHost reports whether every parser takes name as it stands.
func isPlainHost(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot > 0 && dot+1 < len(name) && escape.IsLetter(name[dot+1]) &&
		kernel.Span(name, plainHostBytes) == len(name) && !strings.Contains(name, "xn--")
}

// mayEndLink reports whether c, at a link's end, cannot be a sentence's punctuation.
func mayEndLink(c byte) bool { return strings.IndexByte(sentenceMarks+closingMarks, c) < 0 }
