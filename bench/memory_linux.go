package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
)

func init() { register("memory", memorySuite) }

func memorySuite() {
	inputs := []struct {
		name string
		text []byte
	}{
		{"Short lines", []byte("caf%C3%A9%20é \x01 100%25\r\n")},
		{"One line", []byte("%C3%A9\x01é")},
		{"Lines of 0.9 MiB", append(bytes.Repeat([]byte("\x01"), 9<<20/10), '\n')},
	}
	columns := []string{"Command"}
	for _, input := range inputs {
		columns = append(columns, input.name)
	}
	printHeader("Peak memory on 512 MiB, with GOMAXPROCS=64 and a slow reader", columns...)
	for _, args := range []string{"encode", "encode --json", "encode --raw", "encode --charset gb18030", "decode", "decode --json", "decode --json --charset windows-1252", "readable", "readable --json"} {
		if !selected(args) {
			continue
		}
		cells := []string{"`" + args + "`"}
		for _, input := range inputs {
			cells = append(cells, fmt.Sprintf("%d MiB", peakMemory(input.text, strings.Fields(args))>>20))
		}
		printRow(cells...)
	}
}

// A slowReader takes the command's output, with pauses that let every worker fill up.
type slowReader struct{ writes int }

func (r *slowReader) Write(p []byte) (int, error) {
	if r.writes++; r.writes%256 == 1 {
		time.Sleep(2 * time.Millisecond)
	}
	return len(p), nil
}

func peakMemory(text []byte, args []string) int {
	command := exec.Command(percentProgram(), args...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), "GOMAXPROCS=64"), new(slowReader), os.Stderr
	stdin := must(command.StdinPipe())
	check(command.Start())
	chunk := bytes.Repeat(text, 1+1<<20/len(text))
	for sent := 0; sent < 512<<20; {
		sent += must(stdin.Write(chunk))
	}
	peak := peakOf(command.Process)
	check(stdin.Close())
	check(command.Wait())
	return peak
}

// peakOf reads the figure from /proc, because the one in rusage can be the parent's.
func peakOf(process *os.Process) int {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid)))
	return must(strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)[1]))) << 10
}
