// Package fileuri turns file paths into file: URIs and back (RFC 8089), by the
// rules of Unix or of Windows, on any host. It never looks at the file system,
// and keeps case, "." and ".." as they are.
package fileuri

import (
	"errors"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
)

// A System is a way of writing paths.
type System uint8

// The systems.
const (
	Unix    System = iota // /home/a
	Windows               // C:\Users\a or \\server\share\a; a '/' is a separator too
)

// The reasons for which a path or a URI is refused, besides [percent.ErrEscape].
var (
	ErrRelative  = errors.New("the path is not absolute")
	ErrNUL       = errors.New("a path cannot hold a NUL")
	ErrServer    = errors.New("the name of the server is not a valid host")
	ErrNotFile   = errors.New("not a file: URI")
	ErrRemote    = errors.New("the file is on another host")
	ErrSeparator = errors.New("a file name cannot hold an escaped separator")
	ErrSuffix    = errors.New("a '?' or '#' ends the path")
)

const (
	scheme    = "file:"
	localhost = "localhost"
	shortLen  = 256 // the longest result that is built on the stack
)

// Encode returns the URI of an absolute path: "file:///home/a", "file:///C:/a" or
// "file://server/share/a". Windows's \\?\ prefix has no form in a URI, and is left out.
//
// The error is a [*percent.SyntaxError] for [ErrRelative], [ErrNUL] or [ErrServer].
func Encode(path string, system System) (string, error) {
	var short [shortLen]byte
	uri, err := AppendEncode(short[:0], path, system)
	return string(uri), err
}

// AppendEncode appends what [Encode] returns to dst.
func AppendEncode(dst []byte, path string, system System) ([]byte, error) {
	if i := strings.IndexByte(path, 0); i >= 0 {
		return dst, syntaxError(i, ErrNUL)
	}
	if system == Windows {
		return appendWindowsURI(dst, strings.ReplaceAll(path, `\`, "/"))
	}
	if !strings.HasPrefix(path, "/") {
		return dst, syntaxError(0, ErrRelative)
	}
	return percent.AppendEncode(append(dst, scheme+"//"...), path, percent.Path), nil
}

func appendWindowsURI(dst []byte, path string) ([]byte, error) {
	const verbatim, verbatimUNC = "//?/", "//?/UNC/"
	if local := strings.TrimPrefix(path, verbatim); len(local) > 2 && escape.IsLetter(local[0]) && local[1:3] == ":/" {
		return percent.AppendEncode(append(append(dst, scheme+"///"...), local[:2]...), local[2:], percent.Path), nil
	}
	start := len("//")
	if hasPrefixFold(path, verbatimUNC) {
		start = len(verbatimUNC)
	} else if !strings.HasPrefix(path, "//") {
		return dst, syntaxError(0, ErrRelative)
	}
	name, _, _ := strings.Cut(path[start:], "/")
	asHost, ok := serverOf(name)
	if !ok {
		return dst, syntaxError(start, ErrServer)
	}
	dst = append(dst, scheme+"//"...)
	if asHost != name || isLocalhost(name) {
		dst = append(dst, "//"...) // as a host it would mean another server, or none (appendix E.3.2)
	}
	return percent.AppendEncode(dst, path[start:], percent.Path), nil
}

func isLocalhost(name string) bool {
	return len(name) == len(localhost) && hasPrefixFold(name, localhost)
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func syntaxError(offset int, err error) error {
	return &percent.SyntaxError{Offset: int64(offset), Err: err}
}
