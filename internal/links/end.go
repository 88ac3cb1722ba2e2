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

// linkEnd returns where the link at text[start:] ends, and how far the text was
// read to find that out. With backslashes, the text is Markdown, which has them
// as escapes.
func linkEnd(text string, start, body int, backslashes bool) (end, read int) {
	read = body + kernel.Span(text[body:], ordinary)
	var opener byte // a quote before a link says what closes it
	if start > 0 {
		opener = text[start-1]
	}
	if read < len(text) && text[read] > ' ' && text[read] != '"' {
		e := ending{text: text, start: start, body: body, opener: opener, backslashes: backslashes}
		read = e.from(read)
	}
	for end = read; end > body; {
		last := text[end-1]
		if escape.IsLetter(last) || escape.IsDigit(last) || last == '/' {
			break
		}
		r, size := utf8.DecodeLastRuneInString(text[body:end])
		isEmphasis := (r == '_' || r == '~') && last == opener
		if !isEmphasis && !strings.ContainsRune(sentenceMarks, r) && !unicode.Is(unicode.Cf, r) {
			break
		}
		end -= size
	}
	return end, read
}

// An ending decides at each character that is not ordinary whether a link goes on.
type ending struct {
	text        string
	start, body int
	opener      byte
	backslashes bool

	open [4]int // the brackets of each kind that are not yet closed

	// These are known of the link as far as text[seen].
	seen                  int
	isPastHost, holdsLink bool
}

// from returns the offset of the first character from i on that is not in the link.
func (e *ending) from(i int) int {
	for i < len(e.text) {
		r, size := utf8.DecodeRuneInString(e.text[i:])
		if e.stopsAt(i, r) {
			break
		}
		if i += size; i < len(e.text) && ordinary.Has(e.text[i]) {
			i += kernel.Span(e.text[i:], ordinary)
		}
	}
	return i
}

func (e *ending) stopsAt(i int, r rune) bool {
	switch r {
	case '"', '<', '>', '`':
		return true
	case '\'':
		return e.opener == '\''
	case '|':
		return e.opener == '|' || e.separatesItems(i)
	case ',', ';':
		return e.separatesItems(i)
	case '\\':
		// Elsewhere it starts an escape of the text around the link, as "\n" in JSON.
		isEscape := e.backslashes && i+1 < len(e.text) && strings.IndexByte("_*&#~()[]-.!+", e.text[i+1]) >= 0
		return !isEscape && !strings.HasPrefix(e.text[e.start:], "file:")
	}
	for kind, pair := range [...][2]rune{{'(', ')'}, {'[', ']'}, {'{', '}'}, {'（', '）'}} {
		switch r {
		case pair[0]:
			e.open[kind]++
			return false
		case pair[1]:
			e.open[kind]--
			return e.open[kind] < 0
		}
	}
	// The marks of prose lie in three blocks, which spares most letters the search.
	mayBeMark := r <= 0xFF || r>>8 == 0x20 || r>>6 == 0x3000>>6 || r>>8 == 0xFF
	return mayBeMark && (unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(proseMarks, r))
}

// separatesItems reports whether the delimiter at text[i] stands between a link
// and the next item of a list: before another link, or right after a web host.
func (e *ending) separatesItems(i int) bool {
	fresh := e.text[max(e.seen, e.body):i]
	e.seen = i
	e.isPastHost = e.isPastHost || strings.ContainsAny(fresh, "/?#")
	e.holdsLink = e.holdsLink || strings.Contains(fresh, "://")
	rest := e.text[i+1:]
	switch {
	case strings.HasPrefix(rest, "https://"), strings.HasPrefix(rest, "http://"), strings.HasPrefix(rest, e.text[e.start:e.body]):
		return !e.holdsLink // or else the list is a parameter's value
	case e.isPastHost || !strings.HasPrefix(e.text[e.start:], "http"):
		return false
	}
	// A password may hold the delimiter too. Then an '@' follows before the path.
	const longestLogin = 256
	rest = rest[:min(len(rest), longestLogin)]
	next := strings.IndexAny(rest, "@/"+space)
	return next < 0 || rest[next] != '@' || !strings.Contains(e.text[e.body:min(i, e.body+longestLogin)], ":")
}
