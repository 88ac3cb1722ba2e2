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

// The bytes that a part can hold, whether or not they stay as they are.
var (
	unstripped = kernel.NewClass(func(c byte) bool { return !isTabOrNewline(c) })
	untilQuery = kernel.NewClass(func(c byte) bool { return c != '?' && c != '#' })

	schemeBytes    = kernel.NewClass(func(c byte) bool { return escape.IsLetter(c) || escape.IsDigit(c) || c == '+' || c == '-' || c == '.' })
	authorityBytes = kernel.NewClass(func(c byte) bool { return escapablePathBytes.Has(c) && c != '/' })
	// Unlike a domain, an opaque host may hold '%' and most controls.
	opaqueHostBytes = kernel.NewClass(func(c byte) bool {
		return !host.Forbidden(c) || c == '%' || c == 0x7f || 0 < c && c < ' '
	})
	anyCaseDomainBytes   = kernel.NewClass(func(c byte) bool { return c < 0x80 && !host.Forbidden(c) })
	anyCaseDomainLetters = kernel.NewClass(func(c byte) bool { return anyCaseDomainBytes.Has(c) && !escape.IsDigit(c) })
	escapablePathBytes   = kernel.NewClass(func(c byte) bool { return untilQuery.Has(c) && c != '\\' })
)

// The bytes that need no change.
var (
	noCapitals      = kernel.NewClass(func(c byte) bool { return c < 'A' || c > 'Z' })
	domainBytes     = kernel.NewClass(func(c byte) bool { return anyCaseDomainBytes.Has(c) && noCapitals.Has(c) })
	domainLetters   = kernel.NewClass(func(c byte) bool { return domainBytes.Has(c) && !escape.IsDigit(c) })
	pathBytes       = kernel.NewClass(func(c byte) bool { return path.kept.Has(c) && c != '\\' })
	opaquePathBytes = kernel.NewClass(func(c byte) bool { return opaque.kept.Has(c) && untilQuery.Has(c) })
	// plainBytes stay in a path, in a query and in a fragment alike.
	plainBytes = kernel.NewClass(func(c byte) bool { return !untilQuery.Has(c) || pathBytes.Has(c) && specialQuery.kept.Has(c) })
)

func isTabOrNewline(c byte) bool { return c == '\t' || c == '\n' || c == '\r' }
