package explain

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// likelyCharsets are the legacy charsets that old pages and forms used most.
var likelyCharsets = [...]string{
	"windows-1252", "windows-1250", "windows-1251", "koi8-r", "windows-1253", "windows-1254", "windows-1255",
	"windows-1256", "shift_jis", "euc-jp", "gbk", "big5", "euc-kr",
}

func (c *checker) checkUTF8(p piece, value string) {
	valid := kernel.ValidUTF8(value)
	if valid == len(value) || p.nested() && !utf8.ValidString(p.text) || c.full(InvalidUTF8) {
		return
	}
	isHigh := func(r rune) bool { return r >= utf8.RuneSelf }
	first := strings.IndexFunc(value, isHigh)
	if first < valid && !utf8.FullRuneInString(value[valid:]) {
		c.report(p.from(escape.Skip(p.text, valid)), Finding{Code: InvalidUTF8, Severity: Error,
			Message: "The text ends in the middle of a UTF-8 character, so it was probably cut short. A strict decoder fails here."})
		return
	}
	end := len(value)
	for value[end-1] < utf8.RuneSelf {
		end--
	}
	if end < len(value) && value[end] >= '@' { // a character's second byte can be ASCII
		end++
	}
	p = p.slice(escape.Skip(p.text, first), escape.Skip(p.text, end))
	c.report(p, Finding{Code: InvalidUTF8, Severity: Warning, Candidates: readings(p.text),
		Message: "These bytes are not UTF-8, so a decoder that expects text fails or puts U+FFFD. They are in a legacy charset, or are not text."})
}

// readings returns each different printable text that s is in a likely charset.
func readings(s string) (found []Candidate) {
	const longest = 4096 // more is not a name or a phrase
	for _, label := range likelyCharsets {
		cs, err := charset.Lookup(label)
		if err != nil || len(s) > longest {
			break
		}
		c, ok := reading(s, cs)
		if ok && !slices.ContainsFunc(found, func(other Candidate) bool { return other.Text == c.Text }) {
			found = append(found, c)
		}
	}
	return found
}

func reading(s string, cs *charset.Charset) (Candidate, bool) {
	// A raw '+' may be a space, so it must stay raw.
	texts := strings.Split(s, "+")
	fixes := make([]string, len(texts))
	for i, word := range texts {
		text, err := cs.Decode(percent.Encoded(word), percent.Lenient)
		if err != nil || show(text) != text {
			return Candidate{}, false
		}
		texts[i], fixes[i] = text, string(percent.Encode(text, percent.Component))
	}
	return Candidate{cs.String(), strings.Join(texts, "+"), strings.Join(fixes, "+")}, true
}
