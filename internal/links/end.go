package links

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// This file is the rule for where a link ends in plain text.

const (
	// A link may hold these, but at its end they belong to the sentence.
	sentenceMarks = ".,:;!?'*|([{’–（"
	// These end a link wherever they stand.
	proseMarks = "“”„‘«»‹›—…、。，；：！？「」『』【】〈〉《》〔〕＜＞｜"
)

// ordinary holds the bytes that never end a link.
var ordinary = kernel.NewClass(func(c byte) bool {
	return ' ' < c && c < 0x7f && strings.IndexByte("\"<>`\\'|,;()[]{}", c) < 0
})

// ordinaryInAnyScript adds the bytes outside ASCII, but for those that start a space, a control or a mark of prose.
var ordinaryInAnyScript = kernel.NewClass(func(c byte) bool {
	return ordinary.Has(c) || c >= utf8.RuneSelf && strings.IndexByte("\xC2\xE2\xE3\xEF", c) < 0
})

// textEscapes are those that JSON and reStructuredText put in a link, and what they stand for.
var textEscapes = [...][2]string{{`\/`, "/"}, {`\u0026`, "&"}, {`\u003d`, "="}, {`\_`, "_"}}

// A link ends at a closing bracket that it did not open.
var brackets = [...][2]rune{square: {'[', ']'}, {'(', ')'}, {'{', '}'}, {'（', '）'}}

const square = 0

// longestAside is the most bytes of a placeholder, or of the later lines of a wrapped link.
const longestAside = 256

// linkEnd returns where the link at text[start:] ends, and how far the text was
// read to find that out.
func linkEnd(text string, start, body int, format Format) (end, read int) {
	read = body + kernel.Span(text[body:], ordinary)
	var opener byte // a quote before a link says what closes it
	if start > 0 {
		opener = text[start-1]
	}
	if read < len(text) && text[read] > ' ' && text[read] != '"' {
		e := ending{text: text, start: start, body: body, opener: opener, format: format}
		read = e.from(read)
		if isLabel := e.open[square] > 0 && e.bracket > body; isLabel { // as in "[two words]"
			return body + len(trimEnd(text[body:e.bracket], opener)), read
		}
	}
	if opener == '<' && format != Markdown {
		read += wrappedLen(text[read:])
	}
	return body + len(trimEnd(text[body:read], opener)), read
}

// wrappedLen returns the length of the further lines of a link in angle brackets,
// as mail wraps one (RFC 3986 appendix C).
func wrappedLen(text string) int {
	if !strings.HasPrefix(text, "\n") && !strings.HasPrefix(text, "\r\n") {
		return 0
	}
	rest, _, closed := strings.Cut(text[:min(len(text), longestAside)], ">")
	for line := range strings.Lines(strings.TrimLeft(rest, "\r\n")) {
		line = strings.Trim(line, space)
		if line == "" || kernel.Span(line, ordinary) < len(line) {
			return 0
		}
	}
	if !closed || strings.HasSuffix(rest, "\n") {
		return 0
	}
	return len(rest)
}

// trimEnd gives the marks at the end of a link's body back to the sentence.
func trimEnd(body string, opener byte) string {
	for body != "" {
		last := body[len(body)-1]
		if escape.IsLetter(last) || escape.IsDigit(last) || last == '/' {
			break
		}
		r, size := utf8.DecodeLastRuneInString(body)
		rest := body[:len(body)-size]
		isEmphasis := (r == '_' || r == '~') && last == opener
		// An emoji is in a link only as a whole segment or value.
		isEmoji := r > 0x2000 && r != utf8.RuneError && unicode.In(r, unicode.So, unicode.Sk, unicode.Variation_Selector) &&
			!strings.HasSuffix(rest, "/") && !strings.HasSuffix(rest, "=")
		if !isEmphasis && !isEmoji && !strings.ContainsRune(sentenceMarks, r) && !unicode.Is(unicode.Cf, r) {
			break
		}
		body = rest
	}
	return body
}

// An ending decides at each character that is not ordinary whether a link goes on.
type ending struct {
	text        string
	start, body int
	opener      byte
	format      Format

	open    [len(brackets)]int // those of each kind that are not yet closed
	bracket int                // where the outermost open '[' is

	// These are known of the link as far as text[seen].
	seen                            int
	isPastHost, hasQuery, holdsLink bool
}

// from returns the offset of the first character from i on that is not in the link.
func (e *ending) from(i int) int {
	for i < len(e.text) {
		r, size := utf8.DecodeRuneInString(e.text[i:])
		if n := e.placeholderLen(i); n > 0 {
			size = n
		} else if e.stopsAt(i, r) {
			break
		}
		i += size
		if i < len(e.text) && ordinaryInAnyScript.Has(e.text[i]) {
			i += kernel.Span(e.text[i:], ordinaryInAnyScript)
		}
	}
	return i
}

// placeholderLen returns the length of a "{{ name }}" or a "<name>" at text[i], or 0.
// To end the link there would leave what looks like a whole one.
func (e *ending) placeholderLen(i int) int {
	switch near := e.text[i:min(len(e.text), i+longestAside)]; {
	case strings.HasPrefix(near, "{{"):
		if end := 2 + strings.IndexAny(near[2:], "{}\n"); strings.HasPrefix(near[end:], "}}") {
			return end + len("}}")
		}
	case near[0] == '<' && len(near) > 1 && escape.IsLetter(near[1]):
		end := 1 + kernel.Span(near[1:], ordinary)
		if after, closed := strings.CutPrefix(near[end:], ">"); closed && (strings.HasPrefix(after, "/") || e.text[i-1] == '=') {
			return end + len(">")
		}
	}
	return 0
}

func (e *ending) stopsAt(i int, r rune) bool {
	switch r {
	case '"', '<', '>', '`':
		return true
	case '\'', '’':
		e.look(i)
		closesQuote := r == '\'' && e.opener == '\''
		followsHost := !e.isPastHost && !e.isInLogin(i)
		return closesQuote || followsHost
	case '|':
		e.look(i)
		isSlackLabel := e.opener == '<' && !e.hasQuery
		return e.opener == '|' || isSlackLabel || e.separatesItems(i)
	case ',', ';':
		return e.separatesItems(i)
	case '\\':
		return !e.allowsBackslash(e.text[i:])
	case '[':
		// A label follows the link in AsciiDoc, and a closing tag in BBCode.
		if i > e.body && (e.format == ASCIIDoc || strings.HasPrefix(e.text[i:], "[/")) {
			return true
		}
		if e.open[square] == 0 {
			e.bracket = i
		}
	}
	for kind, pair := range brackets {
		switch r {
		case pair[0]:
			e.open[kind]++
			return false
		case pair[1]:
			e.open[kind]--
			return e.open[kind] < 0
		}
	}
	// The marks of prose lie in Latin-1 and three other blocks, which spares most letters the search.
	mayBeMark := r <= 0xFF || r>>8 == 0x20 || r>>6 == 0x3000>>6 || r>>8 == 0xFF
	return mayBeMark && (unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(proseMarks, r))
}

// allowsBackslash reports whether the backslash that rest starts with is in the
// link. Most start an escape of the text around it, as "\n" in JSON.
func (e *ending) allowsBackslash(rest string) bool {
	if e.format == Markdown && len(rest) > 1 && strings.IndexByte("*&#~()[]-.!+", rest[1]) >= 0 {
		return true
	}
	for _, pair := range textEscapes {
		if strings.HasPrefix(rest, pair[0]) {
			return true
		}
	}
	return strings.HasPrefix(e.text[e.start:], "file:")
}

// look brings what is known of the link up to text[i].
func (e *ending) look(i int) {
	fresh := e.text[max(e.seen, e.body):i]
	e.seen = i
	e.isPastHost = e.isPastHost || e.text[e.body-1] == ':' || strings.ContainsAny(fresh, "/?#")
	e.hasQuery = e.hasQuery || strings.Contains(fresh, "?")
	e.holdsLink = e.holdsLink || strings.Contains(fresh, "://")
}

// separatesItems reports whether the delimiter at text[i] stands between a link
// and the next item of a list: before another link, or right after a web host.
func (e *ending) separatesItems(i int) bool {
	e.look(i)
	if rest := e.text[i+1:]; strings.HasPrefix(rest, "https://") || strings.HasPrefix(rest, "http://") || strings.HasPrefix(rest, e.text[e.start:e.body]) {
		return !e.holdsLink // or else the list is a parameter's value
	}
	return !e.isPastHost && strings.HasPrefix(e.text[e.start:], "http") && !e.isInLogin(i)
}

// isInLogin reports whether text[i], which comes before the path, is in a password.
func (e *ending) isInLogin(i int) bool {
	if i-e.body > longestAside {
		return false
	}
	rest := e.text[i:min(len(e.text), i+longestAside)]
	next := strings.IndexAny(rest, "@/"+space)
	return next >= 0 && rest[next] == '@' && strings.Contains(e.text[e.body:i], ":")
}
