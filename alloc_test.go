//go:build !race

package percent_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/percent/percent"
)

var (
	keptText   percent.Encoded
	keptString string
	keptBytes  []byte
)

func TestAllocations(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		for _, repeats := range []int{1, 3, 9, 20, 300, 10_000} {
			clean, data := strings.Repeat("plain", repeats), strings.Repeat("a é/", repeats)
			dataBytes, encoded := []byte(data), percent.Encode(data, nil)
			encodedBytes, sloppy := []byte(encoded), percent.Encoded(strings.Repeat("%7e%2f é", repeats))
			stray := percent.Encoded(strings.Repeat("5% ", repeats))
			normal, _ := percent.Normalize(sloppy)
			exactly := func(n int) []byte { return make([]byte, 0, n) }
			forEncoded, forData := exactly(len(encoded)), exactly(len(data))
			forNormal, forRepaired := exactly(len(normal)), exactly(len(percent.Repair(sloppy, nil)))
			decode := func(src percent.Encoded, mode percent.Mode) func() {
				return func() {
					text, _ := percent.Decode(src, mode)
					keptText = percent.Encoded(text)
				}
			}

			for _, c := range []struct {
				name string
				want float64
				run  func()
			}{
				{"Encode, unchanged", 0, func() { keptText = percent.Encode(clean, nil) }},
				{"Decode, unchanged", 0, decode(percent.Encoded(data), percent.Plus|percent.UTF8)},
				{"Decode, only strays", 0, decode(stray, percent.Lenient)},
				{"Normalize, unchanged", 0, func() { keptText, _ = percent.Normalize(encoded) }},
				{"Repair, unchanged", 0, func() { keptText = percent.Repair(encoded, nil) }},

				{"Encode", 1, func() { keptText = percent.Encode(data, nil) }},
				{"Encode of bytes", 1, func() { keptText = percent.Encode(dataBytes, nil) }},
				{"Decode", 1, decode(encoded, percent.Strict)},
				{"Decode in every mode", 1, decode(encoded+stray, percent.Plus|percent.Lenient|percent.UTF8)},
				{"Normalize", 1, func() { keptText, _ = percent.Normalize(sloppy) }},
				{"DecodeKeeping", 1, func() { keptString, _ = percent.DecodeKeeping(encoded, percent.Path, percent.UTF8) }},
				{"Repair", 1, func() { keptText = percent.Repair(sloppy, nil) }},

				{"AppendEncode", 0, func() { keptBytes = percent.AppendEncode(forEncoded, data, nil) }},
				{"AppendEncode of bytes", 0, func() { keptBytes = percent.AppendEncode(forEncoded, dataBytes, nil) }},
				{"AppendEncode to nil", 1, func() { keptBytes = percent.AppendEncode(nil, data, nil) }},
				{"AppendDecode", 0, func() { keptBytes, _ = percent.AppendDecode(forData, encoded, percent.Strict) }},
				{"AppendDecode as UTF-8", 0, func() { keptBytes, _ = percent.AppendDecode(forData, encodedBytes, percent.UTF8) }},
				{"AppendDecode to nil", 1, func() { keptBytes, _ = percent.AppendDecode(nil, encoded, percent.Strict) }},
				{"AppendNormalize", 0, func() { keptBytes, _ = percent.AppendNormalize(forNormal, sloppy) }},
				{"AppendRepair", 0, func() { keptBytes = percent.AppendRepair(forRepaired, sloppy, nil) }},
				{"buffers on the stack", 0, func() {
					var src, dst [64]byte
					_, _ = percent.AppendDecode(src[:0], percent.AppendEncode(dst[:0], src[:9], nil), percent.UTF8)
				}},
			} {
				if got := testing.AllocsPerRun(10, c.run); got != c.want {
					t.Errorf("%s, %d repeats: %v allocations, want %v", c.name, repeats, got, c.want)
				}
			}
		}
	})
}

func TestResultsKeepNoSlack(t *testing.T) {
	const size = 1 << 20
	escaped, mostlyClean := percent.Encoded(strings.Repeat("%41", size)), strings.Repeat("a", size)+" "
	for name, run := range map[string]func(){
		"Encode":    func() { keptText = percent.Encode(mostlyClean, nil) },
		"Decode":    func() { _, _ = percent.Decode(escaped, percent.Lenient) },
		"Normalize": func() { keptText, _ = percent.Normalize(escaped) },
		"Repair":    func() { keptText = percent.Repair(percent.Encoded(mostlyClean), nil) },
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		run()
		runtime.ReadMemStats(&after)
		if got := after.TotalAlloc - before.TotalAlloc; got > size*5/4 {
			t.Errorf("%s allocated %d bytes for a result of %d", name, got, size)
		}
	}
}
