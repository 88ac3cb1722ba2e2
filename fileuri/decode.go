package fileuri

import (
	"bytes"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// Decode returns the absolute path that a file: URI names. It reads "file:/a" and
// "file://localhost/a" too, and for Windows the forms of RFC 8089's appendix E:
// "file:c:/a", "c|" or "c%3A" for a drive, backslashes, and "file:////server/share".
//
// A server's name is read as a browser reads a host, so its Punycode is decoded.
// Dot segments stay, since ".." after a symbolic link is not the link's directory.
//
// The error is a [*percent.SyntaxError]. With [ErrSuffix], the URI has a query or
// a fragment, or a file name was not escaped; to ignore that, cut the URI at the offset.
func Decode(uri string, system System) (string, error) {
	root, rest, err := split(uri, system)
	if err != nil {
		return "", err
	}
	if system == Unix {
		return percent.Decode(rest, percent.Strict)
	}
	var short [shortLen]byte
	return string(appendPath(short[:0], root, rest, system)), nil
}

// AppendDecode appends what [Decode] returns to dst.
func AppendDecode(dst []byte, uri string, system System) ([]byte, error) {
	root, rest, err := split(uri, system)
	if err != nil {
		return dst, err
	}
	return appendPath(dst, root, rest, system), nil
}

// A root is where a Windows path starts: at a drive or at a server.
type root struct {
	drive  byte
	server string
}

func appendPath(dst []byte, root root, rest percent.Encoded, system System) []byte {
	if root.server != "" {
		dst = append(append(dst, `\\`...), root.server...)
	} else if root.drive != 0 {
		if dst = append(dst, root.drive, ':'); rest == "" {
			rest = "/" // "C:" alone is that drive's current directory
		}
	}
	start := len(dst)
	dst, _ = percent.AppendDecode(dst, rest, percent.Strict) // split has checked the escapes
	for path := dst[start:]; system == Windows; {
		slash := bytes.IndexByte(path, '/')
		if slash < 0 {
			break
		}
		path[slash], path = '\\', path[slash+1:]
	}
	return dst
}

// split checks a URI, and returns its root and the path after that.
func split(uri string, system System) (root, percent.Encoded, error) {
	if !hasPrefixFold(uri, scheme) {
		return root{}, "", syntaxError(0, ErrNotFile)
	}
	if err := checkPath(uri, system); err != nil {
		return root{}, "", err
	}
	if system == Windows {
		return splitWindows(uri[len(scheme):])
	}
	path, err := unixPath(uri[len(scheme):])
	return root{}, percent.Encoded(path), err
}

var ordinary = kernel.NewClass(func(c byte) bool { return c != '%' && c != '?' && c != '#' && c != 0 })

// checkPath finds the first thing in uri that cannot be part of a path.
func checkPath(uri string, system System) error {
	for i := 0; ; {
		if i += kernel.Span(uri[i:], ordinary); i == len(uri) {
			return nil
		}
		for ; i < len(uri) && !ordinary.Has(uri[i]); i += len("%20") {
			switch c, escaped := escape.At(uri, i); {
			case uri[i] == '?' || uri[i] == '#':
				return syntaxError(i, ErrSuffix)
			case uri[i] == '%' && !escaped:
				return syntaxError(i, percent.ErrEscape)
			case c == 0:
				return syntaxError(i, ErrNUL)
			case c == '/' || c == '\\' && system == Windows:
				return syntaxError(i, ErrSeparator)
			}
		}
	}
}

func unixPath(rest string) (string, error) {
	at := len(scheme)
	if after, ok := strings.CutPrefix(rest, "//"); ok {
		var host string
		if at += len("//"); !strings.HasPrefix(after, "/") {
			host, _, _ = strings.Cut(after, "/")
		}
		if host != "" && !isLocalhost(decoded(host)) {
			return "", syntaxError(at, ErrRemote)
		}
		rest = after[len(host):]
	}
	if !strings.HasPrefix(rest, "/") {
		return "", syntaxError(at, ErrRelative)
	}
	return rest, nil
}

func splitWindows(text string) (root, percent.Encoded, error) {
	slashes := 0
	for slashes < len(text) && isSeparator(text[slashes]) {
		slashes++
	}
	at := len(scheme) + slashes
	first, rest := cutName(text[slashes:])
	switch {
	case slashes == 2 && isLocalhost(first):
		first, rest = cutName(rest[min(1, len(rest)):])
	case slashes == 2 && !dots.IsDrive(first), slashes >= 4:
		server, ok := serverOf(first)
		if !ok || slashes > 5 {
			return root{}, "", syntaxError(at, ErrServer)
		}
		if slashes > 2 {
			server = first // it is in the path, which no one maps
		}
		return root{server: server}, percent.Encoded(rest), nil
	}
	if !dots.IsDrive(first) {
		return root{}, "", syntaxError(at, ErrRelative)
	}
	return root{drive: first[0]}, percent.Encoded(rest), nil
}

func isSeparator(c byte) bool { return c == '/' || c == '\\' }

// cutName returns the first name of a Windows path, decoded, and the rest from its separator on.
func cutName(path string) (name, rest string) {
	n := 0
	for n < len(path) && !isSeparator(path[n]) {
		n++
	}
	return decoded(path[:n]), path[n:]
}

func decoded(checked string) string {
	text, _ := percent.Decode(percent.Encoded(checked), percent.Strict)
	return text
}
