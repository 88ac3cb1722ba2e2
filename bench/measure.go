package main

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"time"
)

// minRounds gives a row that starts processes a few chances of a quiet host.
const minRounds = 6

// race runs each pass in turn, again and again, and returns the best time of
// each. Taking turns gives all of them the same share of the machine's noise.
func race(passes ...func()) []time.Duration {
	runtime.GC() // or an earlier row's garbage would set the size of the heap
	best := make([]time.Duration, len(passes))
	for round, start := 0, time.Now(); round < minRounds || time.Since(start) < *budget; round++ {
		for i, pass := range passes {
			began := time.Now()
			pass()
			if took := time.Since(began); round == 0 || took < best[i] {
				best[i] = took
			}
		}
	}
	return best
}

// A comparison is one job, done by percent and by a peer.
type comparison struct {
	name      string
	peerName  string
	floor     float64 // the least ratio that is acceptable, or 0
	values    int     // in one pass, for a time per value; or else
	bytes     int     // in one pass, for a rate
	peerShare int     // if set, the peer's pass does only one in so many parts of the work

	ours, peer func() // one pass over all the values
}

// compare prints a table with a row for each comparison.
func compare(title string, rows ...comparison) {
	printHeader(title, "Job", "percent", "Peer", "Peer's figure", "Ratio", "Floor")
	for _, c := range rows {
		if selected(c.name) {
			times := race(c.ours, c.peer)
			times[1] *= time.Duration(max(c.peerShare, 1))
			ratio := float64(times[1]) / float64(times[0])
			printRow(c.name, figure(times[0], c.values, c.bytes), c.peerName, figure(times[1], c.values, c.bytes), formatRatio(ratio), verdict(ratio, c.floor))
		}
	}
}

// figure gives a pass's time as the time per value, or else as a rate, or else as it is.
func figure(took time.Duration, values, bytes int) string {
	switch ns := float64(took.Nanoseconds()); {
	case values > 0:
		return fmt.Sprintf("%.1f ns", ns/float64(values))
	case bytes > 0:
		return fmt.Sprintf("%.2f GB/s", float64(bytes)/ns)
	default:
		return fmt.Sprintf("%.1f ms", ns/1e6)
	}
}

func formatRatio(ratio float64) string {
	if ratio < 2 {
		return fmt.Sprintf("%.2fx", ratio)
	}
	return fmt.Sprintf("%.1fx", ratio)
}

func verdict(ratio, floor float64) string {
	switch {
	case floor == 0:
		return ""
	case ratio < floor:
		return fmt.Sprintf("%gx, MISSED", floor)
	default:
		return fmt.Sprintf("%gx", floor)
	}
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}

func printHeader(title string, columns ...string) {
	fmt.Printf("\n## %s\n\n", title)
	printRow(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func totalLen(values []string) (n int) {
	for _, v := range values {
		n += len(v)
	}
	return n
}
