//go:build !js

package ops

import (
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/sets"
	"github.com/percent/percent/uri"
)

// appendDomain appends the registrable domain. An IP address has none, nor has a public suffix or "localhost".
func appendDomain(dst []byte, u uri.URI) ([]byte, bool, error) {
	host, _ := percent.Decode(u.Host(), percent.Lenient) // cannot fail
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	lastLabel := host[strings.LastIndexByte(host, '.')+1:]
	if lastLabel == "" || escape.IsDigit(lastLabel[0]) || host[0] == '[' {
		return dst, false, nil
	}
	domain, err := publicsuffix.EffectiveTLDPlusOne(host)
	return percent.AppendEncode(dst, domain, sets.RFC3986Host), err == nil, nil
}
