package explain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
)

// isInvisible leaves out private and unassigned code points, which a font may draw.
func isInvisible(r rune) bool {
	return !escape.Printable(r) &&
		(unicode.IsGraphic(r) || unicode.In(r, unicode.Cf, unicode.Z, unicode.Other_Default_Ignorable_Code_Point))
}

const (
	zeroWidthSpace, nonJoiner, joiner = '\u200B', '\u200C', '\u200D'
	ideographicSpace                  = '\u3000' // Chinese and Japanese have a space of their own
)

// belongsInText reports whether an invisible character is ordinary after the
// previous one: Persian, Indic scripts and emoji need joiners, selectors and
// tags, and Thai and its neighbours mark where words end.
func belongsInText(r, previous rune) bool {
	const emojiStyle, firstTag, lastTag = 0xFE0F, 0xE0020, 0xE007F
	switch {
	case r == emojiStyle && strings.ContainsRune("0123456789#*", previous): // a keycap
		return true
	case previous < utf8.RuneSelf:
		return false
	case r == zeroWidthSpace:
		return unicode.In(previous, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	case r == nonJoiner, r == joiner:
		return !unicode.In(previous, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	}
	return (unicode.Is(unicode.Variation_Selector, r) || firstTag <= r && r <= lastTag) && !unicode.Is(unicode.Latin, previous)
}

// carriesNothing reports whether a run of invisible characters in leaf can go with
// no loss. Marks of direction do carry something in text that runs right to left.
func carriesNothing(run, leaf string) bool {
	const longest = 4096 // each run would read a longer leaf again
	for _, r := range decode(run, 0) {
		switch {
		case !unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Variation_Selector, r), r > 0xFFFF:
			return false
		case unicode.Is(unicode.Bidi_Control, r) && run[0] == '%':
			isRightToLeft := func(r rune) bool { return unicode.In(r, unicode.Arabic, unicode.Hebrew) }
			return len(leaf) <= longest && !strings.ContainsFunc(decode(leaf, 0), isRightToLeft)
		}
	}
	return true
}
