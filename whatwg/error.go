package whatwg

import (
	"fmt"
	"strings"
)

// An Error says why a browser would refuse a URL. It never holds the input.
type Error struct {
	// Name is the standard's validation error, such as "port-out-of-range".
	Name string
	// Offset counts bytes of the input. In a host that was decoded or mapped
	// before the fault was found, it is the start of the host.
	Offset int
}

func (e *Error) Error() string {
	return fmt.Sprintf("whatwg: %s at offset %d", e.Reason(), e.Offset)
}

// Reason says in words what is wrong, and ends with the name in parentheses.
func (e *Error) Reason() string {
	return meaning(e.Name) + " (" + e.Name + ")"
}

func meaning(name string) string {
	switch {
	case name == "missing-scheme-non-relative-URL":
		return "the URL has no scheme, and no base that it can be relative to"
	case name == "host-missing":
		return "the host is missing"
	case name == "host-invalid-code-point":
		return "the host holds a forbidden character"
	case name == "port-invalid":
		return "the port is not a number"
	case name == "port-out-of-range":
		return "the port is above 65535"
	case strings.Contains(name, "IPv6"):
		return "the host starts with '[' but is not an IPv6 address"
	case strings.Contains(name, "IPv4"):
		return "the host ends in a number but is not an IPv4 address"
	}
	return "the host is not a valid domain name"
}

// at turns an offset in the text that the parser read into one in input, where
// that text starts at start and may have had tabs and newlines in it.
func (e *Error) at(input string, start int) *Error {
	i := start
	for left := e.Offset; i < len(input) && (left > 0 || isTabOrNewline(input[i])); i++ {
		if !isTabOrNewline(input[i]) {
			left--
		}
	}
	e.Offset = i
	return e
}
