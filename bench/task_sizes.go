package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/percent/percent/bench/peer"
	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/internal/web"
)

func init() {
	register("command-sizes", commandSizesSuite)
	register("api-sizes", apiSizesSuite)
}

// timedCell gives percent's time for one of n runs, and how many times as fast as the peer that is.
func timedCell(times []time.Duration, n int, refused bool) string {
	ms := times[0].Seconds() * 1e3 / float64(n)
	text := fmt.Sprintf("%.1f ms", ms)
	if ms < 1 {
		text = fmt.Sprintf("%.0f µs", ms*1e3)
	}
	if refused {
		return "refused in " + text
	}
	return text + " (" + formatRatio(float64(times[1])/float64(times[0])) + ")"
}

func commandSizesSuite() {
	printHeader("Every command by size, as a whole process", "Command", "Peer's loop", "Empty", "16 B", "1 KiB", "10 MB of lines", "10 MB in one line")
	for _, t := range tasks() {
		if !selected(t.title()) {
			continue
		}
		rng := rand.New(rand.NewPCG(17, 1))
		var lines strings.Builder
		for lines.Len() < 10e6 {
			lines.WriteString(t.record(16+rng.IntN(200), rng) + "\n")
		}
		cells := []string{t.title(), t.peer}
		for _, input := range []string{"", t.record(16, rng), t.record(1<<10, rng), lines.String(), t.record(10e6, rng)} {
			cells = append(cells, t.timeCommand(input))
		}
		printRow(cells...)
	}
}

func (t task) timeCommand(input string) string {
	args, ok := t.argsFor(input)
	if !ok {
		return "cannot take it"
	}
	file, refused := writeScratch(".txt", []byte(input)), false
	defer os.Remove(file) //nolint:errcheck // its directory goes too
	ours := func() {
		err := runProgram(percentProgram(), file, args...)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
			refused = exit.ExitCode() > 1 // 1 is the answer no
		} else {
			check(err)
		}
	}
	times := race(ours, program(loopProgram(), file, t.peer))
	return timedCell(times, 1, refused)
}

// argsFor returns the command's arguments, with the input among them if the command reads no file.
func (t task) argsFor(input string) (args []string, ok bool) {
	switch op, fits := t.op(), len(input) < 100_000; {
	case op == nil || op.Input == ops.Records || op.Input == ops.WholeInput:
		return t.args(), true
	case op.SecondOperand != "":
		return []string{t.name, input, fmt.Sprint(t.options[op.SecondOperand])}, fits
	case op.Input == ops.OptionalInput:
		return append(t.args(), input), fits
	case t.name == "build":
		return append(t.args(), "--param", "q="+input), fits
	default:
		return t.args(), input == ""
	}
}

func apiSizesSuite() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	api := serveOnLoopback(ctx, web.NewHandler(web.Config{}))
	printHeader("Every API call by size, beside a net/http and encoding/json handler", "Operation", "Peer's job", "Empty", "16 B", "1 KiB", "1 MB", "8 MB")
	for _, t := range tasks() {
		op := t.op()
		if op == nil || !selected(t.title()) {
			continue
		}
		rng, handler := rand.New(rand.NewPCG(17, 2)), serveOnLoopback(ctx, peerHandler(peer.Jobs[t.peer]))
		cells := []string{t.title(), t.peer}
		for _, size := range []struct{ bytes, requests int }{{0, 200}, {16, 200}, {1 << 10, 200}, {1e6, 1}, {8e6, 1}} {
			if size.bytes > 0 && t.name == "ascii" {
				cells = append(cells, "takes no input")
				continue
			}
			var ours, theirs [][]byte
			for range size.requests {
				input := t.record(size.bytes, rng)
				ours, theirs = append(ours, t.request(op, input)), append(theirs, requestBody(map[string]any{"input": input}))
			}
			refused := statusOf(api, call.Path(op), ours[0]) != http.StatusOK
			times := race(postEach(api, call.Path(op), ours, refused), postEach(handler, "", theirs, true))
			cells = append(cells, timedCell(times, size.requests, refused))
		}
		printRow(cells...)
	}
}

func (t task) request(op *ops.Op, input string) []byte {
	fields := map[string]any{}
	maps.Copy(fields, t.options)
	if t.name == "build" {
		fields["param"] = "q=" + input
	} else if op.Input != ops.NoInput {
		fields["input"] = input
	}
	return requestBody(fields)
}

func peerHandler(job peer.Job) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input string }
		check(json.NewDecoder(r.Body).Decode(&request))
		output, err := job(request.Input)
		if err != nil {
			http.Error(w, "bad input", http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		check(json.NewEncoder(w).Encode(struct{ Output string }{output}))
	}
}
