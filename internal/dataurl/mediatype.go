package dataurl

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

var plainName = kernel.NewClass(func(c byte) bool {
	return 'a' <= c && c <= 'z' || escape.IsDigit(c) || c == '+' || c == '-' || c == '.'
})

// IsPlainType reports whether text is a type and a subtype in their usual
// spelling, such as "image/svg+xml", which no reader or writer changes.
func IsPlainType(text string) bool {
	slash := kernel.Span(text, plainName)
	return slash > 0 && slash+1 < len(text) && text[slash] == '/' && slash+1+kernel.Span(text[slash+1:], plainName) == len(text)
}

// isPlainWithCharset is [IsPlainType] for a type with the usual parameter, which no reader changes.
func isPlainWithCharset(text string) bool {
	essence, charset, ok := strings.Cut(text, ";charset=")
	return ok && IsPlainType(essence) && isToken(charset)
}

// RewriteMediaType parses a media type by section 4.4 of the MIME Sniffing
// Standard, and writes it with its names in lower case and each parameter's value
// as spell gives it. It returns "" if text is no media type, and reports whether
// every parameter was kept.
//
// Package mime refuses what browsers pass over, and loses the parameters' order.
func RewriteMediaType(text string, spell func(value string) string) (mediaType string, whole bool) {
	essence, params, more := strings.Cut(strings.Trim(text, " "), ";")
	essence = strings.ToLower(strings.TrimRight(essence, " "))
	if kind, subtype, _ := strings.Cut(essence, "/"); !isToken(kind) || !isToken(subtype) {
		return "", false
	}
	if !more {
		return essence, true
	}

	var out strings.Builder
	out.Grow(len(text))
	out.WriteString(essence)
	seen, whole := make(map[string]bool), true
	for params != "" {
		var name, value string
		var ok bool
		if name, value, params, ok = cutParameter(params); !ok || !isToken(name) || seen[name] {
			whole = false
			continue
		}
		seen[name] = true
		for _, piece := range [...]string{";", name, "=", spell(value)} {
			out.WriteString(piece)
		}
	}
	return out.String(), whole
}

// quote spells a parameter's value as section 4.5 does.
func quote(value string) string {
	if isToken(value) {
		return value
	}
	return `"` + strings.ReplaceAll(strings.ReplaceAll(value, `\`, `\\`), `"`, `\"`) + `"`
}

// cutParameter reads the first parameter, and reports whether it has a value.
func cutParameter(params string) (name, value, rest string, ok bool) {
	params = strings.TrimLeft(params, " ")
	end := strings.IndexAny(params, ";=")
	if end < 0 {
		return "", "", "", false
	}
	name, rest = strings.ToLower(params[:end]), params[end+1:]
	switch {
	case params[end] == ';':
		return "", "", rest, false
	case strings.HasPrefix(rest, `"`):
		value, rest = cutQuoted(rest[1:])
		_, rest, _ = strings.Cut(rest, ";")
		return name, value, rest, true
	}
	value, rest, _ = strings.Cut(rest, ";")
	value = strings.TrimRight(value, " ")
	return name, value, rest, value != ""
}

// cutQuoted reads up to a closing quote, or else to the end.
func cutQuoted(text string) (value, rest string) {
	var unquoted []byte
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			return string(unquoted), text[i+1:]
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		unquoted = append(unquoted, text[i])
	}
	return string(unquoted), ""
}

func isToken(text string) bool {
	for i := range len(text) {
		if c := text[i]; !escape.IsLetter(c) && !escape.IsDigit(c) && strings.IndexByte("!#$%&'*+-.^_`|~", c) < 0 {
			return false
		}
	}
	return text != ""
}
