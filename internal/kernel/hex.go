package kernel

const (
	// UpperDigits holds the hex digits, each at its value.
	UpperDigits = "0123456789ABCDEF"
	lowerDigits = "0123456789abcdef"

	// NotHex stays visible after two digits' values are shifted and joined.
	NotHex = 0x100
)

// HexValues holds the value of each hex digit, and [NotHex] for any other byte.
var HexValues = func() (values [256]uint16) {
	for c := range values {
		values[c] = NotHex
	}
	for value := range uint16(16) {
		values[UpperDigits[value]], values[lowerDigits[value]] = value, value
	}
	return values
}()

// HexPair returns the byte that two hex digits spell, or at least [NotHex].
func HexPair(high, low byte) uint16 { return HexValues[high]<<4 | HexValues[low] }

// WholeEscapes returns the length of src without a last "%" or "%X".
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
