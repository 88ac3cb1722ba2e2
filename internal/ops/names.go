package ops

import (
	"fmt"
	"slices"
	"strings"

	"github.com/percent/percent/internal/job"
)

// unknownName is the error for a value that is none of an option's choices. It
// does not repeat the value, which may be a URL in the wrong place.
func unknownName(option, name string, choices []string) error {
	if first, _, isList := strings.Cut(name, ","); isList && slices.Contains(choices, first) {
		return job.Faultf("unknown %s; give each one on its own, with no comma", option)
	}
	if near, ok := Nearest(name, choices); ok {
		return job.Faultf("unknown %s; did you mean %s?", option, near)
	}
	return job.Faultf("unknown %s; choose from %s", option, strings.Join(choices, ", "))
}

// Nearest returns the choice that a mistyped name is closest to, if any is close.
func Nearest(name string, choices []string) (best string, ok bool) {
	name = strings.ToLower(name)
	bestDistance := len(name)/3 + 2
	for _, choice := range choices {
		if len(name) > 2*len(choice) {
			continue
		}
		if distance := editDistance(name, choice); distance < bestDistance {
			best, bestDistance = choice, distance
		}
	}
	return best, best != ""
}

// inOption rewords a fault in an option's value, as its offset is not into the record.
func inOption(option string, err error) error {
	if err == nil {
		return nil
	}
	fault := job.AsFault(err)
	return &job.Fault{Problem: fmt.Sprintf("%s, column %d: %s", option, fault.Offset+1, fault.Problem), Hint: fault.Hint}
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
