package uri

import (
	"github.com/percent/percent"
	"github.com/percent/percent/sets"
)

// A Sanitizer repairs text that is meant for one place in a URI and is already
// encoded, at least in part. It keeps valid escapes, and escapes a stray '%' and
// whatever would be invalid in that place or would end it. Sanitizing twice
// changes nothing more.
//
// Raw data needs [percent.Encode] or a [Builder] instead, since "%41" in it is
// three characters. The zero Sanitizer keeps only the unreserved characters.
type Sanitizer struct {
	set         *percent.Set
	keepLiteral bool
}

var (
	// PercentSanitizer escapes only a '%' that starts no escape.
	PercentSanitizer = Sanitizer{set: percent.Minimal}

	// UserinfoSanitizer is for a user and a password with a ':' between them.
	UserinfoSanitizer = Sanitizer{set: sets.RFC3986Userinfo}

	// HostSanitizer is for a host without a port. It keeps a valid IP literal.
	// It knows no scheme, so it escapes an international name.
	HostSanitizer = Sanitizer{set: sets.RFC3986Host, keepLiteral: true}

	// PathSanitizer is for a whole path.
	PathSanitizer = Sanitizer{set: sets.RFC3986Path}

	// SegmentSanitizer is for one segment of a path, so it escapes '/'.
	SegmentSanitizer = Sanitizer{set: sets.RFC3986Segment}

	// QuerySanitizer is for a whole query.
	QuerySanitizer = Sanitizer{set: sets.RFC3986Query}

	// ParamSanitizer is for one key or value of a query, so it escapes "&=+;".
	ParamSanitizer = QuerySanitizer.Escape("&=+;")

	// FragmentSanitizer is for a fragment.
	FragmentSanitizer = Sanitizer{set: sets.RFC3986Fragment}
)

// Escape returns a Sanitizer that also escapes an application's own delimiters.
// Like [percent.Set.Escape], it is meant to be called once, not for each value.
func (z Sanitizer) Escape(delimiters string) Sanitizer {
	z.set = z.set.Escape(delimiters)
	return z
}

// Sanitize returns s repaired, or s itself if it needs no repair.
func (z Sanitizer) Sanitize(s string) percent.Encoded {
	if z.keepLiteral && isLiteral(s) {
		return percent.Encoded(z.AppendSanitize(nil, s))
	}
	return percent.Repair(percent.Encoded(s), z.set)
}

// AppendSanitize appends what [Sanitizer.Sanitize] returns to dst.
func (z Sanitizer) AppendSanitize(dst []byte, s string) []byte {
	if z.keepLiteral && isLiteral(s) {
		if literal, f := sanitizeLiteral(s); !f.found() {
			return append(dst, literal...)
		}
	}
	return appendRepair(dst, s, z.set)
}
