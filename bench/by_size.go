package main

import (
	"cmp"
	"fmt"
)

// A sized is one function or command, to be timed on inputs of several sizes.
type sized struct {
	name string
	// input returns one input of about n bytes. Different seeds give different inputs.
	input func(n int, seed uint64) string
	run   func(input string)
}

// A peered is a sized row and the best peer at its job, if there is one.
type peered struct {
	sized
	peerName string
	peer     func(input string)
	limit    int // the most bytes that percent takes, or 0 for any number
}

func (p peered) upTo(limit int) peered {
	p.limit = limit
	return p
}

// against gives a row its peer, which takes the same input.
func (s sized) against(peerName string, peer func(input string)) peered {
	return peered{sized: s, peerName: peerName, peer: peer}
}

// timeSizes is [compareSizes] for rows that have no peer.
func timeSizes(title string, rows ...sized) {
	alone := make([]peered, len(rows))
	for i, row := range rows {
		alone[i].sized = row
	}
	compareSizes(title, alone...)
}

// compareSizes prints what each row costs on no input, 16 bytes, 1 KiB and 10 MB,
// and in brackets how many times as fast as the peer that is.
func compareSizes(title string, rows ...peered) {
	printHeader(title, "Job", "Peer", "Empty", "16 B", "1 KiB", "10 MB")
	for _, row := range rows {
		if !selected(row.name) {
			continue
		}
		cells := []string{row.name, cmp.Or(row.peerName, "none")}
		for _, size := range []struct{ bytes, values int }{{0, 5_000}, {16, 10_000}, {1 << 10, 500}, {10_000_000, 1}} {
			if row.limit > 0 && size.bytes > row.limit {
				cells = append(cells, "over its limit")
				continue
			}
			inputs := make([]string, size.values)
			for i := range inputs {
				inputs[i] = row.input(size.bytes, uint64(i))
			}
			passes := []func(){overAll(inputs, row.run)}
			if row.peer != nil {
				passes = append(passes, overAll(inputs, row.peer))
			}
			times := race(passes...)
			cell := figure(times[0], 0, totalLen(inputs))
			if size.bytes <= 16 {
				cell = figure(times[0], size.values, 0)
			}
			if row.peer != nil {
				cell += fmt.Sprintf(" (%s)", formatRatio(float64(times[1])/float64(times[0])))
			}
			cells = append(cells, cell)
		}
		printRow(cells...)
	}
}

func overAll(inputs []string, run func(input string)) func() {
	return func() {
		for _, input := range inputs {
			run(input)
		}
	}
}
