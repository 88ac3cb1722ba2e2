package whatwg

import (
	"encoding/binary"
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
	n := 0
	if p.scheme = usualScheme(p.input); p.scheme != "" {
		n = len(p.scheme)
	} else if n = schemeLen(p.input); n > 0 && n < len(p.input) && p.input[n] == ':' {
		p.scheme = strings.ToLower(p.input[:n])
	} else {
		return false
	}
	p.replace(n, p.scheme)
	p.keep(len(":"))
	return true
}

// usualScheme returns "https", "http" or "file" if s starts with that scheme, in
// any case, and its colon.
func usualScheme(s string) string {
	const fourCaseBits, http, file = 0x20202020, 'h' | 't'<<8 | 't'<<16 | 'p'<<24, 'f' | 'i'<<8 | 'l'<<16 | 'e'<<24
	if len(s) < len("https:") {
		return ""
	}
	switch first := binary.LittleEndian.Uint32([]byte(s[:4])) | fourCaseBits; {
	case first == http && lowerCase[s[4]] == 's' && s[5] == ':':
		return "https"
	case first == http && s[4] == ':':
		return "http"
	case first == file && s[4] == ':':
		return "file"
	}
	return ""
}
