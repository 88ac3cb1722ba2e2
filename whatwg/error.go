package whatwg

import (
	"errors"
	"fmt"
	"strings"

	"github.com/percent/percent/internal/host"
)

// The kinds of [Error], for [errors.Is].
var (
	ErrRelative = errors.New("a scheme or a base is needed")
	ErrScheme   = errors.New("not a valid scheme")
	ErrHost     = errors.New("not a valid host")
	ErrPort     = errors.New("not a valid port")

	// ErrNotSettable means that a setter changed nothing, as the URL cannot have that part.
	ErrNotSettable = errors.New("this URL cannot take that part")
	// ErrIgnored means that a setter used only the start of its value.
	ErrIgnored = errors.New("the rest of the value was ignored")
)

// An Error says why a browser would refuse a URL, or what it would ignore of a
// setter's value. It never holds the input.
type Error struct {
	// Name is the standard's validation error, such as "port-out-of-range", or
	// a name in that manner where the standard has none.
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
	meaning, _ := describe(e.Name)
	return meaning + " (" + e.Name + ")"
}

// Unwrap returns the kind of the fault, which is one of this package's Err values.
func (e *Error) Unwrap() error {
	_, kind := describe(e.Name)
	return kind
}

func describe(name string) (meaning string, kind error) {
	switch name {
	case "missing-scheme-non-relative-URL":
		return "the URL has no scheme, and no base that it can be relative to", ErrRelative
	case "scheme-invalid":
		return "a scheme is a letter, then letters, digits, '+', '-' or '.'", ErrScheme
	case "host-missing":
		return "the host is missing, or is an IPv6 address without brackets", ErrHost
	case "host-invalid-code-point":
		return "the host holds a forbidden character", ErrHost
	case "domain-too-long":
		return fmt.Sprintf("a domain name outside ASCII is limited to %d bytes", host.MaxUnicodeLen), ErrHost
	case "port-in-hostname":
		return "a host name has no port, and an IPv6 address needs brackets", ErrHost
	case "port-invalid":
		return "the port is not a number", ErrPort
	case "port-out-of-range":
		return "the port is above 65535", ErrPort
	case "URL-missing":
		return "the zero URL has no parts to set", ErrNotSettable
	case "scheme-incompatible":
		return "this URL cannot take that scheme; parse a new one", ErrNotSettable
	case "credentials-not-allowed":
		return "a user name or a password needs a host, and a scheme other than file", ErrNotSettable
	case "port-not-allowed":
		return "a port needs a host, and a scheme other than file", ErrNotSettable
	case "opaque-path":
		return "a URL with no slash after its scheme cannot be given a host or a path", ErrNotSettable
	case "text-ignored":
		return "the part was set, but the rest of the value does not belong to it", ErrIgnored
	}
	switch {
	case strings.Contains(name, "IPv6"):
		return "the host starts with '[' but is not an IPv6 address", ErrHost
	case strings.Contains(name, "IPv4"):
		return "the host ends in a number but is not an IPv4 address", ErrHost
	}
	return "the host is not a valid domain name", ErrHost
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
