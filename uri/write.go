package uri

import (
	"slices"
	"sync"

	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/kernel"
)

// scratchLen is the room on the stack for a result that is to become a string.
const scratchLen = 256

// closePath finishes the path dst[path:] of the reference that starts at
// dst[start], so that it cannot be read back as anything else (RFC 3986 section
// 3.3). Every function that writes a URI ends its path here.
func closePath(dst []byte, start, path int, hasAuthority bool) []byte {
	switch written := dst[path:]; {
	case len(written) == 0:
	case hasAuthority:
		if written[0] != '/' {
			return slices.Insert(dst, path, '/')
		}
	case len(written) > 1 && written[0] == '/' && written[1] == '/':
		return slices.Insert(dst, path, '/', '.')
	case path == start && colonInFirstSegment(kernel.String(written)):
		return slices.Insert(dst, path, '.', '/')
	}
	return dst
}

// longScratch is for what does not fit in scratchLen.
var longScratch = sync.Pool{New: func() any { return new([]byte) }}

func borrowScratch(size int) *[]byte {
	scratch, _ := longScratch.Get().(*[]byte)
	*scratch = slices.Grow((*scratch)[:0], size)
	return scratch
}

// appendWithoutDots appends directory+path less its dot segments, perhaps with its
// escapes in their normal spelling. Doing that in dst would leave bytes behind the result.
func appendWithoutDots(dst []byte, directory, path string, normal bool) []byte {
	var short [scratchLen]byte
	joined := short[:0]
	if size := len(directory) + len(path); size > len(short) {
		long := borrowScratch(size)
		defer longScratch.Put(long)
		joined = *long
	}
	if normal {
		// "%2E%2E" is a dot segment too (RFC 3986 section 6.2.2.2), as it is for a browser.
		return appendNormal(dst, kernel.String(dots.Append(joined, path, dots.Browser)))
	}
	joined = append(append(joined, directory...), path...)
	return append(dst, dots.Append(joined[:0], joined, dots.RFC3986)...)
}

// written returns the URI whose text this package has just written, with the offsets of a [Layout].
func written(text []byte, path, query int) URI { return URI{Layout{string(text), path, query}} }
