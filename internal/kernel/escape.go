package kernel

// Unescape returns the byte of the escape at src[i], if one starts there.
func Unescape[T Text](src T, i int) (c byte, ok bool) {
	if i+2 >= len(src) || src[i] != '%' {
		return 0, false
	}
	value := HexValues[src[i+1]]<<4 | HexValues[src[i+2]]
	return byte(value), value < NotHex
}

// AppendEscape appends the upper-case escape of c.
func AppendEscape(dst []byte, c byte) []byte {
	return append(dst, '%', UpperDigits[c>>4], UpperDigits[c&15])
}

// WholeEscapes returns the length of src without a last "%" or "%X" that more
// input could make into an escape. Text can be cut there and handled in pieces.
func WholeEscapes[T Text](src T) int {
	switch n := len(src); {
	case n >= 1 && src[n-1] == '%':
		return n - 1
	case n >= 2 && src[n-2] == '%' && HexValues[src[n-1]] < NotHex:
		return n - 2
	default:
		return n
	}
}

// StepBack returns the offset in src at which its last n decoded bytes start.
func StepBack[T Text](src T, n int) int {
	end := len(src)
	for range n {
		if _, isEscape := Unescape(src[:end], max(end-len("%20"), 0)); isEscape {
			end -= len("%20")
		} else {
			end--
		}
	}
	return end
}
