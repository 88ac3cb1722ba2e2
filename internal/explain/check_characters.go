package explain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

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

func firstChar(s string) char {
	switch {
	case s[0] != '%' && s[0] < utf8.RuneSelf:
		return char{rune(s[0]), 1, false}
	case isJSEscape(s):
		return char{jsEscape, jsEscapeLen, true}
	case escape.IsStray(s, 0):
		return char{strayPercent, 1, true}
	}
	r, width, ok := escape.RuneAt(s, 0)
	if !ok {
		return char{invalidByte, width, width > 1}
	}
	return char{r, width, width > utf8.RuneLen(r)}
}

// isJSEscape reports whether s starts as "%u20AC" does.
func isJSEscape(s string) bool {
	return len(s) >= jsEscapeLen && strings.HasPrefix(s, "%u") && isHex(s[len("%u"):jsEscapeLen])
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
	tolerated // browsers send it raw
	unclear   // it may belong to a template, or to a script's own syntax
	bracket
	unescapedUnicode
)

var unescapedFindings = [...]Finding{
	{Code: IllegalCharacter, Severity: Warning, Certain: true,
		Message: "A space or a mark here must be escaped. Some software passes it on, and some refuses the URL or ends it there."},
	{Code: IllegalCharacter, Severity: Warning, Certain: true,
		Message: "A mark here must be escaped. Browsers pass it on, but some servers and parsers refuse the URL."},
	{Code: IllegalCharacter, Severity: Warning,
		Message: "A brace or a second '#' must be escaped, unless it is still to be filled in or a page's script reads it."},
	{Code: IllegalCharacter, Severity: Info,
		Message: "Brackets belong only around an IPv6 address. Browsers send them as they are, but a strict parser refuses them."},
	{Code: IllegalCharacter, Severity: Info,
		Message: "A URI holds only ASCII. A browser escapes this text, but other software may refuse it or pick another charset."},
}

// checkCharacters reports each run of characters that have the same fault.
func (c *checker) checkCharacters(p piece, r role) {
	var first, previous char
	var unescaped [len(unescapedFindings)]rewrite
	run, start, nested := noFault, 0, p.nested()
	endRun := func(end int) {
		if run >= illegal {
			unescaped[run-illegal].replace(p.text, start, end, escapeAll(p.text[start:end]))
		} else if run != noFault {
			c.reportRun(p, start, end, run, first, r)
		}
	}
	for i := 0; i < len(p.text); {
		ch, f := firstChar(p.text[i:]), noFault
		if ch.escaped || !nested {
			if f = c.excuse(r.judge(ch, previous), ch, r); ch.r == '#' && c.isInEntity(p.offset(i)) {
				f = noFault
			}
			if ch.r >= 'Â' && ch.r <= 'ô' && !r.isBinary { // these are the first bytes of UTF-8
				if meant, end := mojibakeAt(p.text, i); end > i {
					c.reportMojibake(p.slice(i, end), meant, !r.isProse && !mayEndWord(previous.r, p.text[i:], end-i))
					ch.r, _ = utf8.DecodeLastRuneInString(meant)
					f, ch.width = noFault, end-i
				}
			}
		}
		if f != run {
			endRun(i)
			run, start, first = f, i, ch
		}
		previous, i = ch, i+ch.width
	}
	endRun(len(p.text))
	for i := range unescaped {
		f := unescapedFindings[i]
		f.Certain = f.Certain && r.legal != inHost.legal && !c.hasOtherText
		c.reportRewrite(p, unescaped[i], f)
	}
}

// excuse refines the fault of a character by who will read the link.
func (c *checker) excuse(f fault, ch char, r role) fault {
	if f == illegal {
		switch ch.r {
		case '{', '}':
			if f = unclear; r.holdsJSON {
				f = tolerated
			}
		case '#':
			f = unclear
		case '|', '^', '[', ']', '`', '\\':
			f = tolerated
		}
	}
	switch {
	case !c.inDocument:
	case f == tolerated, f == unclear, f == illegal && r.isBinary, f == margin:
		return noFault
	case f == invisible && r.isFragment && unicode.Is(unicode.Variation_Selector, ch.r): // left of a heading's emoji
		return noFault
	case ch.escaped && (f == oddSpace || isLineSpace(ch.r) && !r.beforeQuery): // as in the body of a new issue
		return noFault
	}
	return f
}

func isLineSpace(r rune) bool { return r == '\t' || r == '\n' || r == '\r' }

func (r role) judge(c, previous char) fault {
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

func (r role) judgeUnseen(c, previous char) fault {
	// An IRI escapes a joiner between raw letters. But no encoder leaves one raw between escapes.
	wasPasted := !c.escaped && previous.escaped
	switch {
	case r.isBinary, r.multiline && isLineSpace(c.r):
		return noFault
	case unicode.IsControl(c.r):
		return control
	case !isInvisible(c.r), !r.isMargin && !wasPasted && belongsInText(c.r, previous.r), c.r == ideographicSpace && !r.isMargin:
		return noFault
	case unicode.Is(unicode.Zs, c.r) && !r.isMargin:
		return oddSpace
	}
	return invisible
}

// reportRun reports leaf[start:end], whose characters all have the fault f.
func (c *checker) reportRun(leaf piece, start, end int, f fault, first char, r role) {
	p := leaf.slice(start, end)
	var finding Finding
	switch f {
	case stray:
		finding = Finding{Code: StrayPercent, Severity: Error, Fix: new(escapeAll(p.text)), Certain: !p.nested() && isPercentSign(leaf.text, end-1),
			Message: "This '%' starts no escape, so a strict decoder fails here. A percent sign is written %25."}
	case nonStandardEscape:
		c.reportJSEscapes(leaf, start, end, r)
		return
	case control:
		finding = Finding{Code: ControlCharacter, Severity: Warning, Fix: new(""),
			Message: "A control character can split a header or a log line, or cut a name short."}
		if !first.escaped {
			finding.Certain = strings.TrimFunc(p.text, isLineSpace) == "" // a browser drops these too
			finding.Severity, finding.Message = Error, "A raw control character is not allowed: some software drops it, and some refuses the input."
		}
	case invisible:
		finding = Finding{Code: InvisibleCharacter, Severity: Warning, Fix: new(""), Certain: r.isMargin || carriesNothing(p.text, leaf.text),
			Message: "An invisible character makes this differ from text that looks the same. It often comes along with a paste."}
	case oddSpace:
		finding = Finding{Code: InvisibleCharacter, Severity: Warning, Fix: new(strings.Repeat("%20", utf8.RuneCountInString(decode(p.text, 0)))),
			Message: "This looks like a space, but is another character."}
	default:
		finding = Finding{Code: IllegalCharacter, Severity: Warning, Fix: new(""), Certain: true, stage: byPasting,
			Message: "What stands around a URL is not part of it, and not all software trims it."}
	}
	if f == control || f == invisible || f == oddSpace {
		if finding.detail = fmt.Sprintf("%U:", first.r); !first.escaped {
			finding.stage = byPasting
		}
	}
	finding.Certain = finding.Certain && !r.isProse && (!c.hasOtherText || f == margin || f == invisible)
	c.report(p, finding)
}

// isPercentSign reports whether the stray '%' at leaf[i] is data, and neither the
// start of an escape that was cut off nor a placeholder such as %s or %{name}.
func isPercentSign(leaf string, i int) bool {
	after := leaf[i+1:]
	isCut := len(after) == 1 && escape.IsHex(after[0]) || after == "" && !utf8.ValidString(decode(leaf, 0))
	isVerb := after != "" && strings.IndexByte("sdv", after[0]) >= 0 && (len(after) == 1 || !escape.IsLetter(after[1])) ||
		len(after) > 1 && strings.IndexByte("({", after[0]) >= 0 && escape.IsLetter(after[1])
	return !isCut && !isVerb
}
