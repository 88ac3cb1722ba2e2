package explain

import (
	"slices"
	"strings"
)

// A Repair is a link after every fix whose meaning is certain.
type Repair struct {
	Link    string
	Applied []Code    // in the order of first use
	Left    []Finding // the errors and warnings of Link; none holds a secret
}

const (
	// One round makes at most fixesPerRound fixes of a code, which bounds its memory.
	fixesPerRound = 1 << 16
	maxRounds     = 32
)

// Fix sets r to the repair of a link, a form body, or the links in a line of text. A
// sound link comes back as it is. The error is [ErrTooLong].
func (r *Repair) Fix(link string) error {
	if *r = (Repair{}); len(link) > MaxInput {
		return ErrTooLong
	}
	r.Link = link
	// It works in rounds, since a fix can uncover another fault.
	for range maxRounds {
		if isPlain(r.Link) {
			return nil
		}
		w := walker{checker: checker{input: r.Link, limit: fixesPerRound, skipsInfo: true}}
		switch kind := w.root().Kind; {
		case len(w.findings) == 0:
			return nil
		case r.apply(w.findings):
		case len(w.findings) <= maxFindings:
			r.Left = w.finish(findSecrets(r.Link, kind))
			return nil
		default:
			r.Left = faultsOf(r.Link)
			return nil
		}
	}
	// No accident goes this deep, and half a repair would be of no use.
	*r = Repair{Link: link, Left: faultsOf(link)}
	return nil
}

func faultsOf(link string) []Finding {
	w := walker{checker: checker{input: link, limit: maxFindings, skipsInfo: true}}
	root := w.root()
	return w.finish(findSecrets(link, root.Kind))
}

// apply makes the certain fixes of the earliest stage, and reports whether there were any.
func (r *Repair) apply(findings []Finding) bool {
	var due []*Finding
	for i := range findings {
		switch f := &findings[i]; {
		case !f.Certain:
		case len(due) == 0 || f.stage == due[0].stage:
			due = append(due, f)
		case f.stage < due[0].stage:
			due = append(due[:0], f)
		}
	}
	if len(due) == 0 {
		return false
	}
	slices.SortStableFunc(due, func(a, b *Finding) int { return inOrder(*a, *b) })
	var fixed strings.Builder
	done := 0
	for _, f := range due {
		if f.Start < done { // it overlaps the last, and is judged again in the next round
			continue
		}
		fixed.WriteString(r.Link[done:f.Start])
		fixed.WriteString(*f.Fix)
		if done = f.End; !slices.Contains(r.Applied, f.Code) {
			r.Applied = append(r.Applied, f.Code)
		}
	}
	fixed.WriteString(r.Link[done:])
	r.Link = fixed.String()
	return true
}

// A stage says how early a fix is made. Damage is undone from the outside in: a
// later stage would take what an earlier one removes for data, and escape it.
type stage int8

const (
	inTransit  stage = iota - 4 // a mail's encoding
	byPasting                   // raw invisible characters, and text around the link
	ofTheWhole                  // a layer over the link, or a wrong delimiter
	ofAValue                    // a layer over one value
	inSpelling                  // a character that needs another spelling
)
