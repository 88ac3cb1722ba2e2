package percent

import "github.com/percent/percent/internal/kernel"

// Normalize gives each escape in src its one normal spelling (RFC 3986 section
// 6.2.2): an unreserved character is decoded, and the digits of any other escape
// are upper-cased. What src means does not change.
//
// A '%' that starts no escape is a [*SyntaxError], because copying it could make
// a new escape: "%%34%31" would become "%41". [Repair] such text first.
func Normalize(src Encoded) (Encoded, error) {
	if kernel.Span(src, notPercent) == len(src) {
		return src, nil
	}
	normal, err := decodeString(src, normalizing())
	if err != nil {
		return "", err
	}
	return Encoded(normal), nil
}

// AppendNormalize appends what [Normalize] returns to dst. On bad input it
// appends what comes before the fault, and returns a [*SyntaxError]. The result
// must not overlap src.
func AppendNormalize[T Encoded | ~[]byte](dst []byte, src T) ([]byte, error) {
	written, read := kernel.DecodeOnly(dst[len(dst):cap(dst)], src, unreserved, kernel.Upper)
	dst = dst[:len(dst)+written]
	if read < len(src) {
		dst, err := appendDecode(dst, src, read, normalizing())
		return dst, err.orNil()
	}
	return dst, nil
}

var unreserved = kernel.NewClass(IsUnreserved)

func normalizing() decoding { return decoding{only: unreserved, flags: kernel.Upper} }
