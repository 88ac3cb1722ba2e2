//go:build !js

package charname

import (
	"strings"

	"golang.org/x/text/unicode/runenames"
)

// Of returns the name of a code point, or "" if it has none. All those of a
// range have one name, such as "CJK Ideograph".
func Of(r rune) string { return strings.Trim(runenames.Name(r), "<>") }
