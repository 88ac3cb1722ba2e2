package kernel

import "slices"

// A Tier is one implementation of all the primitives.
type Tier uint8

// The tiers. The assembly compares against these values.
const (
	Portable Tier = iota
	NEON
	AVX2
	AVX512
)

func (t Tier) String() string {
	return [...]string{"portable", "neon", "avx2", "avx512"}[t]
}

var active = Tiers()[0]

func init() { active.fillTables() }

// fillTables makes only the large tables that t reads, since each page costs a fault at start-up.
func (t Tier) fillTables() {
	switch t {
	case Portable:
		fillCompactShuffles()
		fillDigitPairs()
	case NEON, AVX2:
		fillCompactShuffles()
		fillExpandShuffles()
	case AVX512:
	}
}

// Active returns the tier in use.
func Active() Tier { return active }

// HasVectors reports whether the tier in use is another than [Portable].
func HasVectors() bool { return active != Portable }

// Tiers lists the tiers that this build can run on this CPU, the fastest first.
func Tiers() []Tier { return append(vectorTiers(), Portable) }

// Use switches to t, one of [Tiers], until restore is called. It is for tests
// and benchmarks, and must not run beside any other call into the package.
func Use(t Tier) (restore func()) {
	if !slices.Contains(Tiers(), t) {
		panic("kernel: this CPU cannot run " + t.String())
	}
	previous := active
	active = t
	t.fillTables()
	return func() { active = previous }
}
