package explain

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/secret"
)

// A checker judges the parts that the walk hands it, and collects its findings.
type checker struct {
	input      string
	limit      int // of the findings of one code
	skipsInfo  bool
	inDocument bool // only a browser will read the link

	// These are about the link in hand.
	hasOtherText bool // what looks illegal in it may be a template's, or no part of it
	isSigned     bool

	findings []Finding
	counts   map[Code]int
	notes    notes
}

// notes say what a limit left out.
type notes []string

func (n *notes) add(note string) {
	if !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

// checkValue checks a leaf, given its decoded value and that value's structure.
func (c *checker) checkValue(p piece, value string, inner Kind, r role) {
	r.holdsJSON = inner == JSON
	r.multiline = r.multiline || r.holdsJSON
	c.checkCharacters(p, r)
	if value != p.text {
		c.checkEscapes(p, value, r)
		if inner == "" && !r.isBinary {
			c.checkDoubleEncoding(p, value, r)
		}
	}
	if !r.isBinary {
		c.checkUTF8(p, value)
	}
	if r.readsPlus() {
		c.checkPlus(p, value, r)
	}
}

// report records f for the text of p. Its fixes are written as p's layer would
// have them. Its message must not quote the input; its detail may.
func (c *checker) report(p piece, f Finding) {
	// A value in a document's link may be anything, such as a search term or a program.
	isGuess := c.inDocument && p.layer != nil && !f.Certain
	if c.skipsInfo && f.Severity == Info || isGuess || c.full(f.Code) {
		return
	}
	if c.counts == nil {
		c.counts = map[Code]int{}
	}
	c.counts[f.Code]++
	f.Start, f.End = p.offset(0), p.offset(len(p.text))
	if f.Fix != nil {
		f.Fix = new(p.respell(escapeInvalid(*f.Fix), c.input))
	}
	f.Certain = f.Certain && f.Fix != nil
	for i, candidate := range f.Candidates {
		f.Candidates[i].Fix = p.spell(candidate.Fix)
	}
	c.findings = append(c.findings, f)
}

// A rewrite gathers changes to a leaf into one finding, which spans from the
// first to the last, so that a name with ten spaces takes one fix and not ten.
type rewrite struct {
	start, end int
	fix        []byte
}

// replace changes leaf[start:end], which comes after all earlier changes.
func (r *rewrite) replace(leaf string, start, end int, with string) {
	if r.end == 0 {
		r.start, r.end = start, start
	}
	r.fix, r.end = append(append(r.fix, leaf[r.end:start]...), with...), end
}

// reportRewrite reports f if there is any change.
func (c *checker) reportRewrite(leaf piece, r rewrite, f Finding) {
	if r.end > 0 {
		f.Fix = new(string(r.fix))
		c.report(leaf.slice(r.start, r.end), f)
	}
}

// full reports whether a finding of this code would be one too many.
func (c *checker) full(code Code) bool {
	if c.counts[code] < c.limit {
		return false
	}
	c.notes.add("Only the first 50 findings of a code are listed.")
	return true
}

// finish returns the findings in order, once each, and silent about the secrets.
func (c *checker) finish(secrets []secret.Span) []Finding {
	if len(c.findings) == 0 {
		return []Finding{}
	}
	for i := range c.findings {
		f := &c.findings[i]
		if f.conceal(secrets); f.detail != "" {
			f.Message, f.detail = f.detail+" "+f.Message, ""
		}
	}
	slices.SortStableFunc(c.findings, inOrder)
	// A nested value shows again what its outer layer did not escape.
	return slices.CompactFunc(c.findings, func(a, b Finding) bool { return inOrder(a, b) == 0 })
}

// inOrder sorts findings by where they start, the wider first.
func inOrder(a, b Finding) int {
	return cmp.Or(a.Start-b.Start, b.End-a.End, cmp.Compare(a.Code, b.Code))
}

// escapeInvalid escapes the bytes of s that are not UTF-8, which JSON cannot carry.
func escapeInvalid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var b strings.Builder
	for s != "" {
		r, n := utf8.DecodeRuneInString(s)
		if isInvalid(r, n) {
			b.WriteString(escapeAll(s[:n]))
		} else {
			b.WriteString(s[:n])
		}
		s = s[n:]
	}
	return b.String()
}

func escapeAll(s string) string { return string(percent.Encode(s, percent.All)) }

// isInvalid reports whether utf8.DecodeRune's results stand for an invalid byte.
func isInvalid(r rune, size int) bool { return r == utf8.RuneError && size == 1 }
