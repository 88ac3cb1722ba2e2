//go:build !purego

package kernel

var base64Digits = NewClass(func(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '+' || c == '/' })

// appendBlocks encodes or decodes a prefix of src, and returns the rest. dst has room for all of the result.
func appendBlocks[T Text](dst []byte, src T, decodes bool) (_ []byte, rest T) {
	const shortestBlock = 28
	for active != Portable && len(src) >= shortestBlock {
		var written, read int
		if decodes {
			written, read = decodeBase64AVX2(dst[len(dst):cap(dst)], run(String(src), 0), base64Digits)
		} else {
			written, read = encodeBase64AVX2(dst[len(dst):cap(dst)], run(String(src), 0))
		}
		if dst, src = dst[:len(dst)+written], src[read:]; read == 0 {
			break
		}
	}
	return dst, src
}
