package host

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/percent/percent/internal/escape"
)

// MaxUnicodeLen is the most bytes in a name that UTS 46 is applied to. DNS
// allows 253, and the conversion takes many times a name's size in memory.
const MaxUnicodeLen = 4096

// profile is UTS 46 with the flags of the URL Standard's domain parser, but for
// CheckBidi, which [breaksBidiRule] does.
var profile = sync.OnceValue(func() *idna.Profile {
	return idna.New(idna.MapForLookup(), idna.CheckHyphens(false), idna.CheckJoiners(true),
		idna.StrictDomainName(false), idna.Transitional(false), idna.VerifyDNSLength(false))
})

// ToASCII returns the form of a decoded domain name that DNS uses, as the URL
// Standard's domain parser does: an ASCII name is only lower-cased, and any
// other goes through non-transitional UTS 46. The error is an [*Error].
//
// The result is not empty and has no [Forbidden] byte. It can hold the bytes
// "`{} and those that RFC 3986 calls sub-delims.
func ToASCII(domain string) (string, error) {
	var ascii string
	switch {
	case escape.IsASCII(domain):
		ascii = strings.ToLower(domain)
	case len(domain) > MaxUnicodeLen:
		return "", &Error{Name: "domain-too-long"}
	default:
		ascii = punycode(domain)
	}
	if ascii == "" || indexForbidden(ascii) >= 0 {
		return "", &Error{"domain-to-ASCII", max(indexForbidden(domain), 0)}
	}
	return ascii, nil
}

// punycode returns "" for a name that UTS 46 refuses.
func punycode(domain string) string {
	if !isMapped(domain) {
		domain = mapAndCheck(domain)
	}
	var short [128]byte
	ascii := short[:0]
	for label := range strings.SplitSeq(domain, ".") {
		var ok bool
		if ascii, ok = appendLabel(ascii, label); !ok {
			return ""
		}
		ascii = append(ascii, '.')
	}
	return string(ascii[:len(ascii)-len(".")])
}

// isMapped reports whether UTS 46 is sure to take a name as it is. That is so of
// the small letters of the most used scripts, which never combine or run right to left.
func isMapped(domain string) bool {
	for _, r := range domain {
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9', r == '.', r == '-':
		case 'ß' <= r && r <= 'ÿ' && r != '÷', 'а' <= r && r <= 'џ': // Latin-1 and Cyrillic
		case 'ぁ' <= r && r <= 'ゖ', 'ァ' <= r && r <= 'ヺ', r == 'ー': // kana
		case 0x4E00 <= r && r <= 0x9FFF, '가' <= r && r <= '힣': // ideographs and Hangul
		default:
			return false
		}
	}
	return !strings.Contains(domain, acePrefix)
}

// mapAndCheck is the processing of UTS 46 section 4. It returns "" for an error.
func mapAndCheck(domain string) string {
	if !utf8.ValidString(domain) {
		return ""
	}
	// Tables older than Unicode 15.1 map the capital sharp s to "ss", which
	// names another host.
	domain = strings.ReplaceAll(domain, "\u1e9e", "\u00df")
	mapped, err := profile().ToUnicode(domain)
	// x/text's NFC breaks a run of over 30 marks with U+034F, which UTS 46
	// never leaves in a name: that too would be another host.
	if err != nil || strings.Contains(mapped, "\u034f") {
		return ""
	}
	if mapped != domain && hasUnicodeInPunycode(domain) || breaksBidiRule(mapped) || hasLooseNonJoiner(mapped) {
		return ""
	}
	return mapped
}

// ToUnicode returns an ASCII domain name with its Punycode labels decoded, or
// the name as it is if they are not valid.
func ToUnicode(domain string) string {
	if len(domain) > MaxUnicodeLen {
		return domain
	}
	unicode, err := profile().ToUnicode(domain)
	if err != nil {
		return domain
	}
	if back, err := ToASCII(unicode); err != nil || !strings.EqualFold(back, domain) {
		return domain
	}
	return unicode
}

// Forbidden reports whether c is a forbidden domain code point of the URL Standard.
func Forbidden(c byte) bool {
	switch c {
	case '#', '%', '/', ':', '<', '>', '?', '@', '[', '\\', ']', '^', '|', 0x7f:
		return true
	}
	return c <= ' '
}

func indexForbidden(s string) int {
	for i := range len(s) {
		if Forbidden(s[i]) {
			return i
		}
	}
	return -1
}
