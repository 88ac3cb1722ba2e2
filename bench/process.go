package main

import (
	"bytes"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

var scratch string

func scratchDir() string {
	if scratch == "" {
		scratch = must(os.MkdirTemp("", "percent-bench"))
	}
	return scratch
}

func removeScratch() { check(os.RemoveAll(scratch)) }

// build compiles a main package, given by its directory, and returns the program's path.
func build(dir, tags string) string {
	path := filepath.Join(scratchDir(), filepath.Base(dir)+tags+".exe")
	command := exec.Command("go", "build", "-C", dir, "-tags", tags, "-o", path)
	command.Stderr = os.Stderr
	check(command.Run())
	return path
}

var (
	percentProgram = sync.OnceValue(func() string { return build("../cmd/percent", "netgo") }) // as the README does
	loopProgram    = sync.OnceValue(func() string { return build("loop", "") })
)

// writeScratch writes a file with the given extension, and returns its path.
func writeScratch(extension string, data []byte) string {
	file := must(os.CreateTemp(scratchDir(), "*"+extension))
	must(file.Write(data))
	check(file.Close())
	return file.Name()
}

// fiftyMegabytes repeats lines, each followed by ending, up to that size.
func fiftyMegabytes(lines []string, ending string) []byte {
	once := []byte(strings.Join(lines, ending) + ending)
	all := bytes.Repeat(once, 50_000_000/len(once)+1)
	return all[:bytes.LastIndexByte(all[:50_000_000], '\n')+1]
}

// linesFile writes a 50 MB file of the lines, over and over, and returns its path.
func linesFile(lines []string) string { return writeScratch(".txt", fiftyMegabytes(lines, "\n")) }

// program returns a pass that runs a program on the input file, and discards the output.
func program(path, input string, args ...string) func() {
	return func() {
		if err := runProgram(path, input, args...); err != nil {
			log.Panicf("%s %v: %v", filepath.Base(path), args, err)
		}
	}
}

func runProgram(path, input string, args ...string) error {
	stdin := must(os.Open(input))
	defer stdin.Close() //nolint:errcheck // only read
	command := exec.Command(path, args...)
	command.Stdin = stdin
	return command.Run()
}

// shell returns a pass that runs a script, in which $1 is the program and $2 the input file.
func shell(script, path, input string) func() {
	return program("sh", os.DevNull, "-c", script, "sh", path, input)
}

// againstLoop compares "percent args" with one of the loop's jobs, on the input file.
func againstLoop(note, input, loopJob string, floor float64, args ...string) comparison {
	return comparison{
		name:     "`" + strings.Join(args, " ") + "`" + note,
		peerName: loopJob + " loop",
		floor:    floor,
		ours:     program(percentProgram(), input, args...),
		peer:     program(loopProgram(), input, loopJob),
	}
}
