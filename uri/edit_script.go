package uri

import (
	"bytes"
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/query"
)

// A script is the edits that name a key, last first. It passes each parameter, old
// or added, through the later steps that have its key. That has the effect of
// making the edits in turn, but reads the query only once.
type script struct {
	steps   []step
	texts   string
	anyCase bool

	// The steps that set or drop are chained from earlier to later: all in one chain
	// if they are few, and otherwise in one for each key.
	first  int
	chains map[string]int

	filters     *filter
	liveFilters int // how many of them came after the query was last replaced
}

// A step's texts lie side by side: the raw key if it sets or drops, the encoded
// key, and '=' with the encoded value.
type step struct {
	rawKey, key, value, end int

	next         int // the first later step of its chain
	laterFilters int
	kind         editKind
	plus         Plus
	matched      bool
}

const (
	none = -1

	// fewSteps is how many fit on the stack, and up to which comparing keys beats hashing them.
	fewSteps = 12
)

func (e *edit) isStep() bool {
	return uint32(stepKinds)>>e.kind&1 != 0 && (e.kind != addFlag || e.key != "")
}

// stepsIn returns the fields of a script that hold its steps.
func (p *plan) stepsIn(steps []step, texts []byte) (_ []step, _ string, first int, chains map[string]int) {
	first, filters := none, 0
	if p.steps > cap(steps) {
		steps = make([]step, 0, p.steps)
		if p.has(1<<setParam | 1<<dropParam) {
			chains = make(map[string]int)
		}
	}
	for e := p.last; e != p.slots[querySlot]; e = e.previous {
		if e.kind == filterParams {
			filters++
		}
		if !e.isStep() {
			continue
		}
		steps = steps[:len(steps)+1]
		t := &steps[len(steps)-1]
		t.rawKey, t.next, t.laterFilters, t.kind, t.plus = len(texts), first, filters, e.kind, e.plus
		searches := e.kind == setParam || e.kind == dropParam
		if chains != nil {
			name := chainName([]byte(e.key), p.has(1<<ignoreCase))
			if t.next = chains[name] - 1; searches {
				chains[name] = len(steps)
			}
		}
		if searches {
			texts, first = append(texts, e.key...), len(steps)-1
		}
		if t.key = len(texts); e.kind != dropParam {
			texts = appendData(texts, e.key)
		}
		if t.value = len(texts); e.kind == addParam || e.kind == setParam {
			texts = appendData(append(texts, '='), e.data)
		}
		t.end = len(texts)
	}
	return steps, kernel.String(texts), first, chains
}

// chainName makes one name of the decoded keys that may match one another.
func chainName(key []byte, anyCase bool) string {
	if anyCase {
		key = bytes.Map(foldCase, key)
	}
	for i, c := range key {
		if c == '+' {
			key[i] = ' '
		}
	}
	return string(key)
}

// chain returns the first step that may have an old parameter's key.
func (s *script) chain(key string) int {
	if s.chains == nil {
		return s.first
	}
	var scratch [32]byte
	decoded, _ := percent.AppendDecode(scratch[:0], percent.Encoded(key), percent.Lenient) // cannot fail
	return s.chains[chainName(decoded, s.anyCase)] - 1
}

// run passes a parameter through a chain. If a step sets it, value is '=' and the new value.
func (s *script) run(key string, i int) (value string, kept bool) {
	for ; i != none; i = s.steps[i].next {
		t := &s.steps[i]
		want := s.texts[t.rawKey:t.key]
		if !decodesTo(percent.Encoded(key), want, t.plus) && (!s.anyCase || !decodesToInAnyCase(key, want, t.plus)) {
			continue
		}
		if t.kind == dropParam || t.matched {
			return "", false
		}
		value, t.matched = s.texts[t.value:t.end], true
	}
	return value, true
}

// appendOld copies the old query, but for the parameters that s drops or sets.
// A dropped parameter takes the separator before it along or, if it is first, the
// one after it.
func (s *script) appendOld(dst []byte, w *queryWriter, old string, lasting Query) []byte {
	if old == "" {
		return dst
	}
	copied, dropped := 0, false
	for pair := range query.At(w.separators).Pairs(old) {
		value, kept := "", s.liveFilters == 0 || !s.filters.dropsAny(pair.Key(string(lasting)), s.liveFilters)
		if kept && s.first != none {
			value, kept = s.run(pair.Key(old), s.chain(pair.Key(old)))
		}
		switch {
		case !kept && !w.opened:
			w.blanks += pair.Start - copied
			copied, dropped = min(pair.End+1, len(old)), true
		case !kept:
			dst, copied = append(dst, old[copied:pair.Start-1]...), pair.End
		case value != "":
			dst, copied = append(append(w.open(dst), old[copied:pair.KeyEnd]...), value...), pair.End
		default:
			dst = w.open(dst)
		}
	}
	if dropped && !w.opened {
		w.blanks, w.present = 0, false
		return dst
	}
	return append(w.open(dst), old[copied:]...)
}

// appendAdded appends the parameters that the steps add, once the old ones have been run.
func (s *script) appendAdded(dst []byte, w *queryWriter) []byte {
	for i := range slices.Backward(s.steps) {
		t := &s.steps[i]
		if t.kind == dropParam || t.matched {
			continue
		}
		key, value, kept := s.texts[t.key:t.value], "", true
		if t.laterFilters > 0 {
			kept = !s.filters.dropsAny(strings.Clone(key), t.laterFilters)
		}
		if kept && t.next != none {
			value, kept = s.run(key, t.next)
		}
		switch {
		case !kept:
			w.present = w.opened
		case value != "":
			dst = append(append(w.next(dst), key...), value...)
		default:
			dst = append(w.next(dst), s.texts[t.key:t.end]...)
		}
	}
	return dst
}

func (p *plan) liveFilters() (n int) {
	for e := p.last; e != p.slots[querySlot]; e = e.previous {
		if e.kind == filterParams {
			n++
		}
	}
	return n
}

// dropsAny reports whether any of the last n filters drops an encoded key.
func (f *filter) dropsAny(key string, n int) bool {
	literal, spaced := key, key
	if needsDecoding(key) {
		literal = decode(percent.Encoded(key), percent.Lenient)
		if spaced = literal; strings.Contains(key, "+") {
			spaced = decode(percent.Encoded(key), percent.Lenient|percent.Plus)
		}
	}
	for ; n > 0; f, n = f.previous, n-1 {
		matched := f.plus != PlusLiteral && f.matches(spaced) ||
			(f.plus == PlusLiteral || f.plus == PlusEither && literal != spaced) && f.matches(literal)
		if matched != f.keeps {
			return true
		}
	}
	return false
}

// needsDecoding is a plain loop because keys are too short for a vector to pay.
func needsDecoding(key string) bool {
	for i := range len(key) {
		if key[i] == '%' || key[i] == '+' {
			return true
		}
	}
	return false
}
