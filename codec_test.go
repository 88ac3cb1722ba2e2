package percent_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/testdata"
)

// checkCodec holds every form of every function against its oracle. The Append
// forms get a dst with the given spare capacity.
func checkCodec(t *testing.T, src string, set *percent.Set, mode percent.Mode, spare int) {
	t.Helper()
	expect := func(name string, got, want result) {
		t.Helper()
		if got != want {
			t.Fatalf("%s(%.200q), mode %d, spare %d:\n got %v\nwant %v", name, src, mode, spare, got, want)
		}
	}
	const prefix = "dst:"
	var buffer []byte // the last dst, with canaries in its spare capacity
	dst := func() []byte {
		buffer = []byte(prefix + strings.Repeat("\xFE", spare))
		return buffer[:len(prefix):len(buffer)]
	}
	appended := func(out []byte, err error) result {
		t.Helper()
		text, kept := strings.CutPrefix(string(out), prefix)
		if !kept {
			t.Fatalf("dst was overwritten: %.200q", out)
		}
		if after := buffer[min(len(out), len(buffer)):]; bytes.Count(after, []byte("\xFE")) < len(after) {
			t.Fatalf("for %.200q, %.200q was written after the result", src, after)
		}
		return resultOf(text, err)
	}
	encoded := percent.Encoded(src)

	want := result{text: slowEncode(src, set)}
	expect("Encode", result{text: string(percent.Encode(src, set))}, want)
	expect("Encode of bytes", result{text: string(percent.Encode([]byte(src), set))}, want)
	expect("AppendEncode", appended(percent.AppendEncode(dst(), src, set), nil), want)
	if got := percent.EncodedLen(src, set); got != len(want.text) {
		t.Fatalf("EncodedLen(%.200q) = %d, want %d", src, got, len(want.text))
	}

	want = slowDecode(src, mode)
	expect("Decode", resultOf(percent.Decode(encoded, mode)), want.asString())
	expect("AppendDecode", appended(percent.AppendDecode(dst(), encoded, mode)), want)
	const neighbour = "&next=value&another=value&and=one+more+value&and=the+last"
	buf := []byte(prefix + src + neighbour)
	expect("AppendDecode in place", appended(percent.AppendDecode(buf[:len(prefix)], buf[len(prefix):][:len(src)], mode)), want)
	expect("what follows AppendDecode in place", result{text: string(buf[len(prefix)+len(want.text):])}, result{text: src[len(want.text):] + neighbour})

	want = slowDecodeKeeping(src, set, mode)
	expect("DecodeKeeping", resultOf(percent.DecodeKeeping(encoded, set, mode)), want.asString())
	expect("AppendDecodeKeeping", appended(percent.AppendDecodeKeeping(dst(), encoded, set, mode)), want)

	want = slowNormalize(src)
	normal, err := percent.Normalize(encoded)
	expect("Normalize", resultOf(string(normal), err), want.asString())
	expect("AppendNormalize", appended(percent.AppendNormalize(dst(), []byte(src))), want)

	want = result{text: slowRepair(src, set)}
	expect("Repair", result{text: string(percent.Repair(encoded, set))}, want)
	expect("AppendRepair", appended(percent.AppendRepair(dst(), []byte(src), set), nil), want)
	expect("Repair, twice", result{text: string(percent.Repair(percent.Encoded(want.text), set))}, want)
}

func TestAgreesWithOracles(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		for n := range 301 {
			for mode := range percent.Mode(8) {
				checkCodec(t, mixedText(rng, n), someSet(rng), mode, rng.IntN(1+4*n))
			}
		}
		for mode := range percent.Mode(8) {
			checkCodec(t, mixedText(rng, 9000), someSet(rng), mode, rng.IntN(20_000))
			checkCodec(t, mixedText(rng, 70_000), someSet(rng), mode, rng.IntN(200_000))
		}
	})
}

func FuzzCodec(f *testing.F) {
	f.Add("a+b%20%c3%A9%%34%31", uint64(1), uint8(0), uint8(10))
	f.Add(strings.Repeat("%E8%AA%9E", 30)+"%E8", uint64(2), uint8(7), uint8(200))
	f.Fuzz(func(t *testing.T, src string, seed uint64, mode, spare uint8) {
		rng := rand.New(rand.NewPCG(seed, 0))
		checkCodec(t, src, someSet(rng), percent.Mode(mode%8), int(spare))
		checkDecoder(t, src, percent.Mode(mode%8), func() int { return 1 + rng.IntN(12) })
	})
}

func TestDecodeAnswers(t *testing.T) {
	for _, c := range []struct {
		src  percent.Encoded
		mode percent.Mode
		want result
	}{
		{"%2520", percent.Strict, result{text: "%20"}},
		{"1+1%2B", percent.Strict, result{text: "1+1+"}},
		{"1+1%2B", percent.Plus, result{text: "1 1+"}},
		{"blå%20b%c3%A6r", percent.UTF8, result{text: "blå bær"}},
		{"%FF%00", percent.Strict, result{text: "\xFF\x00"}},
		{"5% %%34%31 %4", percent.Lenient, result{text: "5% %41 %4"}},
		{"%TEMP%", percent.Strict, result{"", percent.ErrEscape, 0}},
		{"ab%+1", percent.Strict, result{"", percent.ErrEscape, 2}},
		{"%41%C3%28", percent.UTF8, result{"", percent.ErrUTF8, 3}},
		{"%41%C0%AF", percent.UTF8, result{"", percent.ErrUTF8, 3}},
	} {
		if got := resultOf(percent.Decode(c.src, c.mode)); got != c.want {
			t.Errorf("Decode(%q, %d) = %v, want %v", c.src, c.mode, got, c.want)
		}
	}
}

func TestErrorHoldsNoInput(t *testing.T) {
	_, err := percent.Decode("swordfish%G1", percent.Strict)
	if want := "percent: offset 9: '%' is not followed by two hex digits"; !errors.Is(err, percent.ErrEscape) || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestParseEscape(t *testing.T) {
	for token, want := range map[percent.Encoded]result{
		"%7e": {text: "~"}, "%FF": {text: "\xFF"},
		"": {"\x00", percent.ErrEscape, 0}, "%4": {"\x00", percent.ErrEscape, 0}, "%-1": {"\x00", percent.ErrEscape, 0},
		"abc": {"\x00", percent.ErrEscape, 0}, "%41%41": {"\x00", percent.ErrEscape, 3},
	} {
		c, err := percent.ParseEscape(token)
		if got := resultOf(string([]byte{c}), err); got != want {
			t.Errorf("ParseEscape(%q) = %v, want %v", token, got, want)
		}
	}
}

func TestCorpusAgreesWithNetURL(t *testing.T) {
	for _, line := range testdata.Lines(t, "corpus/fsst/wiki.txt") {
		encoded := percent.Encode(line, percent.Component)
		if want := strings.ReplaceAll(url.QueryEscape(line), "+", "%20"); string(encoded) != want {
			t.Fatalf("Encode(%q) = %q, want %q", line, encoded, want)
		}
		if decoded, err := percent.Decode(encoded, percent.Strict); decoded != line || err != nil {
			t.Fatalf("Decode(%q) = %q, %v", encoded, decoded, err)
		}
	}
}
