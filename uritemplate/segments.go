package uritemplate

import (
	"strings"
	"sync"

	"github.com/percent/percent/internal/dots"
	"github.com/percent/percent/internal/kernel"
)

// markSegments finds each plain {name} that is a whole segment of the path.
func (t *Template) markSegments() {
	for i := range t.expressions {
		e := &t.expressions[i]
		if endOfPath(e.literal) < len(e.literal) {
			return
		}
		if e.first == '?' || e.first == '#' {
			// If the expression is empty, the path goes on.
			t.sharesSegments = t.sharesSegments || i+1 < len(t.expressions) || t.tail != ""
			return
		}
		after, isLast := t.tail, i == len(t.expressions)-1
		if !isLast {
			after = t.expressions[i+1].literal
		}
		var ends bool
		if after != "" {
			ends = strings.IndexByte("/?#", after[0]) >= 0
		} else {
			ends = isLast || t.expressions[i+1].endsSegment()
		}
		// An empty "{id}" at the start would root the path of "{id}/keys".
		starts := strings.HasSuffix(e.literal, "/") || i == 0 && e.literal == "" && strings.HasPrefix(after, "/")
		e.isSegment = starts && ends && e.isPlain()
		t.sharesSegments = t.sharesSegments || !e.isSegment
	}
}

var notPathEnd = sync.OnceValue(func() *kernel.Class { return kernel.NewClass(func(c byte) bool { return c != '?' && c != '#' }) })

func endOfPath(text string) int { return kernel.Span(text, notPathEnd()) }

// A span is where an expression's output lies in the result.
type span struct{ start, end int }

// checkDots refuses a dot segment that a variable had a hand in. A browser takes "%2e" for a dot too.
func (t *Template) checkDots(result string, outputs []span) error {
	path := result[:endOfPath(result)]
	if !dots.Has(path, dots.Browser) {
		return nil
	}
	start, first := 0, 0
	for segment := range strings.SplitSeq(path, "/") {
		for first < len(outputs) && outputs[first].end < start {
			first++
		}
		if dots.Count(segment, dots.Browser) > 0 {
			if e := maker(span{start, start + len(segment)}, t.expressions[first:], outputs[first:]); e != nil {
				return e.variables[0].fault(ErrDotSegment)
			}
		}
		start += len(segment) + len("/")
	}
	return nil
}

// maker returns an expression that wrote some of a segment, or made it what it is by being empty.
func maker(segment span, expressions []expression, outputs []span) (found *expression) {
	for i, out := range outputs {
		switch e := &expressions[i]; {
		case out.start > segment.end:
			return found
		case e.reserved && out.start <= segment.start && segment.end <= out.end:
			return nil
		case e.reserved, e.endsSegment() && (out.start == segment.end || out.end == segment.start):
		case found == nil:
			found = e
		}
	}
	return found
}
