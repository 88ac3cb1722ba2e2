package kernel

import (
	"encoding/base64"
	"slices"
)

// Vectors take the whole blocks, where there is code for them. Package base64 takes the rest, and finds the faults.

// AppendBase64 appends src in standard base64, with padding.
func AppendBase64[T Text](dst []byte, src T) []byte {
	dst = slices.Grow(dst, base64.StdEncoding.EncodedLen(len(src)))
	dst, rest := appendBlocks(dst, src, false)
	return base64.StdEncoding.AppendEncode(dst, Bytes(rest))
}

// AppendFromBase64 appends the bytes of standard base64 with no padding, and
// reports whether src is that. Line breaks in it do not count.
func AppendFromBase64[T Text](dst []byte, src T) (_ []byte, ok bool) {
	dst = slices.Grow(dst, base64.RawStdEncoding.DecodedLen(len(src)))
	dst, rest := appendBlocks(dst, src, true)
	dst, err := base64.RawStdEncoding.AppendDecode(dst, Bytes(rest))
	return dst, err == nil
}
