package kernel

import (
	"bytes"
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

// The oracles: slow, and plainly right.

func escapeAt(src string, i int) (byte, bool) {
	if src[i] != '%' || i+3 > len(src) {
		return 0, false
	}
	value, err := strconv.ParseUint(src[i+1:i+3], 16, 8)
	return byte(value), err == nil
}

type rules struct {
	keeps                 [256]bool
	spaceAsPlus, lowerHex bool

	class, noPercent *Class
	encoder          *Encoder
	repairs          bool
	repairer         *rules
}

func newRules(keeps func(c byte) bool, spaceAsPlus, lowerHex bool) *rules {
	r := &rules{spaceAsPlus: spaceAsPlus, lowerHex: lowerHex}
	for c := range r.keeps {
		r.keeps[c] = keeps(byte(c))
	}
	r.class = NewClass(func(c byte) bool { return r.keeps[c] })
	r.noPercent = NewClass(func(c byte) bool { return r.keeps[c] && c != '%' })
	r.encoder = NewEncoder(r.class, spaceAsPlus, lowerHex)
	return r
}

func (r rules) loosely() *rules {
	r.encoder = new(r.encoder.Loosely())
	return &r
}

// repairing returns the nearest rules that a repairer can have.
func (r *rules) repairing() *rules {
	if r.repairer != nil {
		return r.repairer
	}
	keeps := func(c byte) bool {
		return r.keeps[c] && c != '%' || strings.IndexByte("0123456789abcdefABCDEF", c) >= 0
	}
	repairer := newRules(keeps, r.spaceAsPlus, r.lowerHex)
	repairer.encoder, repairer.repairs = NewRepairer(repairer.class, r.spaceAsPlus, r.lowerHex), true
	r.repairer = repairer
	return repairer
}

func randomRules(rng *rand.Rand) *rules {
	share := []float64{0, 0.1, 0.5, 0.9, 0.99, 1}[rng.IntN(6)]
	return newRules(func(byte) bool { return rng.Float64() < share }, rng.IntN(2) == 0, rng.IntN(2) == 0)
}

func (r *rules) encode(src string) string {
	var out []byte
	for i, c := range []byte(src) {
		switch _, isEscape := escapeAt(src, i); {
		case isEscape && r.repairs:
			out = append(out, c)
		case c == ' ' && r.spaceAsPlus:
			out = append(out, '+')
		case r.keeps[c]:
			out = append(out, c)
		case r.lowerHex:
			out = append(out, "%"+hex.EncodeToString([]byte{c})...)
		default:
			out = append(out, "%"+strings.ToUpper(hex.EncodeToString([]byte{c}))...)
		}
	}
	return string(out)
}

func (r *rules) span(src string) int {
	i := 0
	for i < len(src) && r.keeps[src[i]] {
		i++
	}
	return i
}

func (r *rules) spanEscaped(src string) int {
	for i := 0; i < len(src); i++ {
		if _, ok := escapeAt(src, i); ok {
			i += 2
		} else if src[i] == '%' || !r.keeps[src[i]] {
			return i
		}
	}
	return len(src)
}

func (r *rules) count(src string) (n int) {
	for _, c := range []byte(src) {
		if !r.keeps[c] {
			n++
		}
	}
	return n
}

// slowDecode returns the output, and where it had to stop. With rules, it is DecodeOnly.
func slowDecode(src string, only *rules, flags Flags) (string, int) {
	var out []byte
	for i := 0; i < len(src); i++ {
		switch c, ok := escapeAt(src, i); {
		case ok && (only == nil || only.keeps[c]):
			out = append(out, c)
			i += 2
		case ok && flags&Upper != 0:
			out = append(out, strings.ToUpper(src[i:i+3])...)
			i += 2
		case !ok && src[i] == '%' && flags&Lenient == 0:
			return string(out), i
		case src[i] == '+' && flags&Plus != 0:
			out = append(out, ' ')
		default:
			out = append(out, src[i])
		}
	}
	return string(out), len(src)
}

func slowValidUTF8(src string) int {
	for i, r := range src {
		if r == utf8.RuneError && !strings.HasPrefix(src[i:], "\uFFFD") {
			return i
		}
	}
	return len(src)
}

// checkScans compares each primitive that only reads with its oracle.
func checkScans(t *testing.T, src string, r *rules) {
	t.Helper()
	for _, c := range []struct {
		name      string
		got, want int
	}{
		{"Span", Span(src, r.class), r.span(src)},
		{"SpanEscaped", SpanEscaped(src, r.noPercent), r.spanEscaped(src)},
		{"Count", Count(src, r.class), r.count(src)},
		{"ValidUTF8", ValidUTF8(src), slowValidUTF8(src)},
	} {
		if c.got != c.want {
			t.Fatalf("%s(%.400q) = %d, want %d", c.name, src, c.got, c.want)
		}
	}
	if src = src[:min(len(src), 64<<10)]; src == "" {
		return
	}
	want := make([]uint64, (len(src)+63)/64+1)
	for i, c := range []byte(src) {
		if !r.keeps[c] {
			want[i/64] |= 1 << (i % 64)
		}
	}
	got := slices.Repeat([]uint64{canary}, len(want))
	want[len(want)-1] = canary
	if Mark(got[:len(got)-1], src, r.class); !slices.Equal(got, want) {
		t.Fatalf("Mark(%.400q) = %x, want %x", src, got, want)
	}
}

// A canary fills dst before each call, and must survive past the result.
const canary = 0xFE

var canaries = bytes.Repeat([]byte{canary}, 1<<20)

func survived(after []byte) bool { return bytes.HasPrefix(canaries, after) }

// checkEncode encodes all of src through dst, as far as the size of dst allows.
func checkEncode(t *testing.T, dst []byte, src string, r *rules) {
	t.Helper()
	for want := r.encode(src); ; {
		copy(dst, canaries)
		written, read := Encode(dst, src, r.encoder)
		if got := string(dst[:written]); !strings.HasPrefix(want, got) || read == len(src) && got != want {
			t.Fatalf("Encode(%.400q) = %.400q, want %.400q", src, got, want)
		}
		if !r.encoder.loose && !survived(dst[min(len(want), len(dst)):]) {
			t.Fatalf("Encode(%.400q) wrote past its result", src)
		}
		if read < min(len(src), 64<<10) && (len(want) <= len(dst) || read == 0 && len(dst) >= Room) {
			t.Fatalf("Encode(%.400q) stopped at %d with room for %d", src, read, len(dst))
		}
		if src, want = src[read:], want[written:]; read == 0 || src == "" {
			return
		}
	}
}

// checkDecode decodes all of src through dst, as far as the size of dst allows.
func checkDecode(t *testing.T, dst []byte, src string, only *rules, flags Flags) {
	t.Helper()
	want, stop := slowDecode(src, only, flags)
	for {
		copy(dst, canaries)
		var written, read int
		if only == nil {
			written, read = Decode(dst, src, flags)
		} else {
			written, read = DecodeOnly(dst, src, only.class, flags)
		}
		piece, _ := slowDecode(src[:read], only, flags)
		if got := string(dst[:written]); got != piece || !strings.HasPrefix(want, got) || read > stop {
			t.Fatalf("Decode(%.400q, %d) = %.400q after %d bytes, want a prefix of %.400q", src, flags, got, read, want)
		}
		if flags&Loose == 0 && !survived(dst[written:]) {
			t.Fatalf("Decode(%.400q, %d) wrote past its result", src, flags)
		}
		nearStray := stop < len(src) && stop-read < 64
		if read < min(len(src), 64<<10) && !nearStray && (len(want) <= len(dst) || read == 0 && len(dst) >= Room) {
			t.Fatalf("Decode(%.400q, %d) stopped at %d with room for %d", src, flags, read, len(dst))
		}
		if src, want, stop = src[read:], want[written:], stop-read; read == 0 || src == "" {
			return
		}
	}
}

// checkUnixLines fills text with lines, and converts it.
func checkUnixLines(t *testing.T, rng *rand.Rand, text []byte) {
	t.Helper()
	for i := range text {
		text[i] = "\r\r\nab"[rng.IntN(5)]
	}
	src := string(text)
	if got, want := string(UnixLines(text)), strings.ReplaceAll(src, "\r\n", "\n"); got != want {
		t.Fatalf("UnixLines(%.400q) = %.400q, want %.400q", src, got, want)
	}
}

func eachTier(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	for _, tier := range Tiers() {
		t.Run(tier.String(), func(t *testing.T) {
			defer Use(tier)()
			test(t)
		})
	}
}

// randomText returns n bytes in stretches that are clean, escaped, broken or arbitrary.
func randomText(rng *rand.Rand, n int) string {
	styles := [][]string{
		{"a", "7", "F", "-"},
		{"%41", "%c3", "%A9", "%25", "%2b", "%00", "%fF"},
		{"word", "%20", "+", " ", "x", "%2F"},
		{"é", "я", "語", "😀", "a", "\uFFFD"},
		{"%", "4", "f", "G", "+", "%4", "%41", "\x00", "\xC1"},
		nil,
	}
	styles = styles[:1+rng.IntN(len(styles))]
	var text []byte
	for len(text) < n {
		style := styles[rng.IntN(len(styles))]
		for range 1 + rng.IntN(1+n/2) {
			if style == nil {
				text = append(text, byte(rng.Uint32()))
			} else {
				text = append(text, style[rng.IntN(len(style))]...)
			}
		}
	}
	return string(text[:n])
}
