//go:build purego

package kernel

// String returns src as a string. Without unsafe, a slice has to be copied.
func String[T Text](src T) string { return string(src) }

// Bytes returns src as a slice, which nothing may write to. Without unsafe, a
// string has to be copied.
func Bytes[T Text](src T) []byte { return []byte(src) }

// Uncleared allocates n bytes. Without unsafe, they have to be cleared.
func Uncleared(n int) []byte { return make([]byte, n) }
