package kernel

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	allFlags     = []Flags{0, Plus, Lenient, Plus | Lenient}
	alphanumeric = newRules(func(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' }, true, false)
)

func checkAll(t *testing.T, dst []byte, src string, r *rules) {
	t.Helper()
	checkScans(t, src, r)
	checkEncode(t, dst, src, r)
	checkEncode(t, dst, src, r.repairing())
	checkEncode(t, dst, src, r.loosely())
	checkDecode(t, dst, src, r, Upper)
	checkDecode(t, dst, src, r, Upper|Loose)
	checkDecode(t, dst, src, nil, Loose|allFlags[len(src)%len(allFlags)])
	checkDecode(t, dst, src, r, allFlags[len(src)%len(allFlags)])
	for _, flags := range allFlags {
		checkDecode(t, dst, src, nil, flags)
	}
}

// Each byte stands at every third offset, and so in every lane of a vector.
func TestEveryByteAtEveryOffset(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		dst := make([]byte, 512)
		const length = 3*64 + 7
		for offset := range length {
			for c := offset % 3; c < 256; c += 3 {
				text := bytes.Repeat([]byte("a"), length)
				text[offset] = byte(c)
				for _, src := range []string{string(text), string(text[:offset+1])} {
					checkScans(t, src, alphanumeric)
					checkEncode(t, dst, src, alphanumeric)
					checkDecode(t, dst, src, nil, Plus|Lenient)
				}
			}
		}
	})
}

func TestEveryDigitAtEveryOffset(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		dst := make([]byte, 512)
		for offset := range 64 + 4 {
			for c := range 256 {
				for _, escape := range [][]byte{{'%', byte(c), 'e'}, {'%', '9', byte(c)}} {
					for _, after := range []int{0, 70} {
						src := strings.Repeat("z", offset) + string(escape) + strings.Repeat("0", after)
						checkScans(t, src, alphanumeric)
						checkEncode(t, dst, src, alphanumeric.repairing())
						checkDecode(t, dst, src, alphanumeric, Upper)
						checkDecode(t, dst, src, nil, Flags(c+offset)&(Plus|Lenient))
					}
				}
			}
		}
	})
}

func TestRandomSetsAndLengths(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		dst := make([]byte, 1024)
		for range 10 {
			for n := range 301 {
				checkAll(t, dst[:rng.IntN(len(dst))], randomText(rng, n), randomRules(rng))
				checkUnixLines(t, rng, dst[:n])
			}
		}
	})
}

func TestResultsThatJustFit(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(5, 5))
		for i := range 1200 {
			src, r := randomText(rng, i%400), randomRules(rng)
			for _, r := range []*rules{r, r.repairing()} {
				checkEncode(t, make([]byte, len(r.encode(src))), src, r)
			}
			for _, only := range []*rules{nil, r} {
				want, _ := slowDecode(src, only, Lenient)
				checkDecode(t, make([]byte, len(want)), src, only, Lenient)
			}
		}
	})
}

// Assembly takes 64 KiB at a time, and an escape or a character can lie across the seam.
func TestLongInputs(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(2, 2))
		dst := make([]byte, 1<<20)
		anything := newRules(func(byte) bool { return true }, false, false)
		for shift := range 7 {
			clean := strings.Repeat("a", 64<<10-5+shift)
			for _, seam := range []string{"", "%41", "%4", "%4g", "😀", "😀"[:3], "😀"[:3] + "a", "😀%41" + clean + " "} {
				checkScans(t, clean+seam, anything)
				checkScans(t, clean+seam, alphanumeric)
				checkDecode(t, dst, clean+seam+clean[:100], nil, 0)
				checkDecode(t, dst, clean+seam+clean[:100], alphanumeric, Upper)
				checkEncode(t, dst, clean+seam+clean[:100], alphanumeric.repairing())
			}
			checkAll(t, dst, randomText(rng, 130_000+shift), randomRules(rng))
			checkUnixLines(t, rng, dst[:140_000+shift])
		}
	})
}

func TestValidUTF8AtEveryBoundary(t *testing.T) {
	edges := []byte{0x00, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC2, 0xF0}
	eachTier(t, func(t *testing.T) {
		n := 0
		for lead := 0x80; lead <= 0xFF; lead++ {
			for _, second := range edges {
				for _, rest := range []string{"", "a", "\x80", "\xBFa", "\x80\xBF", "\x80\x80\x80", "\xC2\x80"} {
					for _, offset := range []int{0, 13, 14, 15, 28, 29, 30, 31, 32, 62} {
						n++
						src := strings.Repeat("a", offset) + string([]byte{byte(lead), second}) + rest + strings.Repeat("b", n%3*40)
						if got, want := ValidUTF8(src), slowValidUTF8(src); got != want {
							t.Fatalf("ValidUTF8(%q) = %d, want %d", src, got, want)
						}
					}
				}
			}
		}
	})
}

func TestDecodeInPlaceSparesWhatIsUnread(t *testing.T) {
	eachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 3))
		for i := range 20_000 {
			src, flags, before := randomText(rng, i%200), allFlags[rng.IntN(4)], rng.IntN(3)*rng.IntN(20)
			neighbour := strings.Repeat("#", 80)
			buf := []byte(strings.Repeat("_", before) + src + neighbour)
			written, read := Decode(buf, buf[before:before+len(src)], flags)
			if want, _ := slowDecode(src[:read], nil, flags); string(buf[:written]) != want {
				t.Fatalf("Decode(%q, %d) in place = %q, want %q", src, flags, buf[:written], want)
			}
			if got := string(buf[before+read:]); got != src[read:]+neighbour {
				t.Fatalf("Decode(%q, %d) in place read %d bytes and left %q", src, flags, read, got)
			}
		}
	})
}

func FuzzKernel(f *testing.F) {
	f.Add("a%20b+c%zz"+strings.Repeat("%D0%B9é", 12), uint64(1), uint16(300))
	f.Add(strings.Repeat("x", 31)+"%41", uint64(2), uint16(40))
	f.Fuzz(func(t *testing.T, src string, seed uint64, room uint16) {
		r, dst := randomRules(rand.New(rand.NewPCG(seed, 0))), make([]byte, room%1024)
		for _, tier := range Tiers() {
			t.Cleanup(Use(tier))
			checkAll(t, dst, src, r)
			checkBase64(t, func(n int) []byte { return make([]byte, n) }, []byte(src))
		}
	})
}
