//go:build !(amd64 || arm64) || purego

package kernel

// SpanPath is [Span] for a path. It also stops at a '.' or a '%' that follows a
// '/' of src, since only there can a dot segment start.
func SpanPath[T Text](src T, class *Class) int { return spanPathPortable(src, class) }
