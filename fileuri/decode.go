package fileuri

import (
	"bytes"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// Decode returns the absolute path that a file: URI names. It reads "file:/a" and
// "file://localhost/a" too, and for Windows the forms of RFC 8089's appendix E:
// "file:c:/a", "c|" or "c%3A" for a drive, backslashes, and "file:////server/share".
//
// The path may hold "..", so check it before trusting it to stay in a directory.
//
// The error is a [*percent.SyntaxError]. With [ErrSuffix], the URI has a query or
// a fragment, or a file name was not escaped; to ignore that, cut the URI at the offset.
func Decode(uri string, system System) (string, error) {
	var short [shortLen]byte
	path, err := AppendDecode(short[:0], uri, system)
	return string(path), err
}

// AppendDecode appends what [Decode] returns to dst.
func AppendDecode(dst []byte, uri string, system System) ([]byte, error) {
	if !hasPrefixFold(uri, scheme) {
		return dst, syntaxError(0, ErrNotFile)
	}
	if err := checkPath(uri, system); err != nil {
		return dst, err
	}
	// No separator is escaped, so here decoding first changes no split.
	out, _ := percent.AppendDecode(dst, percent.Encoded(uri[len(scheme):]), percent.Strict)
	path, at, err := system.path(out[len(dst):])
	if err != nil {
		return dst, syntaxError(len(scheme)+at, err)
	}
	return append(out[:len(dst)], path...), nil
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

// path takes what follows the scheme, decoded, and may change it. With an error comes its offset.
func (s System) path(rest []byte) (path []byte, at int, err error) {
	if s == Windows {
		return windowsPath(rest)
	}
	if after, ok := bytes.CutPrefix(rest, []byte("//")); ok {
		host, _, _ := bytes.Cut(after, []byte("/"))
		if at = len("//"); len(host) > 0 && !isLocalhost(kernel.String(host)) {
			return nil, at, ErrRemote
		}
		rest = after[len(host):]
	}
	if !bytes.HasPrefix(rest, []byte("/")) {
		return nil, at, ErrRelative
	}
	return rest, 0, nil
}

func windowsPath(rest []byte) (path []byte, at int, err error) {
	for i, c := range rest {
		if c == '/' {
			rest[i] = '\\'
		}
	}
	path = bytes.TrimLeft(rest, `\`)
	slashes := len(rest) - len(path)
	first, afterFirst, _ := bytes.Cut(path, []byte(`\`))
	switch {
	case slashes == 2 && isLocalhost(kernel.String(first)):
		path = afterFirst
		first, _, _ = bytes.Cut(path, []byte(`\`))
	case slashes == 2 && !isDrive(first), slashes >= 4:
		if slashes > 5 || !isServer(kernel.String(first)) {
			return nil, slashes, ErrServer
		}
		return rest[slashes-2:], 0, nil
	}
	if !isDrive(first) {
		return nil, slashes, ErrRelative
	}
	if path[1] = ':'; len(path) == 2 {
		path = append(path, '\\') // "C:" alone is that drive's current directory
	}
	return path, 0, nil
}

func isDrive(name []byte) bool {
	return len(name) == 2 && escape.IsLetter(name[0]) && (name[1] == ':' || name[1] == '|')
}
