//go:build !purego

package kernel

// Go's arm64 port requires Advanced SIMD, so there is nothing to check.
func vectorTiers() []Tier { return []Tier{NEON} }

// digitValues is indexed by a byte less '0'. It holds 16 more than the value of
// a hex digit, and zero for the rest, as a look-up past its end also gives.
var digitValues = func() (table [64]byte) { //nolint:unused // read by assembly
	for i := range table {
		if value := HexValues['0'+i]; value < NotHex {
			table[i] = byte(16 + value)
		}
	}
	return table
}()
