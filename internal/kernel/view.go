//go:build !purego

package kernel

import (
	"strings"
	"unsafe"
)

// String views src as a string, without a copy. The bytes of src must not
// change while the string is in use.
func String[T Text](src T) string {
	return *(*string)(unsafe.Pointer(&src)) // a slice header starts as a string header does
}

// Bytes views src as a slice, without a copy. Nothing may write to the slice.
func Bytes[T Text](src T) []byte {
	return unsafe.Slice(unsafe.StringData(*(*string)(unsafe.Pointer(&src))), len(src))
}

// Uncleared allocates n bytes that may hold anything. The caller must overwrite all that it shows.
func Uncleared(n int) []byte {
	if n < 1024 {
		return make([]byte, n) // clearing so few takes less time than the way round it
	}
	var b strings.Builder // the standard library's one allocation that skips the clearing
	b.Grow(n)
	b.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(b.String()), n)
}
