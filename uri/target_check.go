package uri

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// A Leeway names the rules of [Target.Check] that are not to apply: 0, or any of
// the flags joined by |.
type Leeway uint8

// Each flag lifts one rule, whose error stands beside it.
const (
	AllowDotSegment   Leeway = 1 << iota // ErrDotSegment: "..", "%2e%2E", "..;x"
	AllowEscapedSlash                    // ErrEscapedSlash: "a%2Fb"
	AllowBackslash                       // ErrBackslash: `a\b`, "a%5Cb"
	AllowNUL                             // ErrNUL: "a%00"
	AllowEmptySegment                    // ErrEmptySegment: "/a//b"
	AllowStrayPercent                    // percent.ErrEscape: "50%"
	AllowInvalidUTF8                     // percent.ErrUTF8: "caf%E9"
	AllowSecondLayer                     // ErrSecondLayer: "%252e%252e", "a%252Fb"
)

// Check returns an [*Error] if two servers could read the path differently, so that
// a rule in one would not hold in the other. It does not look at the query.
//
// It refuses a dot segment in any spelling, an escaped '/', a backslash or NUL raw
// or escaped, an empty segment but the last, a stray '%', and bytes that are not
// UTF-8. It also refuses a further layer of escapes that hides a dot segment, a
// slash, a backslash, a NUL or overlong UTF-8. Any other "%25" is just a percent sign.
func (t Target) Check() error { return t.CheckAllowing(0) }

// CheckAllowing is [Target.Check] without some of its rules. What is allowed is
// also allowed under a second layer. The other rules look through it: with
// [AllowEscapedSlash], "..%2Fa" still has a dot segment.
func (t Target) CheckAllowing(allowed Leeway) error {
	path := t.layout.pathText()
	doubled := -1
	if allowed&AllowEmptySegment == 0 {
		if doubled = strings.Index(path, "//"); doubled >= 0 {
			path = path[:doubled] // an earlier fault comes first
		}
	}
	harmless, validated, nextTry := harmlessPathChars, false, 0
	for i := 0; i < len(path); {
		if path[i] == '/' { // the first segment of a rootless path is always looked at
			if i += kernel.SpanPath(path[i:], harmless); i == len(path) {
				break
			}
		}
		if path[i] >= utf8.RuneSelf && !validated && i > 0 {
			if validated = true; kernel.ValidUTF8(path) == len(path) {
				harmless, i = harmlessUTF8, max(strings.LastIndexByte(path[:i], '/'), 0)
				continue
			}
		}
		start := strings.LastIndexByte(path[:i], '/') + 1
		if start >= nextTry { // as many whole segments as fit
			if nextTry = len(path); nextTry-start > scratchLen {
				nextTry = start + max(strings.LastIndexByte(path[start:start+scratchLen], '/'), 0)
			}
			if nextTry > i && arePlainlyHarmless(path[start:nextTry]) {
				i = nextTry
				continue
			}
		}
		end := i + indexOrEnd(path[i:], '/')
		if offset, err := checkSegment(path[start:end], allowed); err != nil {
			return &Error{PartPath, t.layout.path + start + offset, err}
		}
		i = end
	}
	if doubled >= 0 {
		return &Error{PartPath, t.layout.path + doubled + len("/"), ErrEmptySegment}
	}
	return nil
}

func checkSegment(segment string, allowed Leeway) (offset int, err error) {
	if arePlainlyHarmless(segment) {
		return 0, nil
	}
	if offset, err = findHazard(segment, allowed, false); err != nil {
		return offset, err
	}
	for i := 0; i < len(segment); {
		_, next, ok := escape.RuneAt(segment, i)
		switch {
		case allowed&AllowStrayPercent == 0 && escape.IsStray(segment, i):
			return i, percent.ErrEscape
		case allowed&AllowInvalidUTF8 == 0 && !ok:
			return i, percent.ErrUTF8
		}
		i = next
	}
	if allowed&AllowSecondLayer == 0 {
		if offset, err = findHazard(segment, allowed, true); err != nil {
			return offset, ErrSecondLayer
		}
	}
	return 0, nil
}

// arePlainlyHarmless settles most runs of segments with the kernels. It may say no in error.
func arePlainlyHarmless(segments string) bool {
	var scratch [scratchLen]byte
	written, read := kernel.DecodeOnly(scratch[:], segments, harmlessData, 0) // any other escape keeps its '%'
	data := scratch[:written]
	return read == len(segments) && written > 0 && data[0] != '.' &&
		kernel.SpanPath(data, harmlessUTF8) == written && kernel.ValidUTF8(data) == written
}

// findHazard finds what a server that has decoded the segment could take for
// structure. If deep, that server decodes again and again.
func findHazard(segment string, allowed Leeway, deep bool) (offset int, err error) {
	// A piece is what stands between two slashes of either kind once they are decoded.
	piece, dots, onlyDots := 0, 0, allowed&AllowDotSegment == 0
	var previous byte
	for i := 0; ; {
		c, next := byte(';'), i // some servers drop a ';' and what follows, so it ends the dots as the end does
		if i < len(segment) {
			c, next = layeredByte(segment, i, deep)
		}
		switch {
		case onlyDots && (dots == 1 || dots == 2) && (c == ';' || c == '/' || c == '\\' || c == 0):
			return piece, ErrDotSegment
		case i == len(segment):
			return 0, nil
		case c == '/' && allowed&AllowEscapedSlash == 0:
			return i, ErrEscapedSlash
		case c == '\\' && allowed&AllowBackslash == 0:
			return i, ErrBackslash
		case c == 0 && allowed&AllowNUL == 0:
			return i, ErrNUL
		case deep && allowed&AllowInvalidUTF8 == 0 && isOverlong(previous, c):
			return offset, percent.ErrUTF8
		case c == '/' || c == '\\':
			piece, dots, onlyDots = next, 0, allowed&AllowDotSegment == 0
		case c == '.':
			dots++
		default:
			onlyDots = false
		}
		previous, offset, i = c, i, next
	}
}

// layeredByte is [escape.ByteAt]. If deep, it goes on while what it has decoded starts an escape.
func layeredByte(s string, i int, deep bool) (c byte, next int) {
	c, next = escape.ByteAt(s, i)
	for deep && c == '%' && next < len(s) {
		high, after := escape.ByteAt(s, next)
		if after == len(s) {
			break
		}
		low, after := escape.ByteAt(s, after)
		inner, ok := escape.At([]byte{'%', high, low}, 0)
		if !ok {
			break
		}
		c, next = inner, after
	}
	return c, next
}

// isOverlong reports whether two bytes start a longer spelling than UTF-8 allows, as
// C0 AE is of '.'. Other invalid bytes under a second layer are mostly chance: "5%25de".
func isOverlong(lead, c byte) bool {
	return !utf8.RuneStart(c) && (lead == 0xC0 || lead == 0xC1 || lead == 0xE0 && c < 0xA0 || lead == 0xF0 && c < 0x90)
}
