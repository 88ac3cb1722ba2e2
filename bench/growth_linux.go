package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

func init() {
	register("growth", growthSuite)
	if os.Getenv(meterVariable) != "" {
		meter(os.Args[1:])
	}
}

// A shape is an input that is hard for a parser: a head, one piece over and over, and a tail.
type shape struct{ head, piece, tail string }

// String shows the shape as Markdown's code, which may hold a fence.
func (s shape) String() string { return fmt.Sprintf("````%.24q…````", s.head+s.piece+s.piece) }

func (s shape) ofSize(size int) []byte {
	return []byte(s.head + strings.Repeat(s.piece, size/len(s.piece)) + s.tail)
}

func growthSuite() {
	printHeader("CPU time and peak memory on 1 MB and 10 MB; a ratio of 10 is linear", "Command", "Input", "1 MB", "10 MB", "Ratio", "Memory on 10 MB")
	for _, c := range []struct {
		args  string
		input shape
	}{
		{"links --format markdown", shape{piece: "[]("}},
		{"links --format markdown", shape{piece: "<a>"}},
		{"links --format markdown", shape{piece: "[a](/b)\n"}},
		{"links --format markdown", shape{piece: "\\``" + strings.Repeat("a", 2500)}},
		{"links --format markdown", shape{piece: "- ", tail: "a"}},
		{"links --format markdown", shape{piece: strings.Repeat("- ", 500) + "a\n"}},
		{"links --format markdown", shape{head: "```", piece: "\n"}},
		{"links --format markdown", shape{piece: "<div markdown>\n"}},
		{"links --format mdx", shape{piece: " *a\n"}},
		{"links --format html", shape{head: "<a", piece: " a=b", tail: ">"}},
		{"links --format xml", shape{head: "<a", piece: ` a=""`, tail: "/>"}},
		{"links --format asciidoc", shape{piece: "http://a["}},
		{"lint --format text", shape{piece: "http://"}},
		{"lint --format html", shape{piece: "<a href='/a&amp;b c'>"}},
		{"redact", shape{piece: "password="}},
		{"redact", shape{piece: "@"}},
		{"fix", shape{piece: "%25"}},
	} {
		if !selected(c.args) {
			continue
		}
		small, _ := usageOf(c.input.ofSize(1e6), c.args)
		large, peak := usageOf(c.input.ofSize(10e6), c.args)
		printRow("`"+c.args+"`", c.input.String(), small.Round(time.Millisecond).String(), large.Round(time.Millisecond).String(),
			fmt.Sprintf("%.1f", float64(large)/float64(small)), fmt.Sprintf("%d MiB", peak>>20))
	}
}

// meterVariable makes this program run another and print what that used. A child's
// peak counts the memory of its parent, so the parent must be a fresh process.
const meterVariable = "PERCENT_BENCH_METER"

// usageOf returns the CPU time and the peak memory of the command, whether it answers or refuses.
func usageOf(input []byte, args string) (cpu time.Duration, peak int64) {
	command := exec.Command(must(os.Executable()), append([]string{percentProgram()}, strings.Fields(args)...)...)
	command.Env = append(os.Environ(), meterVariable+"=1")
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	must(fmt.Sscan(string(must(command.Output())), &cpu, &peak))
	return cpu, peak
}

func meter(args []string) {
	command := exec.Command(args[0], args[1:]...)
	command.Stdin = os.Stdin
	err := command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || !exit.Exited()) {
		log.Fatal(err)
	}
	state := command.ProcessState
	fmt.Println(int64(state.UserTime()+state.SystemTime()), state.SysUsage().(*syscall.Rusage).Maxrss<<10)
	os.Exit(0)
}
