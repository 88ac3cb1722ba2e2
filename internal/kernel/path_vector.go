//go:build (amd64 || arm64) && !purego

package kernel

import "unsafe"

// SpanPath is [Span] for a path. It also stops at a '.' or a '%' that follows a
// '/' of src, since only there can a dot segment start.
func SpanPath[T Text](src T, class *Class) int {
	return spanPath(*(*string)(unsafe.Pointer(&src)), class)
}

// spanPath jumps to the active tier's code, or else to spanPathInGo.
//
//go:noescape
func spanPath(src string, class *Class) int

// Only assembly calls this, which linters cannot see.
var _ = spanPathInGo

func spanPathInGo(src string, class *Class) int {
	if active == Portable || src == "" {
		return spanPathPortable(src, class)
	}
	// The runs overlap by a byte, which may be a slash.
	for i := 0; ; i += maxRun - 1 {
		if n := spanPath(run(src, i), class); n < maxRun {
			return i + n
		}
	}
}
