package fileuri

import (
	"strings"

	"github.com/percent/percent/internal/host"
)

// serverOf returns the server that a browser takes a decoded host for. Where that
// is only a matter of case, the name comes back as it is.
//
// It reports false for what is no host to a browser, such as a name with a user,
// a port or a space, and for the device namespace \\.\.
func serverOf(name string) (server string, ok bool) {
	ascii, err := host.ToASCII(name)
	if err != nil || strings.Trim(ascii, ".") == "" {
		return "", false
	}
	switch server = ascii; {
	case host.EndsInNumber(ascii):
		addr, err := host.ParseIPv4(ascii)
		return addr.String(), err == nil
	case strings.Contains(ascii, "xn--"):
		server = host.ToUnicode(ascii)
	}
	if strings.EqualFold(server, name) {
		return name, true
	}
	return server, !isLocalhost(server) // a browser would take it for this machine
}
