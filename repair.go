package percent

import (
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// Repair makes text that is meant as encoded really so. It leaves valid escapes
// as they are, and escapes each other '%' and each byte that set does not keep.
// Repairing twice changes nothing more.
//
// Under [Form] a '+' is already an encoded space, so it stays.
func Repair(src Encoded, set *Set) Encoded {
	if kernel.SpanEscaped(src, set.tables().sound) == len(src) {
		return src
	}
	if len(src) <= shortLen {
		var scratch [escape.Len * shortLen]byte
		return Encoded(AppendRepair(scratch[:0], src, set))
	}
	repaired, _ := rewrite(src, func(dst []byte, piece Encoded, last bool) ([]byte, int, *SyntaxError) {
		piece = wholeEscapes(piece, last)
		return AppendRepair(dst, piece, set), len(piece), nil
	})
	return Encoded(repaired)
}

// AppendRepair appends what [Repair] returns to dst. The result must not overlap src.
func AppendRepair[T Encoded | ~[]byte](dst []byte, src T, set *Set) []byte {
	t := set.tables()
	repairer := t.repairer()
	if t.keepsHexDigits {
		return kernel.AppendEncode(dst, src, repairer)
	}
	// A hex digit is copied in an escape and escaped elsewhere, which the kernel does not tell apart.
	for len(src) > 0 {
		run := escape.Len
		if _, ok := escape.At(src, 0); ok {
			dst = append(dst, src[:run]...)
		} else {
			run = 1 + kernel.Span(src[1:], notPercent)
			dst = kernel.AppendEncode(dst, src[:run], repairer)
		}
		src = src[run:]
	}
	return dst
}
