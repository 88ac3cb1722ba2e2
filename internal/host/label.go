package host

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/secure/bidirule"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"github.com/percent/percent/internal/escape"
)

// This file has the validity criteria of UTS 46 that x/net applies only in part.
// Without them, a name that browsers refuse would become another, valid name.

const acePrefix = "xn--"

// mapping is the mapping step of [profile] alone.
var mapping = sync.OnceValue(func() *idna.Profile {
	return idna.New(idna.MapForLookup(), idna.ValidateLabels(false), idna.StrictDomainName(false))
})

// hasUnicodeInPunycode reports whether a label maps to "xn--" and then something
// outside ASCII (section 4, step 4.1). x/net reads "xn--bücher-" as "bücher".
func hasUnicodeInPunycode(domain string) bool {
	for label := range strings.FieldsFuncSeq(domain, isDot) {
		if escape.IsASCII(label) {
			continue
		}
		mapped, _ := mapping().ToUnicode("0" + label) // the digit keeps the label from being decoded
		if strings.HasPrefix(mapped, "0"+acePrefix) && !escape.IsASCII(mapped) {
			return true
		}
	}
	return false
}

func isDot(r rune) bool { return r == '.' || r == '。' || r == '．' || r == '｡' }

// breaksBidiRule applies RFC 5893 section 2 to a mapped name. x/net decides
// whether the rule applies from the text before mapping, where U+2135 is not yet Hebrew.
func breaksBidiRule(domain string) bool {
	if bidirule.DirectionString(domain) == bidi.LeftToRight {
		return false
	}
	for label := range strings.SplitSeq(domain, ".") {
		if !bidirule.ValidString(label) || !bidirule.ValidString(strings.Map(updateBidiClass, label)) {
			return true
		}
	}
	return false
}

// updateBidiClass puts a letter in the place of each mark that has become
// left-to-right since Go's tables were made: U+1171E in Unicode 16, and three
// Balinese vowel signs in Unicode 18.
func updateBidiClass(r rune) rune {
	switch r {
	case 0x1171E, 0x1B3A, 0x1B3C, 0x1B42:
		return 'a'
	}
	return r
}

// hasLooseNonJoiner reports whether a zero-width non-joiner has neither a virama
// before it nor a joining letter after it (RFC 5892 appendix A.1). x/net also
// takes a character that does not join at all, such as a digit.
func hasLooseNonJoiner(domain string) bool {
	const nonJoiner, virama = "\u200c", 9 // a combining class
	for {
		before, after, found := strings.Cut(domain, nonJoiner)
		if !found {
			return false
		}
		_, size := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, isTransparent))
		if norm.NFC.PropertiesString(before[len(before)-size:]+nonJoiner).CCC() != virama && !unicode.Is(joinsToPrevious, next) {
			return true
		}
		domain = after
	}
}

// isTransparent reports whether a character that may be in a name has Joining_Type T.
func isTransparent(r rune) bool {
	const adlamNasalization, ahomMedialRa = 0x1E94B, 0x1171E
	return r == adlamNasalization || r != ahomMedialRa && unicode.In(r, unicode.Mn, unicode.Me)
}

// joinsToPrevious holds the characters of Joining_Type R and D in Unicode 17.
var joinsToPrevious = &unicode.RangeTable{
	R16: []unicode.Range16{
		{0x0620, 0x0620, 1}, {0x0622, 0x063F, 1}, {0x0641, 0x064A, 1}, {0x066E, 0x066F, 1},
		{0x0671, 0x0673, 1}, {0x0675, 0x06D3, 1}, {0x06D5, 0x06D5, 1}, {0x06EE, 0x06EF, 1},
		{0x06FA, 0x06FC, 1}, {0x06FF, 0x06FF, 1}, {0x0710, 0x0710, 1}, {0x0712, 0x072F, 1},
		{0x074D, 0x077F, 1}, {0x07CA, 0x07EA, 1}, {0x0840, 0x0858, 1}, {0x0860, 0x0860, 1},
		{0x0862, 0x0865, 1}, {0x0867, 0x086A, 1}, {0x0870, 0x0882, 1}, {0x0886, 0x0886, 1},
		{0x0889, 0x088F, 1}, {0x08A0, 0x08AC, 1}, {0x08AE, 0x08C8, 1}, {0x1807, 0x1807, 1},
		{0x1820, 0x1878, 1}, {0x1887, 0x18A8, 1}, {0x18AA, 0x18AA, 1}, {0xA840, 0xA871, 1},
	},
	R32: []unicode.Range32{
		{0x10AC0, 0x10AC5, 1}, {0x10AC7, 0x10AC7, 1}, {0x10AC9, 0x10ACA, 1}, {0x10ACE, 0x10AD6, 1},
		{0x10AD8, 0x10AE1, 1}, {0x10AE4, 0x10AE4, 1}, {0x10AEB, 0x10AEF, 1}, {0x10B80, 0x10B91, 1},
		{0x10BA9, 0x10BAE, 1}, {0x10D01, 0x10D23, 1}, {0x10EC2, 0x10EC4, 1}, {0x10EC6, 0x10EC7, 1},
		{0x10F30, 0x10F44, 1}, {0x10F51, 0x10F54, 1}, {0x10F70, 0x10F81, 1}, {0x10FB0, 0x10FB0, 1},
		{0x10FB2, 0x10FB6, 1}, {0x10FB8, 0x10FBF, 1}, {0x10FC1, 0x10FC4, 1}, {0x10FC9, 0x10FCA, 1},
		{0x1E900, 0x1E943, 1},
	},
}
