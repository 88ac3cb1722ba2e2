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
