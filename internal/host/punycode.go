package host

import (
	"math"
	"unicode/utf8"
)

// maxLabel is the most code points in a label, as in x/net. Punycode takes
// quadratic time, and with this limit none of its numbers can overflow.
const maxLabel = 256

// The parameters of RFC 3492 section 5.
const (
	base, tMin, tMax = 36, 1, 26
	skew, damp       = 38, 700
	initialBias      = 72
)

// appendLabel appends a label in ASCII: as it is, or else as "xn--" and its
// Punycode (RFC 3492 section 6.3). x/net's encoder allocates several times a label.
func appendLabel(dst []byte, label string) (_ []byte, ok bool) {
	if isASCII := utf8.RuneCountInString(label) == len(label); isASCII {
		return append(dst, label...), true
	}
	runes := []rune(label)
	if len(runes) > maxLabel {
		return dst, false
	}
	dst = append(dst, acePrefix...)
	var basic uint32
	for _, r := range runes {
		if r < utf8.RuneSelf {
			dst, basic = append(dst, byte(r)), basic+1
		}
	}
	if basic > 0 {
		dst = append(dst, '-')
	}

	delta, bias := uint32(0), uint32(initialBias)
	for n, done := rune(utf8.RuneSelf), basic; int(done) < len(runes); n, delta = n+1, delta+1 {
		next := rune(math.MaxInt32)
		for _, r := range runes {
			if r >= n {
				next = min(next, r)
			}
		}
		delta, n = delta+uint32(next-n)*(done+1), next
		for _, r := range runes {
			if r < n {
				delta++
			} else if r == n {
				dst = appendDelta(dst, delta, bias)
				bias, delta, done = adapt(delta, done+1, done == basic), 0, done+1
			}
		}
	}
	return dst, true
}

// appendDelta appends a variable-length integer (section 3.3).
func appendDelta(dst []byte, delta, bias uint32) []byte {
	const digits = "abcdefghijklmnopqrstuvwxyz0123456789"
	for k := uint32(base); ; k += base {
		threshold := min(max(k, bias+tMin)-bias, tMax)
		if delta < threshold {
			return append(dst, digits[delta])
		}
		delta -= threshold
		dst, delta = append(dst, digits[threshold+delta%(base-threshold)]), delta/(base-threshold)
	}
}

// adapt returns the next bias (section 6.1).
func adapt(delta, points uint32, isFirst bool) (bias uint32) {
	if isFirst {
		delta /= damp
	} else {
		delta /= 2
	}
	for delta += delta / points; delta > (base-tMin)*tMax/2; delta /= base - tMin {
		bias += base
	}
	return bias + (base-tMin+1)*delta/(delta+skew)
}
