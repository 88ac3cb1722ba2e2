package uri

import (
	"strings"

	"github.com/percent/percent/internal/kernel"
)

const (
	// searchingKinds are the edits that look at the parameters that a query has.
	searchingKinds = 1<<setParam | 1<<dropParam | 1<<filterParams

	stepKinds  = 1<<addParam | 1<<addFlag | 1<<setParam | 1<<dropParam
	queryKinds = stepKinds | 1<<filterParams | 1<<sortParams | 1<<setEncodedQuery | 1<<(dropPart+editKind(PartQuery))
)

// appendQuery appends the edited query after its delimiter, and reports whether
// there is one. See [Builder.appendEdited] for lasting.
func (p *plan) appendQuery(dst []byte, delimiter, old string, lasting Query, present bool) ([]byte, bool) {
	if e := p.slots[querySlot]; e != nil {
		if old, lasting, present = e.data, "", e.data != ""; kernel.SpanEscaped(old, queryChars) < len(old) {
			old = kernel.String(QuerySanitizer.AppendSanitize(nil, old))
		}
	}
	if p.filters != nil && len(lasting) < len(old) {
		lasting = Query(strings.Clone(old))
	}
	// Field by field: a literal would be built apart, and its copy would stall on those fresh stores.
	var w queryWriter
	w.delimiter, w.separators, w.present = delimiter, "&", present
	if p.has(1 << splitAtSemicolons) {
		w.separators = "&;"
	}
	start := len(dst) + len(delimiter)
	if !p.has(searchingKinds) && p.steps <= fewSteps {
		dst = p.appendFewAdded(dst, &w, old)
	} else {
		var s script
		s.filters, s.liveFilters, s.anyCase, s.first = p.filters, p.liveFilters(), p.has(1<<ignoreCase), none
		if p.steps > 0 {
			var few [fewSteps]step
			var scratch [scratchLen]byte
			s.steps, s.texts, s.first, s.chains = p.stepsIn(few[:0], scratch[:0])
		}
		dst = s.appendAdded(s.appendOld(dst, &w, old, lasting), &w)
	}
	if dst = w.close(dst); p.has(1<<sortParams) && len(dst) > start {
		sortInPlace(dst[start:], w.separators, p.sortingPlus())
	}
	return dst, w.present
}

// appendFewAdded is the short way for edits that only add, which need no [script].
func (p *plan) appendFewAdded(dst []byte, w *queryWriter, old string) []byte {
	if old != "" {
		dst = append(w.open(dst), old...)
	}
	var added [fewSteps]*edit
	first := len(added)
	for e := p.last; len(added)-first < p.steps && e != p.slots[querySlot]; e = e.previous {
		if e.isStep() {
			first--
			added[first] = e
		}
	}
	for _, e := range added[first:] {
		if dst = appendData(w.next(dst), e.key); e.kind == addParam {
			dst = appendData(append(dst, '='), e.data)
		}
	}
	return dst
}

// A queryWriter holds back the start of a query until there is something to follow it.
type queryWriter struct {
	delimiter, separators string

	present bool // even if it is empty
	opened  bool
	added   bool // saves reading a byte that a vector has just stored, which is slow
	blanks  int  // separators that stood before dropped parameters
}

func (w *queryWriter) open(dst []byte) []byte {
	if !w.opened {
		w.opened, w.present = true, true
		for dst = append(dst, w.delimiter...); w.blanks > 0; w.blanks-- {
			dst = append(dst, '&')
		}
	}
	return dst
}

// next starts one more parameter.
func (w *queryWriter) next(dst []byte) []byte {
	switch {
	case !w.opened:
		dst = w.open(dst)
	case w.added || !isSeparator(dst[len(dst)-1], w.separators):
		dst = append(dst, '&')
	}
	w.added = true
	return dst
}

func (w *queryWriter) close(dst []byte) []byte {
	if w.present {
		return w.open(dst)
	}
	return dst
}

func isSeparator(c byte, separators string) bool {
	return c == '&' || c == separators[len(separators)-1]
}

func (p *plan) sortingPlus() Plus {
	e := p.last
	for e.kind != sortParams {
		e = e.previous
	}
	return e.plus
}
