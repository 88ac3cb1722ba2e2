package records

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/percent/percent/internal/render"
)

// A record of each length about a border, good and bad, is followed by short ones and by a second input.
func TestEveryMixAtEachBorder(t *testing.T) {
	decode := jobOf(t, "decode")
	endings := []string{"%41", "%zz", "%00", "%E8"}
	for mix := range 8 {
		run := Run{Job: decode, KeepGoing: mix&1 != 0, JSON: mix&2 != 0, Framing: Lines}
		end := "\r\n"
		if mix&4 != 0 {
			run.Framing, end = NUL, "\x00"
		}
		for i, size := range []int{blockLen - 3, blockLen - 2, blockLen - 1, blockLen, blockLen + 1, maxHeld, maxHeld + 1, maxHeld + 2, maxHeld + 3, maxHeld + blockLen} {
			for _, ending := range endings[i%2*2:][:2] {
				long := strings.Repeat("x", size%12) + strings.Repeat("%E8%AA%9E\"é", size/12-1) + "123456789" + ending
				first, second := long+end+"%"+end+"b", "c"+end+long
				got, _ := read(run, strings.NewReader(first), strings.NewReader(second))
				want := slowRead(run, first, second)
				if streamed := size > maxHeld && !run.KeepGoing && !run.JSON; streamed && want.out == "" {
					got.out = "" // what comes before the fault has been written
				}
				if got != want {
					t.Fatalf("mix %03b, %d bytes that end in %s:\n got %v\nwant %v", mix, len(long), ending, got, want)
				}
			}
		}
	}
}

func TestLongLineOfSpacesIsBlank(t *testing.T) {
	got, err := read(Run{Job: jobOf(t, "parse")}, strings.NewReader(strings.Repeat(" ", 2*blockLen)+"\n"))
	if got.out != "\n" || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTerminalGetsWholeCharactersOfALongLine(t *testing.T) {
	const repeats = 700_000
	for _, line := range []string{strings.Repeat("あ", repeats), strings.Repeat("%E3%81%82", repeats)} {
		got, _ := read(Run{Job: jobOf(t, "decode"), Style: render.Style{Terminal: true}}, strings.NewReader(line))
		if got.out != strings.Repeat("あ", repeats)+"\n" {
			t.Errorf("got %v", got)
		}
	}
}

func TestCutInputLeavesNoHalfAnswer(t *testing.T) {
	for asJSON, want := range map[bool]string{false: "a\nb\n", true: `{"output":"a"}` + "\n" + `{"output":"b"}` + "\n"} {
		cut := io.MultiReader(strings.NewReader("a\n"+strings.Repeat("x", 2*maxHeld)), iotest.ErrReader(io.ErrUnexpectedEOF))
		got, _ := read(Run{Job: jobOf(t, "decode"), KeepGoing: true, JSON: asJSON}, cut, strings.NewReader("b\n"))
		if got != (outcome{want, "2:1 "}) {
			t.Errorf("got %v", got)
		}
	}
}

func TestKeptLinesCopiesTheMarkAndTheLineEnds(t *testing.T) {
	long := strings.Repeat("x", 2*maxHeld)
	for _, text := range []string{"\uFEFF%41\r\n\n%41", "%41\r", long + "%41\r\n" + long + "%41", long + "\n"} {
		got, err := read(Run{Job: jobOf(t, "decode"), Framing: KeptLines}, strings.NewReader(text))
		if got.out != strings.ReplaceAll(text, "%41", "A") || err != nil {
			t.Errorf("%.20q gives %v, %v", text, got, err)
		}
	}
}

func TestRowIsNoURL(t *testing.T) {
	const input = "/a\t1\n\t/b\t\n \"/c\",2\n{\"u\":1}\n/d\r/e\n{id}\n\uFEFF/f\n/g\x00\n"
	got, _ := read(Run{Job: jobOf(t, "normalize"), KeepGoing: true}, strings.NewReader(input))
	if want := (outcome{"/a\t1\n/b\n \"/c\",2\n{\"u\":1}\n/d\r/e\n%7Bid%7D\n/f\n/g\x00\n", "1:3 3:2 4:1 5:3 8:3 "}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEndlessLineDoesNotFillTheDisk(t *testing.T) {
	defer func(limit int64) { maxSpooled = limit }(maxSpooled)
	maxSpooled = 2 * maxHeld
	line := io.LimitReader(new(endless), 4*maxHeld)
	if got, err := read(Run{Job: jobOf(t, "decode"), KeepGoing: true}, line); got.out != "" || err == nil || !strings.Contains(err.Error(), "at most 1 GiB") {
		t.Errorf("got %v, %v", got, err)
	}
}
