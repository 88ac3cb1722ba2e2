package uri

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/dots"
)

// Resolve returns the target of ref with u as the base, by the strict algorithm
// of RFC 3986 section 5.2. It removes dot segments and normalizes nothing else.
// If neither has a scheme, the result is an [*Error].
func (u URI) Resolve(ref URI) (URI, error) {
	if ref.isTarget() {
		return ref, nil
	}
	var scratch [scratchLen]byte
	text, err := u.AppendResolve(scratch[:0], ref)
	if err != nil {
		return URI{}, err
	}
	return written(text), nil
}

// AppendResolve appends the text of what [URI.Resolve] returns to dst. On an
// error it appends nothing.
func (u URI) AppendResolve(dst []byte, ref URI) ([]byte, error) {
	base, r := u.layout, ref.layout
	authority := base.authority()
	if authority == 0 && r.authority() == 0 {
		return dst, &Error{PartScheme, 0, ErrRelative}
	}

	// The target is a prefix of the base followed by all of the reference.
	inherited, path, hasAuthority, joint := base.path, base.path, base.path > authority, ""
	switch {
	case ref.isTarget():
		return append(dst, r.text...), nil
	case r.path > 0 && r.text[0] != '/':
		inherited, path, hasAuthority = 0, r.path, r.hasAuthority()
	case r.path > 0:
		inherited, path, hasAuthority = authority, authority+r.path, true
	case r.text == "" || r.text[0] == '#':
		return append(append(dst, base.text[:base.fragment()]...), r.text...), nil
	case r.text[0] == '?':
		return append(append(dst, base.text[:base.query]...), r.text...), nil
	case r.text[0] == '/':
	case hasAuthority && u.Path() == "":
		joint = "/" // section 5.2.3
	default:
		inherited += strings.LastIndexByte(string(u.Path()), '/') + 1
	}

	start := len(dst)
	path += start
	dst = append(slices.Grow(dst, inherited+len(joint)+len(r.text)), base.text[:inherited]...)
	dst = append(append(dst, joint...), r.text[:r.query]...)
	if hasDots(base.text[min(base.path, inherited):inherited]) || hasDots(string(ref.Path())) {
		dst = dots.Append(dst[:path], dst[path:], dots.RFC3986)
	}
	return append(closePath(dst, start, path, hasAuthority), r.text[r.query:]...), nil
}

// isTarget reports whether u resolves to itself against any base.
func (u URI) isTarget() bool {
	return u.layout.path > 0 && u.layout.text[0] != '/' && !hasDots(string(u.Path()))
}
