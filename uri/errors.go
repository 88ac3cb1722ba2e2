package uri

import (
	"errors"
	"strconv"
)

// The faults that an [Error] can hold, beside [percent.ErrEscape] and [percent.ErrUTF8].
var (
	ErrCharacter = errors.New("this character must be escaped")
	ErrScheme    = errors.New("a scheme is a letter, then letters, digits, '+', '-' or '.'")
	ErrPort      = errors.New("a port has only digits")
	ErrIPLiteral = errors.New("not a valid IP literal")
	ErrZone      = errors.New("an IPv6 zone is not URI syntax (RFC 9844)")
	ErrDomain    = errors.New("not a valid international domain name")
	ErrRelative  = errors.New("a scheme is needed")
	ErrNoHost    = errors.New("a web scheme, user, password or port needs a host")
	ErrLossy     = errors.New("net/url cannot hold this unchanged")
	ErrSCP       = errors.New("user@host:path is scp's form, not a URI; write ssh://user@host/path")
	ErrTarget    = errors.New(`a request target is a path from "/", an absolute URI, a host and port, or "*"`)

	ErrDotSegment   = errors.New(`a segment of "." or ".." cannot carry data`)
	ErrEmptySegment = errors.New("a segment is empty")
	ErrEscapedSlash = errors.New("an escaped slash is a separator to some servers")
	ErrBackslash    = errors.New("a backslash is a separator to some servers")
	ErrNUL          = errors.New("a NUL ends the path for some servers")
	ErrSecondLayer  = errors.New("a second layer of escapes hides a dot segment, a separator or a NUL")
)

// An Error says what is wrong, and where. It never holds the text, since URLs
// carry passwords.
type Error struct {
	Part   Part
	Offset int   // in bytes, into the text that was given; from a Builder, into the faulty argument
	Err    error // one of this package's Err values, or of package percent's
}

func (e *Error) Error() string {
	return "uri: " + e.Part.String() + ": offset " + strconv.Itoa(e.Offset) + ": " + e.Err.Error()
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// A fault is an Error that is not on the heap, for callers that only ask whether
// there is one. The zero fault is none.
type fault Error

func (f fault) found() bool { return f.Err != nil }

func (f fault) asError() error {
	if !f.found() {
		return nil
	}
	return &Error{f.Part, f.Offset, f.Err}
}
