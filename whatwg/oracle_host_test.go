package whatwg_test

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"net/netip"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// This file is the oracle's host parser, on the standard library and x/net alone.

var (
	anEscape        = regexp.MustCompile(`%[0-9a-fA-F]{2}`)
	forbiddenInName = regexp.MustCompile(`[\x00- #%/:<>?@\[\\\]^|\x7f]`)
	endsInNumber    = regexp.MustCompile(`(^|\.)([0-9]+|0x[0-9a-f]*)\.?$`)
	ipv4Number      = regexp.MustCompile(`^(0x[0-9a-f]*|0[0-7]*|[1-9][0-9]*)$`)
	uts46           = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.CheckHyphens(false), idna.StrictDomainName(false))
)

func (r *record) setHost(s string) bool {
	switch {
	case strings.HasPrefix(s, "["):
		r.host = new(slowIPv6(s))
	case !r.special():
		r.host = new(escape(s, ""))
		return !strings.ContainsAny(s, "\x00 #/:<>?@[\\]^|")
	default:
		r.host = new(slowDomain(slowDecode(s)))
	}
	return *r.host != ""
}

func slowDecode(s string) string {
	return anEscape.ReplaceAllStringFunc(s, func(escape string) string {
		c, _ := hex.DecodeString(escape[1:])
		return string(c)
	})
}

// Each of the next three returns "" for a failure.

func slowDomain(s string) string {
	var err error
	if utf8.ValidString(s) && utf8.RuneCountInString(s) < len(s) {
		s, err = uts46.ToASCII(strings.ReplaceAll(s, "ẞ", "ß"))
	}
	if err != nil || !utf8.ValidString(s) || forbiddenInName.MatchString(s) {
		return ""
	}
	if s = strings.ToLower(s); endsInNumber.MatchString(s) {
		return slowIPv4(s)
	}
	return s
}

func slowIPv4(s string) string {
	parts := strings.Split(strings.TrimSuffix(s, "."), ".")
	var addr [4]byte
	for i, part := range parts {
		if len(parts) > len(addr) || !ipv4Number.MatchString(part) {
			return ""
		}
		n, _ := new(big.Int).SetString(strings.Replace(part, "0x", "0x0", 1), 0)
		field := addr[i : i+1]
		if i == len(parts)-1 {
			field = addr[i:]
		}
		if n.BitLen() > 8*len(field) {
			return ""
		}
		n.FillBytes(field)
	}
	return netip.AddrFrom4(addr).String()
}

func slowIPv6(s string) string {
	text, closed := strings.CutSuffix(s[1:], "]")
	addr, err := netip.ParseAddr(text)
	switch b := addr.As16(); {
	case !closed || err != nil || !addr.Is6() || addr.Zone() != "":
		return ""
	case addr.Is4In6(): // netip would end it in decimal
		return fmt.Sprintf("[::ffff:%x:%x]", int(b[12])<<8|int(b[13]), int(b[14])<<8|int(b[15]))
	}
	return "[" + addr.String() + "]"
}
