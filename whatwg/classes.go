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

	schemeBytes = kernel.NewClass(func(c byte) bool {
		return escape.IsLetter(c) || escape.IsDigit(c) || c == '+' || c == '-' || c == '.'
	})
	authorityBytes = kernel.NewClass(func(c byte) bool { return untilQuery.Has(c) && c != '/' && c != '\\' })
	// Unlike a domain, an opaque host may hold '%' and most controls.
	opaqueHostBytes = kernel.NewClass(func(c byte) bool {
		return !host.Forbidden(c) || c == '%' || c == 0x7f || 0 < c && c < ' '
	})

	// The bytes of a domain and of a special URL's path that need no change.
	domainBytes   = kernel.NewClass(func(c byte) bool { return anyCaseDomainBytes.Has(c) && lowerCase[c] == c })
	domainLetters = kernel.NewClass(func(c byte) bool { return domainBytes.Has(c) && !escape.IsDigit(c) })
	pathBytes     = kernel.NewClass(func(c byte) bool { return path.kept.Has(c) && c != '\\' })

	// No byte of these needs a change in a path, a query or a fragment, where it is no delimiter.
	plainBytes = kernel.NewClass(func(c byte) bool { return !untilQuery.Has(c) || pathBytes.Has(c) && specialQuery.kept.Has(c) })

	escapablePathBytes = kernel.NewClass(func(c byte) bool { return untilQuery.Has(c) && c != '\\' })
	opaquePathBytes    = kernel.NewClass(func(c byte) bool { return opaque.kept.Has(c) && untilQuery.Has(c) })
	anyCaseDomainBytes = kernel.NewClass(func(c byte) bool { return c < 0x80 && !host.Forbidden(c) })
)

var lowerCase = func() (table [256]byte) {
	for i := range table {
		if table[i] = byte(i); 'A' <= i && i <= 'Z' {
			table[i] += 'a' - 'A'
		}
	}
	return table
}()

func isTabOrNewline(c byte) bool { return c == '\t' || c == '\n' || c == '\r' }
