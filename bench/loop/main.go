// Command loop is the peer of the percent command: the bufio loop
// that a Go programmer would write. Its argument names one of [peer.Jobs].
package main

import (
	"bufio"
	"log"
	"os"

	"github.com/percent/percent/bench/peer"
)

func main() {
	job := peer.Jobs[os.Args[1]]
	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriterSize(os.Stdout, 64<<10)
	in.Buffer(make([]byte, 64<<10), 1<<30)
	for in.Scan() {
		line := in.Text()
		if result, err := job(line); err == nil {
			line = result
		}
		_, _ = out.WriteString(line) // Flush reports a failure
		_ = out.WriteByte('\n')
	}
	if err := in.Err(); err != nil {
		log.Fatal(err)
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
