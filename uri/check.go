package uri

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/host"
	"github.com/percent/percent/internal/kernel"
)

// Rules say what [Check] asks of a text: 0 for an RFC 3986 URI reference, or
// any of the flags joined by |.
type Rules uint8

const (
	// AllowIRI admits the characters outside ASCII that RFC 3987 does.
	AllowIRI Rules = 1 << iota

	// NeedScheme refuses a relative reference.
	NeedScheme

	allowZone
)

// Check returns an [*Error] for the first place where s breaks the rules, or
// nil. Unlike [Parse] it refuses an IPv6 zone, as RFC 9844 does.
func Check(s string, rules Rules) error {
	_, f := scan(s, rules)
	return f.asError()
}

func (l Layout) checkAuthority(rules Rules) fault {
	authority, host, port := l.head()
	if host == authority {
		return fault{}
	}
	f := l.checkChars(PartUserinfo, Span{authority + len("//"), host - 1}, userinfoChars, rules)
	switch {
	case f.found():
	case isLiteral(l.text[host:port]):
		f = checkLiteral(l.text[host:port], rules)
		f.Offset += host
	default:
		f = l.checkChars(PartHost, Span{host, port}, hostChars, rules)
	}
	if f.found() {
		return f
	}
	return l.checkPort(port)
}

// checkPort checks what follows the colon at text[port], if there is one.
func (l Layout) checkPort(port int) fault {
	return checkDigits(l.text[:l.path], min(port+1, l.path))
}

// checkDigits checks that s[start:] can be a port.
func checkDigits(s string, start int) fault {
	if end := start + countDigits(s[start:]); end < len(s) {
		return fault{PartPort, end, ErrPort}
	}
	return fault{}
}

// checkChars checks a part that is made of escapes and the given characters.
func (l Layout) checkChars(p Part, span Span, chars *kernel.Class, rules Rules) fault {
	if span.Start < span.End {
		if end := skipValid(l.text[:span.End], span.Start, p, chars, rules); end < span.End {
			return faultAt(l.text, end, p)
		}
	}
	return fault{}
}

// skipValid returns the offset of the first byte from s[i] on that a part may not hold.
func skipValid(s string, i int, p Part, chars *kernel.Class, rules Rules) int {
	if i += kernel.SpanEscaped(s[i:], chars); rules&AllowIRI == 0 || i == len(s) || s[i] < utf8.RuneSelf {
		return i
	}
	s = s[:i+kernel.ValidUTF8(s[i:])]
	if p == PartPath {
		chars = iriPathChars
	} else if p > PartPath {
		chars = iriQueryChars
	}
	for i < len(s) {
		r, size := utf8.DecodeRuneInString(s[i:])
		if isBidiFormat(r) || !isUCSChar(r) && (p != PartQuery || !isPrivate(r)) {
			break
		}
		i += size
		i += kernel.SpanEscaped(s[i:], chars)
	}
	return i
}

func faultAt(s string, i int, p Part) fault {
	if s[i] == '%' {
		return fault{p, i, percent.ErrEscape}
	}
	return fault{p, i, ErrCharacter}
}

// checkLiteral checks a host that starts with '['. The offset is into that host.
func checkLiteral(literal string, rules Rules) fault {
	end := indexOrEnd(literal, ']')
	inside := literal[1:end]
	var valid int
	var err error
	if inside != "" && inside[0]|0x20 == 'v' {
		valid, err = checkIPvFuture(inside)
	} else {
		valid, err = checkIPv6(inside, rules)
	}
	switch {
	case err != nil:
		return fault{PartHost, 1 + valid, err}
	case end != len(literal)-1:
		return fault{PartHost, min(end+1, len(literal)), ErrIPLiteral}
	}
	return fault{}
}

// checkIPvFuture checks "v" 1*HEXDIG "." 1*( unreserved / sub-delims / ":" ).
func checkIPvFuture(s string) (offset int, err error) {
	dot := len(s) - len(strings.TrimLeft(s[1:], "0123456789abcdefABCDEF"))
	if dot == 1 || dot == len(s) || s[dot] != '.' {
		return dot, ErrIPLiteral
	}
	if end := dot + 1 + kernel.Span(s[dot+1:], userinfoChars); end == dot+1 || end < len(s) {
		return end, ErrIPLiteral
	}
	return 0, nil
}

// zoneMark is an escaped '%', which starts the zone of an IPv6 literal (RFC 6874).
const zoneMark = "%25"

func checkIPv6(s string, rules Rules) (offset int, err error) {
	mark := indexOrEnd(s, '%')
	if _, err := host.ParseIPv6(s[:mark]); err != nil {
		return hostOffset(err), ErrIPLiteral
	}
	if mark == len(s) {
		return 0, nil
	}
	if rules&allowZone == 0 {
		return mark, ErrZone
	}
	zone, marked := strings.CutPrefix(s[mark:], zoneMark)
	if !marked || zone == "" {
		return mark, ErrIPLiteral
	}
	if n := kernel.SpanEscaped(zone, unreservedChars); n < len(zone) {
		return mark + len(zoneMark) + n, ErrIPLiteral
	}
	return 0, nil
}

func hostOffset(err error) int {
	if refusal, ok := errors.AsType[*host.Error](err); ok {
		return refusal.Offset
	}
	return 0
}
