package explain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/escape"
)

// A char is one character of a leaf, however it is written.
type char struct {
	r       rune // or one of the constants below
	width   int  // in the leaf
	escaped bool
}

const (
	invalidByte = -1 - iota
	strayPercent
	jsEscape
)

const jsEscapeLen = len("%u20AC")

// byteAt returns the byte that s[i:] starts with, and the width of its spelling.
func byteAt(s string, i int) (c byte, width int) {
	if c, ok := escape.At(s, i); ok {
		return c, escapeLen
	}
	return s[i], 1
}

func firstChar(s string) char {
	c, width := byteAt(s, 0)
	switch {
	case c == '%' && width == 1 && len(s) >= jsEscapeLen && s[1] == 'u' && isHex(s[2:jsEscapeLen]):
		return char{jsEscape, jsEscapeLen, true}
	case c == '%' && width == 1:
		return char{strayPercent, 1, true}
	case c < utf8.RuneSelf:
		return char{rune(c), width, width > 1}
	}
	bytes, end := append(make([]byte, 0, utf8.UTFMax), c), width
	for end < len(s) && !utf8.FullRune(bytes) {
		c, n := byteAt(s, end)
		bytes, end = append(bytes, c), end+n
	}
	if r, n := utf8.DecodeRune(bytes); !isInvalid(r, n) {
		return char{r, end, end > n}
	}
	return char{invalidByte, width, width > 1}
}

func isHex(s string) bool { return strings.Trim(s, "0123456789ABCDEFabcdef") == "" }

// A fault is what can be wrong with a character.
type fault uint8

const (
	noFault fault = iota
	stray
	nonStandardEscape
	control
	invisible
	oddSpace
	margin

	// These only need an escape. A leaf has one finding for each.
	illegal
	bracket
	unescapedUnicode
)

var unescapedFindings = [...]Finding{
	{Code: IllegalCharacter, Severity: Warning,
		Message: "A space or a mark here must be escaped. Some software passes it on, and some refuses the URL or ends it there."},
	{Code: IllegalCharacter, Severity: Info,
		Message: "Brackets belong only around an IPv6 address. Browsers send them as they are, but a strict parser refuses them."},
	{Code: IllegalCharacter, Severity: Info,
		Message: "A URI holds only ASCII. A browser escapes this text, but other software may refuse it or pick another charset."},
}

// checkCharacters reports each run of characters that have the same fault.
func (w *walker) checkCharacters(p piece, r role) {
	var first char
	var unescaped [len(unescapedFindings)]rewrite
	run, start, previous, nested := noFault, 0, rune(0), p.nested()
	endRun := func(end int) {
		if run >= illegal {
			unescaped[run-illegal].replace(p.text, start, end, escapeAll(p.text[start:end]))
		} else if run != noFault {
			w.reportRun(p.slice(start, end), run, first)
		}
	}
	for i := 0; i < len(p.text); {
		c, f := firstChar(p.text[i:]), noFault
		if c.escaped || !nested {
			f = r.judge(c, previous)
		}
		if f != run {
			endRun(i)
			run, start, first = f, i, c
		}
		previous, i = c.r, i+c.width
	}
	endRun(len(p.text))
	for i := range unescaped {
		w.reportRewrite(p, unescaped[i], unescapedFindings[i])
	}
}

func (r role) judge(c char, previous rune) fault {
	switch {
	case c.r == strayPercent:
		return stray
	case c.r == jsEscape:
		return nonStandardEscape
	case c.r == invalidByte && !r.isBinary: // checkUTF8 reports it
		return noFault
	case c.r < ' ' || c.r >= 0x7f:
		if f := r.judgeUnseen(c, previous); f != noFault {
			return f
		}
	}
	switch {
	case c.escaped || r.legal == nil || c.r == '\\' && r.backslashIsSlash:
		return noFault
	case r.isMargin:
		return margin
	case (c.r == '[' || c.r == ']') && !r.beforeQuery:
		return bracket
	case c.r >= utf8.RuneSelf && r.unicodeIsFine:
		return noFault
	case c.r >= utf8.RuneSelf:
		return unescapedUnicode
	case c.r == invalidByte || !r.legal.Keeps(byte(c.r)):
		return illegal
	}
	return noFault
}

func (r role) judgeUnseen(c char, previous rune) fault {
	switch {
	case r.isBinary, r.multiline && (c.r == '\t' || c.r == '\n' || c.r == '\r'):
		return noFault
	case unicode.IsControl(c.r):
		return control
	case !isInvisible(c.r), !r.isMargin && belongsInText(c.r, previous):
		return noFault
	case unicode.Is(unicode.Zs, c.r) && !r.isMargin:
		return oddSpace
	}
	return invisible
}

// isInvisible leaves out private and unassigned code points, which a font may draw.
func isInvisible(r rune) bool {
	return !escape.Printable(r) &&
		(unicode.IsGraphic(r) || unicode.In(r, unicode.Cf, unicode.Z, unicode.Other_Default_Ignorable_Code_Point))
}

// belongsInText reports whether an invisible character is ordinary after the
// previous one: Persian, Indic scripts and emoji need joiners, selectors and
// tags, and Chinese and Japanese have a space of their own.
func belongsInText(r, previous rune) bool {
	const zwnj, zwj, ideographicSpace, emojiStyle, firstTag, lastTag = 0x200C, 0x200D, 0x3000, 0xFE0F, 0xE0020, 0xE007F
	switch {
	case r == ideographicSpace:
		return true
	case r == emojiStyle && strings.ContainsRune("0123456789#*", previous): // a keycap
		return true
	case r == zwnj, r == zwj, unicode.Is(unicode.Variation_Selector, r), firstTag <= r && r <= lastTag:
		return previous >= utf8.RuneSelf && !unicode.Is(unicode.Latin, previous)
	}
	return false
}

func (w *walker) reportRun(p piece, f fault, first char) {
	var finding Finding
	switch f {
	case stray:
		finding = Finding{Code: StrayPercent, Severity: Error, Fix: new(escapeAll(p.text)),
			Message: "This '%' starts no escape, so a strict decoder fails here. A percent sign is written %25."}
	case nonStandardEscape:
		finding = Finding{Code: JSEscape, Severity: Error,
			Message: "Only JavaScript's old escape() writes %uXXXX, and other decoders refuse it. Use encodeURIComponent()."}
		if text, err := charset.Unescape(percent.Encoded(p.text), 0); err == nil {
			finding.Fix = new(string(percent.Encode(text, percent.Component)))
		}
	case control:
		finding = Finding{Code: ControlCharacter, Severity: Warning, Fix: new(""),
			Message: "A control character can split a header or a log line, or cut a name short."}
		if !first.escaped {
			finding.Severity, finding.Message = Error, "A raw control character is not allowed: some software drops it, and some refuses the input."
		}
	case invisible:
		finding = Finding{Code: InvisibleCharacter, Severity: Warning, Fix: new(""),
			Message: "An invisible character makes this differ from text that looks the same. It often comes along with a paste."}
	case oddSpace:
		finding = Finding{Code: InvisibleCharacter, Severity: Warning, Fix: new(strings.Repeat("%20", utf8.RuneCountInString(decode(p.text, 0)))),
			Message: "This looks like a space, but is another character."}
	default:
		finding = Finding{Code: IllegalCharacter, Severity: Warning, Fix: new(""),
			Message: "Space around a URL is not part of it, and not all software trims it."}
	}
	if f == control || f == invisible || f == oddSpace {
		finding.detail = fmt.Sprintf("%U:", first.r)
	}
	w.report(p, finding)
}
