package ops

import (
	"fmt"
	"strings"

	"github.com/percent/percent/internal/job"
)

// unknownName is the error for a value that is none of an option's choices. It
// does not repeat the value, which may be a URL in the wrong place.
func unknownName(option, name string, choices []string) error {
	best, bestDistance := "", len(name)/3+2
	for _, choice := range choices {
		if len(name) > 2*len(choice) {
			continue
		}
		if distance := editDistance(strings.ToLower(name), choice); distance < bestDistance {
			best, bestDistance = choice, distance
		}
	}
	if best != "" {
		return job.Faultf("unknown %s; did you mean %s?", option, best)
	}
	return job.Faultf("unknown %s; choose from %s", option, strings.Join(choices, ", "))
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
