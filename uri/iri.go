package uri

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/host"
	"github.com/percent/percent/internal/kernel"
)

// A HostForm says how [URI.AppendIRI] writes an international domain name.
type HostForm uint8

const (
	// ASCIIHost leaves the name as it is, so that it cannot pass for another.
	ASCIIHost HostForm = iota

	// UnicodeHost decodes its Punycode.
	UnicodeHost
)

// IRI returns u for people to read (RFC 3987 section 3.2), with the escapes of
// unreserved characters and of printable UTF-8 decoded. [ParseIRI] gives back a
// URI that is equal to u.
//
// Reserved characters, "%25", spaces, invalid UTF-8, and bidi or invisible
// characters stay escaped. So do punctuation and symbols in the authority, where
// they could pass for delimiters. A domain name stays in ASCII.
func (u URI) IRI() string {
	if u.hasNoEscape() {
		return u.layout.text
	}
	var scratch [scratchLen]byte
	return string(u.AppendIRI(scratch[:0], ASCIIHost))
}

// AppendIRI appends what [URI.IRI] returns to dst, with the host in the given form.
func (u URI) AppendIRI(dst []byte, form HostForm) []byte {
	if form == ASCIIHost && u.hasNoEscape() {
		return append(dst, u.layout.text...)
	}
	if header, ok := u.layout.dataHeader(); ok {
		end := u.layout.path + len(header)
		return appendTail(append(dst, u.layout.text[:end]...), u.layout.text[end:])
	}
	_, host, port := u.layout.head()
	dst = appendUnescaped(dst, u.layout.text[:host], true)
	switch name := u.layout.text[host:port]; {
	case isLiteral(name):
		dst = append(dst, name...)
	case !hasDomains(u.Scheme()):
		dst = appendUnescaped(dst, name, true)
	case form == UnicodeHost:
		dst = append(dst, unicodeDomain(name)...)
	default:
		dst = append(dst, name...)
	}
	return appendTail(dst, u.layout.text[port:])
}

func (u URI) hasNoEscape() bool { return strings.IndexByte(u.layout.text, '%') < 0 }

// unicodeDomain returns a domain name with its Punycode decoded, or as it is if
// it has none or would hold a character that is not fit to show.
func unicodeDomain(name string) string {
	if !strings.Contains(name, "--") && !strings.Contains(name, "%") {
		return name
	}
	ascii := string(appendNormalHost(nil, name, true))
	decoded := host.ToUnicode(ascii)
	unfit := func(r rune) bool { return r >= utf8.RuneSelf && !isShown(r, true) }
	if decoded == ascii || strings.ContainsFunc(decoded, unfit) {
		return name
	}
	return decoded
}

// appendTail is appendUnescaped outside the authority, on vectors for as long as all
// characters are printable. An IRI may hold each of those but the specials, such as U+FFFD.
func appendTail(dst []byte, s string) []byte {
	const specialsPrefix = "\xEF\xBF"
	var scratch [scratchLen + utf8.UTFMax]byte
	for s != "" && kernel.HasVectors() {
		piece := s[:escape.Whole(s[:min(len(s), scratchLen)])]
		written, read := escape.PutPrintable(scratch[:], piece, shownOnTrust)
		if text := kernel.String(scratch[:written]); read > 0 && !strings.Contains(text, specialsPrefix) {
			dst = append(dst, text...)
		} else {
			for read = len(piece); read < len(s) && s[read] == '%'; { // a character must not be cut
				read += escapeLen
			}
			dst = appendUnescaped(dst, s[:read], false)
		}
		s = s[read:]
	}
	return appendUnescaped(dst, s, false)
}

func appendUnescaped(dst []byte, s string, inAuthority bool) []byte {
	for s != "" {
		plain := indexOrEnd(s, '%')
		dst, s = append(dst, s[:plain]...), s[plain:]
		for s != "" && s[0] == '%' {
			r, size, _ := escape.RuneAt(s, 0)
			switch {
			case r < utf8.RuneSelf && !percent.IsUnreserved(byte(r)):
				dst = append(dst, s[:size]...)
			case r < utf8.RuneSelf || isShown(r, inAuthority): // an invalid byte gives U+FFFD, which is not
				dst = utf8.AppendRune(dst, r)
			default:
				c, _ := escape.At(s, 0)
				dst, size = escape.Append(dst, c), escapeLen
			}
			s = s[size:]
		}
	}
	return dst
}

func isShown(r rune, inAuthority bool) bool {
	return isUCSChar(r) && escape.Printable(r) && (!inAuthority || unicode.In(r, unicode.L, unicode.M, unicode.Nd))
}
