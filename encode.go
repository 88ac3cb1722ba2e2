package percent

import (
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// Encode escapes each byte of src that set does not keep.
//
// It takes data, so an escape in src is escaped again; for text that is already
// meant as a URI, see [Repair].
func Encode[T string | ~[]byte](src T, set *Set) Encoded {
	t := set.tablesIfMade()
	if t == nil {
		t = set.tables()
	}
	if kernel.Span(src, &t.kept) == len(src) {
		return Encoded(src)
	}
	if len(src) <= shortLen {
		var scratch [escape.Len * shortLen]byte
		written, _ := kernel.Encode(scratch[:], src, &t.loose)
		return Encoded(scratch[:written])
	}
	return encodeLong(src, &t.encoder)
}

func encodeLong[T kernel.Text](src T, encoder *kernel.Encoder) Encoded {
	size := func() int { return kernel.EncodedLen(src, encoder) }
	if kernel.HasVectors() { // counting is then cheaper than copying
		return Encoded(kernel.String(kernel.AppendEncode(kernel.Uncleared(size())[:0], src, encoder)))
	}
	encoded, _ := buildString(src, size, func(dst []byte, piece T, _ bool) ([]byte, int, *SyntaxError) {
		return kernel.AppendEncode(dst, piece, encoder), len(piece), nil
	})
	return Encoded(encoded)
}

// AppendEncode appends what [Encode] returns to dst. The result must not overlap src.
func AppendEncode[T string | ~[]byte](dst []byte, src T, set *Set) []byte {
	// Knowing that there is room spares the compiler a guard against pointing past dst.
	if room := cap(dst) - len(dst); room > 0 && set != nil {
		if t := set.made.Load(); t != nil {
			written, read := kernel.Encode(dst[len(dst):cap(dst)], src, &t.encoder)
			if dst = dst[:len(dst)+written]; read == len(src) {
				return dst
			}
			src = src[read:]
		}
	}
	return kernel.AppendEncode(dst, src, &set.tables().encoder)
}

// EncodedLen returns the length of what [Encode] returns.
func EncodedLen[T string | ~[]byte](src T, set *Set) int {
	return kernel.EncodedLen(src, &set.tables().encoder)
}
