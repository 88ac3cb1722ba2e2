package whatwg

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/host"
	"github.com/percent/percent/internal/kernel"
)

// A kind is a class of schemes that parse alike. The standard calls all but
// the generic ones special.
type kind uint8

const (
	generic kind = iota
	network      // http, https, ws, wss and ftp
	file
)

func kindOf(scheme string) kind {
	switch {
	case host.DefaultPort(scheme) != "":
		return network
	case scheme == "file":
		return file
	}
	return generic
}

// schemeLen returns how much of the start of s could be a scheme.
func schemeLen(s string) int {
	if s == "" || !escape.IsLetter(s[0]) {
		return 0
	}
	return kernel.Span(s, schemeBytes)
}

// readScheme reads a scheme and its colon, if the input starts with them.
func (p *parser) readScheme() bool {
	n := schemeLen(p.input)
	if n == 0 || !strings.HasPrefix(p.input[n:], ":") {
		return false
	}
	p.scheme = strings.ToLower(p.input[:n])
	p.replace(n, p.scheme)
	p.keep(len(":"))
	return true
}
