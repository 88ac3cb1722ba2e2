package records

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/percent/percent/internal/render"
	"github.com/percent/percent/internal/table"
)

// inPieces reads text in pieces of random lengths, each of which ends a block.
type inPieces struct {
	text string
	rng  *rand.Rand
	most int
}

func (p *inPieces) Read(buf []byte) (int, error) {
	if p.text == "" {
		return 0, io.EOF
	}
	n := copy(buf, p.text[:min(len(p.text), 1+p.rng.IntN(p.most))])
	p.text = p.text[n:]
	return n, nil
}

func pick(rng *rand.Rand, from ...string) string { return from[rng.IntN(len(from))] }

func randomCell(rng *rand.Rand) (text string) {
	for range rng.IntN(1 << rng.IntN(6)) {
		text += pick(rng, "some text", "é", "x", ",", ";", `"`, `\`, "\n", "\r\n", "%")
	}
	return text
}

// A seededTable is an input, and what decoding its field u gives in each of the three ways.
type seededTable struct{ input, replaced, added, alone strings.Builder }

func (s *seededTable) same(text string) { s.each(text, text, text) }

func (s *seededTable) each(input, replaced, added string) {
	s.input.WriteString(input)
	s.replaced.WriteString(replaced)
	s.added.WriteString(added)
}

// field returns a value to decode, and its result.
func (s *seededTable) field(rng *rand.Rand) (encoded, decoded string) {
	decoded = strings.NewReplacer("\r", "", "\n", "").Replace(randomCell(rng))
	s.alone.WriteString(decoded + "\n")
	return strings.ReplaceAll(url.QueryEscape(decoded), "+", "%20"), decoded
}

func seededCSV(rng *rand.Rand, rows int) *seededTable {
	s, separator, end := new(seededTable), pick(rng, ",", ";", "\t"), pick(rng, "\n", "\r\n")
	cell := func(text string, quoted bool) string {
		if quoted || strings.ContainsAny(text, separator+"\"\r\n") {
			return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		return text
	}
	other := func() string {
		return pick(rng, cell(randomCell(rng), false), cell(randomCell(rng), true), `5" disk`, "\xE9")
	}
	s.same(pick(rng, "", "\uFEFF") + pick(rng, "", "A title, of sorts"+end+end) + "a" + separator + "U" + separator + `"z"`)
	s.each("", "", separator+"new")
	for range rows {
		encoded, decoded := s.field(rng)
		quoted := rng.IntN(2) == 0
		s.same(pick(rng, end, end, end+end) + other() + separator)
		s.each(cell(encoded, quoted), cell(decoded, quoted), cell(encoded, quoted))
		s.same(separator + other())
		s.each("", "", separator+cell(decoded, false))
	}
	s.same(pick(rng, "", end))
	return s
}

func seededJSON(rng *rand.Rand, rows int) *seededTable {
	s := new(seededTable)
	quote := func(text string) string {
		quoted, _ := json.Marshal(text) // a string cannot fail
		return string(quoted)
	}
	for range rows {
		encoded, decoded := s.field(rng)
		s.same(pick(rng, "{", `{ "n": 1.50e3, `, `{"in":{"u":"%41"},`, `{"a":[`+quote(randomCell(rng))+`],`) + `"u":`)
		s.each(quote(encoded), quote(decoded), quote(encoded))
		if s.same(pick(rng, "", ` , "z":9007199254740995`)); decoded != "" {
			s.each("", "", `,"new":`+quote(decoded))
		}
		s.same(pick(rng, "}\n", " }\r\n", "}\n\n"))
	}
	return s
}

func readTable(t *testing.T, run Run, framing Table, sources ...io.Reader) outcome {
	t.Helper()
	if run.Framing = &framing; run.Job == nil {
		run.Job = jobOf(t, "decode")
	}
	got, _ := read(run, sources...)
	return got
}

func TestEveryOtherByteIsCopiedAtAnyBorder(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 4))
	for round := range 202 {
		rows, most := rng.IntN(30), 1<<rng.IntN(10)
		if round >= 200 { // enough for several workers
			rows, most = 6000, 2*blockLen
		}
		format, s := table.CSV, seededCSV(rng, rows)
		if round%2 == 1 {
			format, s = table.JSONL, seededJSON(rng, rows)
		}
		options := table.Options{Format: format, Field: "u"}
		adding := table.Options{Format: format, Field: "u", Added: []string{"new"}}
		for want, framing := range map[*strings.Builder]Table{&s.replaced: {Options: options}, &s.added: {Options: adding}, &s.alone: {Options: options, Only: true}} {
			if got := readTable(t, Run{}, framing, &inPieces{s.input.String(), rng, most}); got != (outcome{out: want.String()}) {
				t.Fatalf("%+v on %.2000q:\n got %.2000q, faults %s\nwant %.2000q", framing, s.input.String(), got.out, got.faults, want.String())
			}
		}
	}
}

var byName = Table{Options: table.Options{Format: table.CSV, Field: "u"}}

func TestBadRowComesAfterAllEarlierRows(t *testing.T) {
	const rows = 40_000
	before, after := "n,u\n"+strings.Repeat("\"1\n2\",%41 and more\n", rows), strings.Repeat("3,%42\n", rows)
	decode := strings.NewReplacer("%41", "A", "%42", "B").Replace
	for bad, column := range map[string]int{"short\n": 6, "4,\"open\n": 3, "5,\"a%zz\"\n": 5} {
		faults := fmt.Sprintf("%d:%d ", 2*rows+2, column)
		if got := readTable(t, Run{}, byName, strings.NewReader(before+bad+after)); got != (outcome{decode(before), faults}) {
			t.Errorf("%q stops with %v", bad, got)
		}
		if got := readTable(t, Run{KeepGoing: true}, byName, strings.NewReader(before+bad+after)); got != (outcome{decode(before + bad + after), faults}) {
			t.Errorf("%q keeps going with %v", bad, got)
		}
	}
}

func TestUnclosedQuoteDoesNotReadOn(t *testing.T) {
	rest := strings.NewReader(strings.Repeat("2,"+strings.Repeat("b", 100)+"\n", 3*table.MaxQuoted/100))
	got := readTable(t, Run{}, byName, io.MultiReader(strings.NewReader("n,u\n1,\"a\n"), rest))
	if got != (outcome{"n,u\n", "2:3 "}) || rest.Len() < table.MaxQuoted {
		t.Errorf("got %v, with %d bytes left", got, rest.Len())
	}
}

func TestLongRows(t *testing.T) {
	for _, size := range []int{blockLen - 9, blockLen, 2 * maxHeld} {
		text := "n,u\n1,%41\n\"" + strings.Repeat("a\"\"\n", size/4) + "\",%41\n2," + strings.Repeat("%41", size/3) + "\n3,%41"
		if got := readTable(t, Run{}, byName, strings.NewReader(text)); got != (outcome{out: strings.ReplaceAll(text, "%41", "A")}) {
			t.Errorf("rows of %d bytes give %v", size, got)
		}
	}
}

func TestTablesAreNotGluedTogether(t *testing.T) {
	got := readTable(t, Run{}, byName, strings.NewReader("\uFEFFn,u\n1,%41"), strings.NewReader("\uFEFFu;n\n%42;2"))
	if got != (outcome{out: "\uFEFFn,u\n1,A\nu;n\nB;2"}) {
		t.Errorf("got %v", got)
	}
}

func TestTerminalGetsInertRows(t *testing.T) {
	got := readTable(t, Run{Style: render.Style{Terminal: true}}, byName, strings.NewReader("\uFEFFn\x1B,u\r\n\a,%1B\r\n"))
	if got != (outcome{out: "n%1B,u\n%07,%1B\n"}) {
		t.Errorf("got %v", got)
	}
}

func TestLogColumnsChangeAtAnyBorder(t *testing.T) {
	const log = "#Fields: a u\n1 %41\n#Fields: u a b\n%42 2 3\n- 4 5\n#Fields: a u\n6 %43\n"
	for size := range len(log) {
		src := io.MultiReader(strings.NewReader(log[:size]), strings.NewReader(log[size:]))
		if got := readTable(t, Run{}, Table{Options: table.Options{Format: table.W3C, Field: "u"}, Only: true}, src); got != (outcome{out: "A\nB\n\nC\n"}) {
			t.Errorf("cut at %d: %v", size, got)
		}
	}
}

func TestLogLines(t *testing.T) {
	const log, want = `"/caf\xC3\xa9 \\x41 \\\x41 \x22\x0A \" \xZ"` + "\n\\\n" + `\x4`, `"/café \\x41 \\A %22%0A \" \xZ"` + "\n\\\n" + `\x4` + "\n"
	for _, src := range []io.Reader{strings.NewReader(log), iotest.OneByteReader(strings.NewReader(log))} {
		if got, _ := read(Run{Job: jobOf(t, "readable"), Framing: LogLines}, src); got != (outcome{out: want}) {
			t.Errorf("got %v", got)
		}
	}
}
