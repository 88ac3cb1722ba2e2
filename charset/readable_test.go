package charset_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent"
)

func TestReadable(t *testing.T) {
	for _, tt := range []struct{ name, label, src, want string }{
		{"raw text is UTF-8", "windows-1251", "дом %E4%EE%EC%20%0A\xE4", "дом дом %0A%E4"},
		{"invisible", "windows-1252", "%e9%A0%ad%81", "é%A0%ad%81"},
		{"no guess of UTF-8", "windows-1253", "%D2%AA", "%D2%AA"},
		{"raw second bytes", "shift_jis", `%83A%83\%83%5C%5C`, "アソソ%5C"},
		{"a field's quote is no second byte", "iso-2022-jp", `"%1B$B0!$" 200`, `"亜$" 200`},
		{"cut short", "shift_jis", `"%83A%83" 200`, `"ア%83" 200`},
		{"a wide space keeps both bytes", "euc-kr", "%A1%A1%C7%D1", "%A1%A1한"},
		{"a bad pair keeps both bytes", "euc-jp", "%A9%A1%C6%FC", "%A9%A1日"},
		{"four bytes", "gb18030", "%949%FC6", "😀"},
		{"shifts", "iso-2022-jp", "q=%1B%24B%24%22%!!!%1B(B&x=%1B[2J%1B$B", "q=あァ%1B$B!!%1B(B&x=%1B[2J%1B$B"},
		{"no new escape", "iso-2022-jp", "%4%1B(B1", "%4%1B(B1"},
		{"UTF-16", "utf-16", "%C3%A9", "é"},
	} {
		if got := lookup(t, tt.label).Readable(percent.Encoded(tt.src)); got != tt.want {
			t.Errorf("%s: Readable(%q) = %q, want %q", tt.name, tt.src, got, tt.want)
		}
	}
}

func TestReadableLines(t *testing.T) {
	common := strings.Split("%8B%9E|%83A|%E9%A1|%20|a|\"|\t|\n", "|")
	rare := strings.Split("%83\\|%83%5C|%5C|%22|%09|%0A|%25|%|%%34%31|%81%40|%A0|%83|é|\x1B|\\|%810%810", "|")
	rng := rand.New(rand.NewPCG(4, 5))
	for round := range 1500 {
		c := lookup(t, []string{"sjis", "latin1", "gbk", "koi8-r", "utf-8", "iso-2022-jp"}[round%6])
		var block, want []byte
		for range rng.IntN(1 << rng.IntN(12)) {
			from := common
			if rng.IntN(20+round/4) < 2 {
				from = rare
			}
			block = append(block, from[rng.IntN(len(from))]...)
		}
		for line := range bytes.SplitSeq(block, []byte("\n")) {
			want = append(c.AppendReadable(want, line), '\n')
		}
		if got := c.AppendReadableLines(nil, block); !bytes.Equal(got, want[:len(want)-1]) {
			t.Fatalf("%s: %q gives %q, want %q", c, block, got, want)
		}
	}
}

// A run whose ESC is spelled in lower case is read a character at a time, and not as a whole.
func TestWholeRunsReadAsTheirCharactersDo(t *testing.T) {
	c, rng := lookup(t, "iso-2022-jp"), rand.New(rand.NewPCG(6, 7))
	common, rare := strings.Split("0!|%24%22|$%22|%3Er|%25%25", "|"), strings.Split(`!!|%|0|"|%20|%!|%A4%A2|é|/!|%1B`, "|")
	for range 3000 {
		src := []string{"%1B%24B", "%1B$B", "%1B$@", "%1B(J"}[rng.IntN(4)]
		for range rng.IntN(1 << rng.IntN(8)) {
			from := common
			if rng.IntN(30) == 0 {
				from = rare
			}
			src += from[rng.IntN(len(from))]
		}
		src += []string{"%1B%28B", "%1B(Bx", "%1B(J", ""}[rng.IntN(4)]
		want := strings.ReplaceAll(string(c.AppendReadable(nil, []byte(strings.ReplaceAll(src, "%1B", "%1b")))), "%1b", "%1B")
		if got := string(c.AppendReadable(nil, []byte(src))); got != want {
			t.Fatalf("%q gives %q, want %q", src, got, want)
		}
	}
}
