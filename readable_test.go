package percent_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

func ExampleReadable() {
	fmt.Println(percent.Readable("/caf%C3%A9%20menu%0D%0A?q=%2541%FF"))
	// Output: /café menu%0D%0A?q=%2541%FF
}

func TestReadable(t *testing.T) {
	for _, tt := range []struct{ name, src, want string }{
		{"text", "%D0%B4%d0%be%D0%BC%20%E9%A7%85%F0%9F%98%80%2F+", "дом 駅😀/+"},
		{"a forged line", `"GET /x%0d%0A10.0.0.1%20-%22%5C"`, `"GET /x%0d%0A10.0.0.1 -%22%5C"`},
		{"legacy bytes", "/%C3%A9?q=%8B%9E%93s", "/é?q=%8B%9E%93s"},
		{"raw controls", "a\x1B[0m\r\n\t%09\x7F\u009B", "a%1B[0m%0D%0A\t%09%7F%C2%9B"},
		{"invisible", "a\u202Eb%e2%80%8bc\u00A0", "a%E2%80%AEb%e2%80%8bc%C2%A0"},
		{"overlong and surrogate", "%C0%AF%ED%A0%80", "%C0%AF%ED%A0%80"},
		{"cut short", "%E9%A7%41\xE9\xA7", "%E9%A7A%E9%A7"},
		{"half raw", "\xC3%A9%C3\xA9", "éé"},
		{"strays", "5% %4 %%20 %", "5% %4 %  %"},
		{"no new escape", "%%34%31 %4%31 %%341 %%34x %2541", "%%34%31 %4%31 %%341 %4x %2541"},
	} {
		if got := percent.Readable(percent.Encoded(tt.src)); got != tt.want {
			t.Errorf("%s: Readable(%q) = %q, want %q", tt.name, tt.src, got, tt.want)
		}
	}
}

func TestReadableAllocations(t *testing.T) {
	for src, want := range map[percent.Encoded]float64{"plain": 0, "é%25%FF": 0, "a%20b": 1} {
		if got := testing.AllocsPerRun(100, func() { percent.Readable(src) }); got > want {
			t.Errorf("Readable(%q) allocates %v times, want %v", src, got, want)
		}
	}
	src := percent.Encoded(strings.Repeat("%D0%B4\x00 ", 300))
	exact := make([]byte, 0, len(percent.Readable(src)))
	asBytes := []byte(src)
	if got := testing.AllocsPerRun(10, func() { percent.AppendReadable(exact, asBytes) }); got > 0 {
		t.Errorf("AppendReadable allocates %v times though the result fits", got)
	}
}

// slowPrintable asks Unicode's own tables. The string has the blanks that they call graphic.
func slowPrintable(r rune) bool {
	return unicode.IsPrint(r) && !unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) &&
		!strings.ContainsRune("\u2800\uFFFC\U00013441\U00013442\U00016FE4\U0001D159", r)
}

// slowReadable is the oracle: it decodes everything, and then decides character by character.
func slowReadable(src string) string {
	var decoded []byte
	var spelled []string
	eachUnit(src, func(_ int, unit string, value byte) {
		decoded, spelled = append(decoded, value), append(spelled, unit)
	})
	isHex := func(i int) bool {
		return i < len(decoded) && strings.ContainsRune("0123456789abcdefABCDEF", rune(decoded[i]))
	}

	var out strings.Builder
	for i := 0; i < len(decoded); {
		r, size := utf8.DecodeRune(decoded[i:])
		switch raw := len(spelled[i]) == 1; {
		case raw && r == '%' && isHex(i+1) && isHex(i+2):
			size = 3
			out.WriteString(strings.Join(spelled[i:i+size], ""))
		case raw && r == '\t', slowPrintable(r) && size == utf8.RuneLen(r) && (raw || !strings.ContainsRune(`%"\`, r)):
			out.WriteRune(r)
		case raw:
			size = 1
			fmt.Fprintf(&out, "%%%02X", decoded[i])
		default:
			size = 1
			out.WriteString(spelled[i])
		}
		i += size
	}
	return out.String()
}

func checkReadable(t *testing.T, src string, cut int) {
	t.Helper()
	want := slowReadable(src)
	for _, tier := range kernel.Tiers() {
		restore := kernel.Use(tier)
		got := percent.Readable(percent.Encoded(src))
		buffer := []byte("x" + strings.Repeat("\xFE", len(want)+100))
		appended := percent.AppendReadable(buffer[:1], []byte(src))
		head, read := escape.AppendReadable(nil, src[:cut], false, false)
		pieces, _ := escape.AppendReadable(head, src[read:], false, true)
		lines := percent.AppendReadableLines(nil, percent.Encoded(src))
		restore()

		if got != want || string(appended) != "x"+want || string(pieces) != want || cut-read >= escape.ReadableLookahead {
			t.Fatalf("%v: %q cut at %d gives\n%q\n%q\n%q, want\n%q", tier, src, cut, got, appended, pieces, want)
		}
		if after := buffer[len(appended):]; bytes.Count(after, []byte("\xFE")) < len(after) {
			t.Fatalf("%v: for %q, %q was written after the result", tier, src, after)
		}
		if bytes.Count(lines, []byte("\n")) != strings.Count(src, "\n") || strings.ReplaceAll(string(lines), "\n", "%0A") != want {
			t.Fatalf("%v: the lines of %q give %q", tier, src, lines)
		}
	}
	if !utf8.ValidString(want) || strings.ContainsFunc(want, func(r rune) bool { return r != '\t' && !slowPrintable(r) }) {
		t.Fatalf("%q gives %q, which is not printable", src, want)
	}
	before, _ := percent.Decode(percent.Encoded(src), percent.Lenient)
	if after, _ := percent.Decode(percent.Encoded(want), percent.Lenient); after != before {
		t.Fatalf("%q gives %q, which decodes to other bytes", src, want)
	}
	if again := percent.Readable(percent.Encoded(want)); again != want {
		t.Fatalf("%q gives %q, and then %q", src, want, again)
	}
}

func TestReadableLaws(t *testing.T) {
	common := strings.Split(`a|4|path/to/a/file|"|\| |%20|%31|%d0%b4|д|%E9%A7%85|%E3%81%82|%F0%9F%98%80|%25|%22|%5c|%0A|%7F`, "|")
	rare := strings.Split("%|%4|\n|\t|\x00|\x7F|\xD0|%D0|%B4|\xB4|%FF|%C2%85|%E2%80%AE|\u200B|%ED%A0%80|%F3%A0%81%81|%F0%9F|%C1%A1|%E0%90%B4", "|")
	rng := rand.New(rand.NewPCG(4, 1))
	for round := range 1200 {
		var src strings.Builder
		size, odds := rng.IntN(200), 1+rng.IntN(300)
		if round%10 == 0 {
			size = 1 << rng.IntN(17)
		}
		for src.Len() < size {
			from := common
			if rng.IntN(odds) < 2 {
				from = rare
			}
			src.WriteString(from[rng.IntN(len(from))])
		}
		checkReadable(t, src.String(), rng.IntN(src.Len()+1))
	}
}

func TestReadableOfEveryCharacter(t *testing.T) {
	for r := range rune(0x11000) {
		escaped := percent.Encode("é"+string(r)+"éé", percent.All)
		if got, want := percent.Readable(escaped), slowReadable(string(escaped)); got != want {
			t.Fatalf("Readable(%q) = %q, want %q", escaped, got, want)
		}
	}
}

// Long runs of one script are checked another way than single characters.
func TestReadableOfEachCharacterAmongItsScript(t *testing.T) {
	onEachTier(t, func(t *testing.T) {
		for _, letter := range "कの" {
			run := strings.Repeat(string(letter), 90)
			for r := letter &^ 0xFFF; r <= letter|0xFFF; r++ {
				before := run[:3*(r%64)] + strings.Repeat("a", int(r%3))
				want := before + string(r) + run
				if !slowPrintable(r) && r != '\t' {
					want = before + slowEncode(string(r), percent.All) + run
				}
				if got := percent.Readable(percent.Encoded(before + string(r) + run)); got != want {
					t.Fatalf("%U gives %q, want %q", r, got, want)
				}
			}
		}
	})
}

func FuzzReadable(f *testing.F) {
	f.Add("GET /caf%C3%A9%0D%0A%%34%31 \xD0%B4%E2%80%AE 100%\n", uint(9))
	f.Add(strings.Repeat("%D0%B4%22", 20), uint(100))
	f.Fuzz(func(t *testing.T, src string, cut uint) { checkReadable(t, src, int(cut%uint(len(src)+1))) })
}
