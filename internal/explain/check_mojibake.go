package explain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
)

// windows1252 holds the characters of the bytes 0x80 to 0x9F. The other bytes,
// and the five that it leaves undefined, are the code points of the same number.
const windows1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ"

// misreadByte returns the byte that r is in Latin-1 or windows-1252, if not ASCII.
func misreadByte(r rune) (byte, bool) {
	if r <= 0xFF {
		return byte(r), r >= utf8.RuneSelf
	}
	before, _, found := strings.Cut(windows1252, string(r))
	return byte(0x80 + utf8.RuneCountInString(before)), found
}

// misreadAt returns the character whose UTF-8 bytes were each taken for a
// character and written at s[i:], and the offset after them.
func misreadAt(s string, i int) (meant rune, end int, ok bool) {
	bytes := make([]byte, 0, utf8.UTFMax)
	for end = i; end < len(s) && !utf8.FullRune(bytes); {
		r, next, _ := escape.RuneAt(s, end)
		b, ok := misreadByte(r)
		if !ok {
			return 0, i, false
		}
		bytes, end = append(bytes, b), next
	}
	meant, n := utf8.DecodeRune(bytes)
	return meant, end, n > 1 && n == len(bytes)
}

// mojibakeAt returns what the run of misread characters at s[i:] meant, and where
// it ends. If there is none, the end is i.
func mojibakeAt(s string, i int) (meant string, end int) {
	var runes []rune
	for end = i; ; {
		r, next, ok := misreadAt(s, end)
		if !ok {
			break
		}
		runes, end = append(runes, r), next
	}
	if len(runes) == 0 {
		return "", i
	}
	afterLetter := i > 0 && escape.IsLetter(s[i-1]) && !endsInEscape(s[:i])
	if len(runes) == 1 && !isLikelyMisread(runes[0], afterLetter) && !strings.ContainsFunc(decode(s[i:end], 0), isNeverInWords) {
		return "", i
	}
	return string(runes), end
}

func isNeverInWords(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune("ˆ˜ƒ", r) }

func endsInEscape(s string) bool { return escape.StepBack(s, 1) < len(s)-1 }

// isLikelyMisread judges a single character, which can also arise by chance: the
// Czech "Úž" is an Arabic letter's bytes, and the German "ß“" an N'Ko one's.
func isLikelyMisread(r rune, afterLetter bool) bool {
	const lastLatinExtendedA, firstVietnamese, lastVietnamese, firstMark, lastSymbol, firstEmoji = 0x17F, 0x1EA0, 0x1EF9, 0x2000, 0x27BF, 0x1F000
	switch {
	case r <= lastLatinExtendedA:
		return r >= 0xA0
	case firstVietnamese <= r && r <= lastVietnamese, firstMark <= r && r <= lastSymbol, r >= firstEmoji, r == '\uFEFF':
		return true
	case strings.ContainsRune("șțȘȚơưƠƯ", r):
		return true
	}
	return !afterLetter && unicode.In(r, unicode.Cyrillic, unicode.Greek, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// mayEndWord reports whether the n bytes that s starts with, which read as mojibake, may also be
// a word's last capital and a closing mark. "IRMÃ”" has the bytes of "IRMÔ".
func mayEndWord(previous rune, s string, n int) bool {
	run := []rune(decode(s[:n], 0))
	return unicode.IsUpper(previous) && len(run) == 2 && strings.ContainsRune("”’»…–—", run[1]) &&
		(n == len(s) || !unicode.IsLetter(firstChar(s[n:]).r))
}

func (c *checker) reportMojibake(p piece, meant string, isCertain bool) {
	fix := meant
	if p.text[0] == '%' {
		fix = escapeAll(meant)
	}
	c.report(p, Finding{Code: Mojibake, Severity: Warning, Fix: &fix, Certain: isCertain, stage: ofAValue,
		detail:  "This was meant as " + show(meant) + ".",
		Message: "Its UTF-8 bytes were read as Latin-1 or windows-1252, and encoded again."})
}
