package uri

import "strings"

// Resolve returns the target of ref with u as the base, by the strict algorithm
// of RFC 3986 section 5.2. It removes dot segments and normalizes nothing else.
// If neither has a scheme, the result is an [*Error].
func (u URI) Resolve(ref URI) (URI, error) {
	if ref.isTarget() {
		return ref, nil
	}
	var scratch [scratchLen]byte
	text, path, query, f := u.layout.appendResolved(scratch[:0], ref.layout)
	if f.found() {
		return URI{}, f.asError()
	}
	return written(text, path, query), nil
}

// AppendResolve appends the text of what [URI.Resolve] returns to dst. On an
// error it appends nothing.
func (u URI) AppendResolve(dst []byte, ref URI) ([]byte, error) {
	dst, _, _, f := u.layout.appendResolved(dst, ref.layout)
	return dst, f.asError()
}

// appendResolved also returns the offsets that a Layout of the result has.
func (l Layout) appendResolved(dst []byte, ref Layout) (_ []byte, path, query int, _ fault) {
	authority, absolute := l.authority(), ref.path > 0 && ref.text[0] != '/'
	if authority == 0 && !absolute {
		return dst, 0, 0, fault{PartScheme, 0, ErrRelative}
	}

	// The target is a prefix of the base followed by all of the reference.
	head, directory, hasAuthority := l.text[:l.path], "", l.path > authority
	switch {
	case absolute:
		head, hasAuthority = "", ref.hasAuthority()
	case ref.path > 0:
		head, hasAuthority = l.text[:authority], true
	case ref.text == "" || ref.text[0] == '#':
		return append(append(dst, l.text[:l.fragment()]...), ref.text...), l.path, l.query, fault{}
	case ref.text[0] == '?':
		return append(append(dst, l.text[:l.query]...), ref.text...), l.path, l.query, fault{}
	case ref.text[0] == '/':
	case hasAuthority && l.path == l.query:
		directory = "/" // section 5.2.3
	default:
		directory = l.text[l.path : l.path+strings.LastIndexByte(l.pathText(), '/')+1]
	}

	start := len(dst)
	dst, path = append(dst, head...), len(head)+ref.path
	if !hasDots(ref.pathText()) && (directory == "" || !hasDots(directory)) {
		dst = append(append(dst, directory...), ref.text[:ref.query]...)
	} else {
		dst = appendWithoutDots(append(dst, ref.text[:ref.path]...), directory, ref.pathText(), false)
	}
	dst = closePath(dst, start, start+path, hasAuthority)
	return append(dst, ref.text[ref.query:]...), path, len(dst) - start, fault{}
}

// isTarget reports whether u resolves to itself against any base.
func (u URI) isTarget() bool {
	return u.layout.path > 0 && u.layout.text[0] != '/' && !hasDots(string(u.Path()))
}
