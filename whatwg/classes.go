package whatwg

import (
	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/host"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/sets"
)

// An escaping is one of the standard's percent-encode sets, with the class of
// the bytes that it leaves alone.
type escaping struct {
	set  *percent.Set
	kept *kernel.Class
}

func newEscaping(set *percent.Set) escaping { return escaping{set, kernel.NewClass(set.Keeps)} }

var (
	opaque       = newEscaping(sets.WHATWGC0)
	userinfo     = newEscaping(sets.WHATWGUserinfo)
	path         = newEscaping(sets.WHATWGPath)
	query        = newEscaping(sets.WHATWGQuery)
	specialQuery = newEscaping(sets.WHATWGSpecialQuery)
	fragment     = newEscaping(sets.WHATWGFragment)
)

var (
	unstripped = kernel.NewClass(func(c byte) bool { return !isTabOrNewline(c) })
	untilQuery = kernel.NewClass(func(c byte) bool { return c != '?' && c != '#' })

	authorityBytes = kernel.NewClass(func(c byte) bool { return untilQuery.Has(c) && c != '/' && c != '\\' })
	// Unlike a domain, an opaque host may hold '%' and most controls.
	opaqueHostBytes = kernel.NewClass(func(c byte) bool {
		return !host.Forbidden(c) || c == '%' || c == 0x7f || 0 < c && c < ' '
	})

	// The bytes of a domain and of a special URL's path that need no change.
	domainBytes     = kernel.NewClass(func(c byte) bool { return c < 0x80 && c-'A' >= 26 && !host.Forbidden(c) })
	domainLetters   = kernel.NewClass(func(c byte) bool { return domainBytes.Has(c) && !escape.IsDigit(c) })
	pathBytes       = kernel.NewClass(func(c byte) bool { return path.kept.Has(c) && c != '\\' })
	pathWithoutDots = kernel.NewClass(func(c byte) bool { return pathBytes.Has(c) && c != '.' && c != '%' })
)

func isTabOrNewline(c byte) bool { return c == '\t' || c == '\n' || c == '\r' }
