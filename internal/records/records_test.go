package records

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/internal/render"
)

func jobOf(t *testing.T, name string) job.Job {
	t.Helper()
	all := ops.All()
	op := all[slices.IndexFunc(all, func(op *ops.Op) bool { return op.Name == name })]
	prepared, err := op.Prepare(op.NewOptions())
	if err != nil {
		t.Fatal(err)
	}
	return prepared
}

// framed completes a run as the command does.
func framed(run Run) *Run {
	if run.Framing == nil {
		run.Framing = Lines
	}
	if run.Terminator = "\n"; !run.JSON {
		switch run.Framing {
		case NUL:
			run.Terminator = "\x00"
		case Raw, KeptLines:
			run.Terminator = ""
		}
	}
	return &run
}

// An outcome is a run's output, and the position of each fault.
type outcome struct{ out, faults string }

func (o outcome) String() string {
	return fmt.Sprintf("%.100q...%q (%d bytes), faults %.200s", o.out, o.out[max(0, len(o.out)-40):], len(o.out), o.faults)
}

// read runs over each source in turn, for as long as the command would.
func read(settings Run, sources ...io.Reader) (_ outcome, err error) {
	var out, faults strings.Builder
	note := func(list []*RecordError) {
		for _, e := range list {
			if e.Fault.Severity == job.Error {
				fmt.Fprintf(&faults, "%d:%d ", e.Line, e.Fault.Offset+1)
			}
		}
	}
	run := framed(settings)
	run.Out, run.Notify = &out, note
	for _, src := range sources {
		err = run.Read(Source{Reader: src, Name: "test"})
		if fault, ok := errors.AsType[*RecordError](err); ok {
			note([]*RecordError{fault})
		}
		if err != nil && !run.KeepGoing {
			break
		}
	}
	return outcome{out.String(), faults.String()}, err
}

// slowRead is the oracle: it holds all the input, and takes one record at a time.
func slowRead(settings Run, inputs ...string) outcome {
	var out, faults strings.Builder
	run, separator := framed(settings), "\n"
	if run.Framing == NUL {
		separator = "\x00"
	}
	field := func(name, value string) string {
		if !utf8.ValidString(value) {
			return fmt.Sprintf(`"%s_base64":"%s"`, name, base64.StdEncoding.EncodeToString([]byte(value)))
		}
		quoted, _ := jsontext.AppendQuote(nil, value)
		return fmt.Sprintf(`"%s":%s`, name, quoted)
	}
	for _, input := range inputs {
		for i, record := range strings.Split(strings.TrimSuffix(input, separator), separator) {
			if input == "" {
				break
			}
			if run.Framing == Lines {
				record = strings.TrimSuffix(record, "\r")
			}
			result, err := run.Job.AppendText(nil, []byte(record), new(job.State))
			if err == nil && run.Terminator == "\x00" && bytes.Contains(result, []byte{0}) {
				err = errors.New("a NUL in the result")
			}
			if err != nil {
				if fmt.Fprintf(&faults, "%d:%d ", i+1, job.AsFault(err).Offset+1); !run.KeepGoing {
					return outcome{out.String(), faults.String()}
				}
			}
			switch {
			case err != nil && run.JSON:
				fmt.Fprintf(&out, `{%s,%s,"offset":%d}`, field("input", record), field("error", err.Error()), job.AsFault(err).Offset)
			case err != nil:
				out.WriteString(record)
			case run.JSON:
				out.WriteString("{" + field("output", string(result)) + "}")
			default:
				out.Write(result)
			}
			out.WriteString(run.Terminator)
		}
	}
	return outcome{out.String(), faults.String()}
}

type randomChunks struct {
	io.Reader
	rng  *rand.Rand
	most int
}

func (r randomChunks) Read(p []byte) (int, error) {
	return r.Reader.Read(p[:min(len(p), 1+r.rng.IntN(r.most))])
}

func checkAgainstOracle(t *testing.T, input string, rng *rand.Rand) {
	t.Helper()
	run := Run{Job: jobOf(t, []string{"encode", "decode"}[rng.IntN(2)]), Framing: []Framing{Lines, NUL}[rng.IntN(2)], KeepGoing: rng.IntN(2) == 0, JSON: rng.IntN(3) == 0}
	if rng.IntN(3) == 0 {
		run.Job = run.Job.(job.Codec).Transform
	}
	src := iotest.DataErrReader(strings.NewReader(input))
	if rng.IntN(4) > 0 {
		src = strings.NewReader(input)
	}
	got, _ := read(run, randomChunks{src, rand.New(rand.NewPCG(rng.Uint64(), 0)), 1 + len(input)>>rng.IntN(8)})
	if want := slowRead(run, input); got != want {
		t.Fatalf("%.100q, framing %v, keep going %t:\n got %v\nwant %v", input, run.Framing, run.KeepGoing, got, want)
	}
}

func TestAgreesWithOracle(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(16))
	rng := rand.New(rand.NewPCG(1, 1))
	words := []string{"a b", "%41", "é", "\n", "\r\n", "\r", "\x00", "\n\n", `"`}
	for i := range 240 {
		size, faultRate := 1<<(i%12), 1<<rng.IntN(18)
		if i%20 == 0 {
			size = 4 * blockLen
		}
		var input strings.Builder
		for input.Len() < size {
			switch {
			case rng.IntN(faultRate) == 0:
				input.WriteString("%z")
			case rng.IntN(100_000) == 0:
				input.WriteString(strings.Repeat("x", blockLen-3+rng.IntN(6)))
			default:
				input.WriteString(words[rng.IntN(len(words))])
			}
		}
		checkAgainstOracle(t, input.String(), rng)
	}
}

func FuzzRecords(f *testing.F) {
	f.Add("a%20b\r\n\n%zz\r\r\n\x00c", uint64(1))
	f.Fuzz(func(t *testing.T, input string, seed uint64) {
		checkAgainstOracle(t, "a"+input, rand.New(rand.NewPCG(seed, 0))) // the oracle knows no byte-order mark
	})
}

func TestRecordsTooLongToHold(t *testing.T) {
	const repeats = maxHeld / 2
	long, decoded := strings.Repeat("%41\r+", repeats), strings.Repeat("A\r+", repeats)
	column := fmt.Sprintf("2:%d ", len(long)+1)
	encode, decode := jobOf(t, "encode"), jobOf(t, "decode")
	for name, c := range map[string]struct {
		run   Run
		input string
		want  outcome
	}{
		"among short ones":               {Run{Job: decode}, "%61\n" + long + "\r\n%62\n" + long, outcome{"a\n" + decoded + "\nb\n" + decoded + "\n", ""}},
		"raw":                            {Run{Job: decode, Framing: Raw}, long + "\r\n", outcome{decoded + "\r\n", ""}},
		"as JSON":                        {Run{Job: encode, JSON: true}, decoded, outcome{`{"output":"` + strings.Repeat("A%0D%2B", repeats) + "\"}\n", ""}},
		"as JSON that proves to be text": {Run{Job: decode, JSON: true}, strings.Repeat("%E8%AA%9Ea\"", repeats/4), outcome{`{"output":"` + strings.Repeat(`語a\"`, repeats/4) + "\"}\n", ""}},
		"as JSON that does not":          {Run{Job: decode, JSON: true}, long + "%E8%AA", outcome{`{"output_base64":"` + strings.Repeat("QQ0r", repeats) + "6Ko=\"}\n", ""}},
		"as JSON with a fault":           {Run{Job: decode, JSON: true}, "a\n" + long + "%\n", outcome{`{"output":"a"}` + "\n", column}},
		"with a fault":                   {Run{Job: decode}, "a\n" + long + "%4\nb\n", outcome{"a\n" + decoded, column}},
		"carrying on":                    {Run{Job: decode, KeepGoing: true}, "a\n" + long + "%z" + long + "\n%\n", outcome{"a\n" + long + "%z" + long + "\n%\n", column + "3:1 "}},
	} {
		if got, _ := read(c.run, randomChunks{strings.NewReader(c.input), rand.New(rand.NewPCG(2, 2)), 50_000}); got != c.want {
			t.Errorf("%s:\n got %v\nwant %v", name, got, c.want)
		}
	}
}

// endless is one line that never ends. It counts what is taken of it.
type endless struct{ taken int }

func (e *endless) Read(p []byte) (int, error) {
	e.taken += copy(p, bytes.Repeat([]byte("x"), len(p)))
	return len(p), nil
}

func TestRecordPastTheLimitIsRefusedAtOnce(t *testing.T) {
	line := new(endless)
	got, err := read(Run{Job: jobOf(t, "decode").(job.Codec).Transform}, io.MultiReader(strings.NewReader("%41\n"), line))
	if got.out != "A\n" || !strings.HasPrefix(err.Error(), "test:2:67108865: the record is over 64 MiB") || line.taken > MaxRecord+2*blockLen {
		t.Errorf("got %v and %v, after %d bytes", got, err, line.taken)
	}
}

func TestEachLineIsAnsweredAsItComes(t *testing.T) {
	src, feed := io.Pipe()
	answers, out := io.Pipe()
	done := make(chan error)
	go func() { done <- framed(Run{Job: jobOf(t, "decode"), Out: out}).Read(Source{Reader: src, Name: "test"}) }()
	for _, step := range [][2]string{{"\n", "\n"}, {"%41\n%4", "A\n"}, {"2\r\n", "B\n"}} {
		_, _ = io.WriteString(feed, step[0])
		got := make([]byte, len(step[1]))
		if _, err := io.ReadFull(answers, got); err != nil || string(got) != step[1] {
			t.Fatalf("after %q: got %q, %v", step[0], got, err)
		}
	}
	// A fault ends the run, although the input stays open.
	_, _ = io.WriteString(feed, "%\n")
	if err := <-done; !strings.HasPrefix(err.Error(), "test:4:1: ") {
		t.Errorf("got %v", err)
	}
}

type fullDisk struct{ room int }

func (d *fullDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, syscall.ENOSPC
	}
	return len(p), nil
}

func TestFailedWriteEndsTheRun(t *testing.T) {
	for _, src := range []io.Reader{strings.NewReader(strings.Repeat("a b\n", blockLen)), new(endless)} {
		run := Run{Job: jobOf(t, "encode"), KeepGoing: true, Out: &fullDisk{2 * blockLen}}
		if err := framed(run).Read(Source{Reader: src}); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("got %v", err)
		}
	}
}

func TestTerminalGetsNoControls(t *testing.T) {
	decode, input := jobOf(t, "decode"), "%1B[2J%09%0A%0D%7F%C2%9B%9B%C3%A9\n\x1B%\n%7F%C2%9B\n"
	for json, want := range map[bool]string{
		false: "%1B[2J\t\n%0D%7F%C2%9B%9Bé\n%1B%\n%7F%C2%9B\n",
		true:  `{"output":"\u007f\u009b"}` + "\n",
	} {
		if got, _ := read(Run{Job: decode, Style: render.Style{Terminal: true}, KeepGoing: true, JSON: json}, strings.NewReader(input)); !strings.HasSuffix(got.out, want) {
			t.Errorf("got %q, want it to end in %q", got.out, want)
		}
	}
}
