package main

import (
	"fmt"
	"strings"
)

func init() { register("tables-memory", tablesMemorySuite) }

func tablesMemorySuite() {
	printHeader("Peak memory on 512 MiB of rows, with GOMAXPROCS=64 and a slow reader", "Command", "Short rows", "Rows of 200 KiB", "Rows of 1 MiB")
	for _, c := range []struct{ args, row, piece string }{
		{"encode --format csv --field 2", "1,\"%s\",x\n", "\x01\"\"\n"},
		{"normalize --format csv --field 2 --into new", "1,/%s,x\n", "^"},
		{"decode --format jsonl --field url", `{"url":"%s"}` + "\n", "%01"},
	} {
		if !selected(c.args) {
			continue
		}
		cells := []string{"`" + c.args + "`"}
		for _, size := range []int{100, 200 << 10, 1 << 20} {
			row := fmt.Appendf(nil, c.row, strings.Repeat(c.piece, (size-len(c.row))/len(c.piece)))
			cells = append(cells, fmt.Sprintf("%d MiB", peakMemory(row, strings.Fields(c.args))>>20))
		}
		printRow(cells...)
	}
}
