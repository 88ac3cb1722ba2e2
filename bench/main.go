// Command bench times percent beside its peers and prints the ratios, as Markdown.
//
//	PERCENT_TESTDATA=DIR go run -C bench . [SUITE...]
//
// Without arguments it runs every suite. A suite is a file that calls register.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/percent/percent/internal/kernel"
)

var (
	budget  = flag.Duration("time", 300*time.Millisecond, "how long to time each row")
	only    = flag.String("only", "", "time only the rows whose names match this `pattern`")
	profile = flag.String("cpuprofile", "", "write a CPU profile to `file`")
)

var suites = map[string]func(){}

// register adds a suite, which prints one or more tables. Call it from init.
func register(name string, suite func()) { suites[name] = suite }

func main() {
	log.SetFlags(0)
	flag.Parse()
	all := slices.Sorted(maps.Keys(suites))
	names := flag.Args()
	if len(names) == 0 {
		names = all
	}
	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	defer removeScratch()
	if os.Getenv(childVariable) == "" {
		fmt.Printf("# Benchmarks\n\nThe output of `%s`, on %s, %s/%s, %d cores, kernel %v.\n",
			"go run -C bench . "+strings.Join(os.Args[1:], " "), runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), kernel.Active())
	}
	for _, name := range names {
		if suites[name] == nil {
			log.Panicf("no suite %q; there are %v", name, all)
		}
		suites[name]()
	}
}

func selected(row string) bool { return regexp.MustCompile(*only).MatchString(row) }

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
