package kernel

import "slices"

// AppendEncode calls [Encode] as often as it takes, and grows dst if the result does not fit.
func AppendEncode[T Text](dst []byte, src T, e *Encoder) []byte {
	for len(src) > 0 {
		written, read := Encode(dst[len(dst):cap(dst)], src, e)
		if dst, src = dst[:len(dst)+written], src[read:]; read == 0 {
			dst = slices.Grow(dst, EncodedLen(src, e))
		}
	}
	return dst
}
