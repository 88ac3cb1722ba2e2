package charset_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// randomReader gives its data in pieces of random sizes.
type randomReader struct {
	data []byte
	rng  *rand.Rand
}

func (r *randomReader) Read(p []byte) (int, error) {
	if len(r.data) == 0 {
		return 0, io.EOF
	}
	n := copy(p, r.data[:min(len(r.data), 1<<r.rng.IntN(14))])
	r.data = r.data[n:]
	return n, nil
}

// checkChunking holds a stream against the bytes and the error of the Append form.
func checkChunking(t *testing.T, what string, src []byte, start func() charset.Stream, want []byte, wantErr error) {
	t.Helper()
	for _, r := range []io.Reader{
		iotest.OneByteReader(bytes.NewReader(src)),
		iotest.DataErrReader(&randomReader{src, rand.New(rand.NewPCG(uint64(len(src)), 1))}),
	} {
		if got, err := io.ReadAll(start().Reader(r)); !bytes.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("%s of %.200q in pieces gives %.200q, %v; whole, %.200q, %v", what, src, got, err, want, wantErr)
		}
	}
}

func checkEncode(t *testing.T, c *charset.Charset, text []byte) {
	t.Helper()
	for _, c := range []*charset.Charset{c, c.Browser()} {
		encoded, err := c.AppendEncode(nil, text, percent.Form)
		checkChunking(t, c.String()+" encoding", text, func() charset.Stream { return c.EncodeStream(percent.Form) }, encoded, err)
	}
	encoded, err := c.AppendEncode(nil, text, percent.Form)
	if fault, ok := errors.AsType[*percent.SyntaxError](err); ok {
		text = text[:fault.Offset]
	}
	hasStandIn := bytes.ContainsFunc(text, func(r rune) bool {
		return strings.ContainsRune("¥‾−", r) || 0xFF61 <= r && r <= 0xFF9F || unicode.Is(unicode.Co, r)
	})
	if back, err := c.AppendDecode(nil, encoded, percent.Plus); err != nil || !hasStandIn && !bytes.Equal(back, text) {
		t.Fatalf("%s: %q gives %q, and then %q, %v", c, text, encoded, back, err)
	}
}

func checkDecode(t *testing.T, c *charset.Charset, src []byte, mode percent.Mode) {
	t.Helper()
	text, err := c.AppendDecode(nil, src, mode)
	checkChunking(t, c.String()+" decoding", src, func() charset.Stream { return c.DecodeStream(mode) }, text, err)
	if !utf8.Valid(text) {
		t.Fatalf("%s: %q gives %q", c, src, text)
	}

	// x/text is the oracle, but for what it has no codes for, and for ISO-2022-JP's Roman.
	if !escape.IsASCII(src) && !strings.HasPrefix(c.String(), "utf-") {
		return // it would read unescaped UTF-8 in the charset
	}
	label := strings.Replace(c.String(), "gbk", "gb18030", 1)
	oracle, _ := htmlindex.Get(label)
	data, escapeErr := percent.AppendDecode(nil, src, mode&^percent.UTF8)
	want, _ := oracle.NewDecoder().Bytes(data)
	differs := func(r rune) bool {
		return unicode.In(r, unicode.Co) || 0x80 <= r && r <= 0x9F || r == '¥' || r == '‾' || r == 'ḿ' ||
			0xFE10 <= r && r <= 0xFE19 || 0x9FB4 <= r && r <= 0x9FBB
	}
	if !bytes.ContainsFunc(text, differs) && (!bytes.HasPrefix(want, text) || err == nil && len(want) != len(text)) {
		t.Fatalf("%s: %q gives %q, but x/text %q", c, src, text, want)
	}
	stricter := label == "iso-2022-jp" || label == "gb18030"
	if err != nil && escapeErr == nil && !stricter && !bytes.ContainsRune(want, utf8.RuneError) {
		t.Fatalf("%s: %q gives %v, but x/text %q", c, src, err, want)
	}
}

func checkReadable(t *testing.T, c *charset.Charset, src []byte) {
	t.Helper()
	shown := c.AppendReadable(nil, src)
	checkChunking(t, c.String()+" readable", src, c.ReadableStream, shown, nil)
	if !utf8.Valid(shown) || bytes.ContainsFunc(shown, func(r rune) bool { return r != '\t' && !escape.Printable(r) }) {
		t.Fatalf("%s: %q gives %q, which is not printable", c, src, shown)
	}
	if quote := []byte(`"`); bytes.Count(shown, quote) != bytes.Count(src, quote) {
		t.Fatalf("%s: %q gives %q, with another number of quotes", c, src, shown)
	}
}

func checkJavaScript(t *testing.T, src []byte, mode percent.Mode) {
	t.Helper()
	escaped, err := charset.AppendEscape(nil, src)
	checkChunking(t, "escaping", src, charset.EscapeStream, escaped, err)
	if back, _ := charset.AppendUnescape(nil, escaped, percent.Strict); (err == nil) != utf8.Valid(src) || !bytes.Equal(back, src[:kernel.ValidUTF8(src)]) {
		t.Fatalf("%q gives %q, %v, and then %q", src, escaped, err, back)
	}
	text, err := charset.AppendUnescape(nil, src, mode)
	checkChunking(t, "unescaping", src, func() charset.Stream { return charset.UnescapeStream(mode) }, text, err)
}

func checkLaws(t *testing.T, c *charset.Charset, src []byte, mode percent.Mode) {
	t.Helper()
	checkEncode(t, c, src)
	checkDecode(t, c, src, mode)
	checkReadable(t, c, src)
	checkJavaScript(t, src, mode)
	checkCanaries(t, c, src, mode)
}

// checkCanaries gives each Append form a buffer that is longer than its result, on each tier.
func checkCanaries(t *testing.T, c *charset.Charset, src []byte, mode percent.Mode) {
	t.Helper()
	ignoringFault := func(out []byte, _ error) []byte { return out }
	canaries := bytes.Repeat([]byte{0xFE}, 12*len(src)+200)
	for _, tier := range kernel.Tiers() {
		restore := kernel.Use(tier)
		for name, appendResult := range map[string]func(dst []byte) []byte{
			"AppendEncode":        func(dst []byte) []byte { return ignoringFault(c.AppendEncode(dst, src, percent.Form)) },
			"AppendDecode":        func(dst []byte) []byte { return ignoringFault(c.AppendDecode(dst, src, mode)) },
			"AppendReadable":      func(dst []byte) []byte { return c.AppendReadable(dst, src) },
			"AppendReadableLines": func(dst []byte) []byte { return c.AppendReadableLines(dst, src) },
			"AppendEscape":        func(dst []byte) []byte { return ignoringFault(charset.AppendEscape(dst, src)) },
			"AppendUnescape":      func(dst []byte) []byte { return ignoringFault(charset.AppendUnescape(dst, src, mode)) },
		} {
			buffer := bytes.Clone(canaries)
			if out := appendResult(buffer[:1]); out[0] != canaries[0] || !bytes.HasPrefix(canaries, buffer[len(out):]) {
				t.Errorf("%s, %v: %s of %.200q wrote outside its result", c, tier, name, src)
			}
		}
		restore()
	}
}

func TestLaws(t *testing.T) {
	alphabet := []rune("ab4 \\~\"%+\n\x1Béßąдяαשعก€あア日本亜中文한ｱ¥‾\u3000\uFFFD😀")
	noise := strings.Split("%|%4|%FF|%81|%1B|%1B(J|%1B$B|%uD83D|%u00e9|\xE3|\x00| ", "|")
	rng := rand.New(rand.NewPCG(4, 2))
	for _, name := range charset.Names() {
		c := lookup(t, name)
		for round := range 15 {
			var text []byte
			for range rng.IntN(20 + 2000*(round/14)) {
				char := string(alphabet[rng.IntN(len(alphabet))])
				if _, err := c.Bytes(char); err == nil || round%3 == 0 {
					text = append(text, char...)
				}
			}
			mode := percent.Mode(rng.IntN(8))
			checkLaws(t, c, text, mode)

			encoded, _ := c.Browser().AppendEncode(nil, text, percent.URI)
			escaped, _ := charset.AppendEscape(nil, text)
			for _, src := range [][]byte{encoded, escaped} {
				at := rng.IntN(len(src) + 1)
				checkLaws(t, c, fmt.Appendf(nil, "%s%s%s", src[:at], noise[rng.IntN(len(noise))], src[at:]), mode)
			}
			checkLaws(t, c, encoded, mode)
		}
	}
}

func TestReadableWaitsForAnEscapeThatIsCut(t *testing.T) {
	src := []byte("%1B$B" + strings.Repeat("F%7C", 40))
	for cut := range src {
		stream := lookup(t, "iso-2022-jp").ReadableStream()
		head, read, _ := stream(nil, src[:cut], false)
		if got, _, _ := stream(head, src[read:], true); string(got) != strings.Repeat("日", 40) {
			t.Errorf("a cut at %d gives %s", cut, got)
		}
	}
}

func FuzzCharsets(f *testing.F) {
	names := charset.Names()
	for i := range names {
		f.Add(uint(i), []byte("a%83A%A4%A2%1B$B0!%1B(B%949%FC6%uD83D%uDE00"), uint8(i))
		f.Add(uint(i), []byte("é日¥ｱ😀"), uint8(0))
	}
	f.Fuzz(func(t *testing.T, i uint, src []byte, mode uint8) {
		checkLaws(t, lookup(t, names[i%uint(len(names))]), src, percent.Mode(mode&7))
	})
}

func TestAppendFormsDoNotAllocate(t *testing.T) {
	c, dst := lookup(t, "iso-2022-jp"), make([]byte, 0, 256)
	text, encoded := []byte("a亜"), []byte("a%1B$B0!%1B(B")
	if got := testing.AllocsPerRun(10, func() {
		_, _ = c.AppendEncode(dst, text, percent.Component)
		_, _ = c.AppendDecode(dst, encoded, percent.Strict)
		c.AppendReadable(dst, encoded)
		_, _ = charset.AppendEscape(dst, text)
		_, _ = charset.AppendUnescape(dst, encoded, percent.Strict)
	}); got > 0 {
		t.Errorf("%v allocations", got)
	}
}
