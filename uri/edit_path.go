package uri

import (
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
)

// With no authority, a path is often an address or a name, whose delimiters mean
// nothing once they are escaped.
var (
	addressPath    = percent.Path.Keep("@:+")
	addressSegment = percent.Component.Keep("@:+")
)

// appendPath appends the edited path to the reference that starts at dst[start].
func (p *plan) appendPath(dst []byte, start int, old string, hasAuthority bool) []byte {
	pathSet, segmentSet := percent.Path, percent.Component
	if !hasAuthority {
		pathSet, segmentSet = addressPath, addressSegment
	}
	path := len(dst)
	switch e := p.slots[pathSlot]; {
	case e == nil:
		dst = append(dst, old...)
	case e.kind == setPath:
		dst = percent.AppendEncode(dst, e.data, pathSet)
	default:
		dst = PathSanitizer.AppendSanitize(dst, e.data)
	}
	if !p.has(1<<addSegment | 1<<joinPath) {
		return dst
	}

	// The edits come last first, so the segments are gathered back to front.
	var scratch [scratchLen]byte
	var few [16]int
	texts, starts := scratch[:0], few[:0]
	for e := p.last; e != p.slots[pathSlot]; e = e.previous {
		if e.kind == addSegment {
			starts, texts = append(starts, len(texts)), percent.AppendEncode(texts, e.data, segmentSet)
		} else if e.kind == joinPath && e.data != "" {
			starts, texts = append(starts, len(texts)), appendElement(texts, e.data, pathSet)
		}
	}
	rootless := len(dst) == path && !hasAuthority && isAddressScheme(kernel.String(dst[start:]))
	for _, from := range slices.Backward(starts) {
		if !rootless && (len(dst) == path || dst[len(dst)-1] != '/') {
			dst = append(dst, '/')
		}
		dst, texts, rootless = append(dst, texts[from:]...), texts[:from], false
	}
	return dst
}

func joinElements(elements []string) string {
	var scratch [scratchLen]byte
	joined := scratch[:0]
	for _, element := range elements {
		if element != "" && len(joined) > 0 {
			joined = append(joined, '/')
		}
		joined = append(joined, element...)
	}
	return string(joined)
}

// appendElement appends the elements of JoinPath without their leading and doubled slashes.
func appendElement(dst []byte, element string, set *percent.Set) []byte {
	for {
		element = strings.TrimLeft(element, "/")
		doubled := strings.Index(element, "//")
		if doubled < 0 {
			return percent.AppendEncode(dst, element, set)
		}
		dst, element = percent.AppendEncode(dst, element[:doubled+1], set), element[doubled:]
	}
}

// isAddressScheme reports whether a scheme, with its colon, is known to have no '/' after it.
func isAddressScheme(scheme string) bool {
	return strings.EqualFold(scheme, "mailto:") || strings.EqualFold(scheme, "tel:") || strings.EqualFold(scheme, "urn:")
}
