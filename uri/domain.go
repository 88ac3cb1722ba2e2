package uri

import (
	"encoding/binary"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/host"
	"github.com/percent/percent/sets"
)

// defaultPort returns the default port of a scheme in any case, or "".
func defaultPort(scheme string) string {
	if port := host.DefaultPort(scheme); port != "" {
		return port
	}
	var lower [len("https")]byte
	if len(scheme) > len(lower) {
		return ""
	}
	return host.DefaultPort(string(appendLower(lower[:0], scheme)))
}

// hasDomains reports whether a scheme's hosts are known to be domain names.
func hasDomains(scheme string) bool { return defaultPort(scheme) != "" }

// toDomain returns the host that DNS knows a decoded international name by.
func toDomain(name string) (_ string, ok bool) {
	ascii, err := host.ToASCII(name)
	return string(percent.Encode(ascii, sets.RFC3986Host)), err == nil
}

// appendLower appends ASCII text with its letters in lower case.
func appendLower(dst []byte, s string) []byte {
	const everyByte = 0x0101010101010101
	start := len(dst)
	dst = append(dst, s...)
	if len(s) < 8 {
		for i, c := range dst[start:] {
			if isUpper(c) {
				dst[start+i] = c + 'a' - 'A'
			}
		}
		return dst
	}
	for i := start; i < len(dst); i += 8 {
		at := min(i, len(dst)-8) // the last word overlaps the one before it
		word := binary.LittleEndian.Uint64([]byte(s[at-start:][:8]))
		upper := (word + (0x80-'A')*everyByte) &^ (word + (0x7F-'Z')*everyByte) & (0x80 * everyByte)
		binary.LittleEndian.PutUint64(dst[at:], word|upper>>2)
	}
	return dst
}

// lowerInPlace leaves the digits of escapes alone (RFC 3986 section 6.2.2.1).
func lowerInPlace(text []byte) {
	for i := 0; i < len(text); i++ {
		if isUpper(text[i]) {
			text[i] += 'a' - 'A'
		} else if text[i] == '%' {
			i += escapeLen - 1
		}
	}
}

func isLiteral(host string) bool { return strings.HasPrefix(host, "[") }
