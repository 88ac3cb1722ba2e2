// Package secret finds the passwords and tokens in raw text, valid or not, under
// any layers of percent and JSON escapes. Everything that hides a secret uses it.
//
// Where text can be read in two ways, it prefers hiding too much to showing part
// of a secret. Its time is linear in the text.
package secret

// Mask is what stands in place of a secret.
const Mask = "xxxxx"

// A Kind says what a secret is.
type Kind uint8

// The kinds.
const (
	None       Kind = iota
	Password        // in a login, or under a password's name
	LoginToken      // a token that stands as the user name
	Token           // a key, a signature or the like, under its name
)

// A Span says that text[Start:End] is a secret. It is never empty.
type Span struct {
	Start, End int
	Kind       Kind

	isNumber bool // in JSON, where a mask needs quotes
}

// Find returns the secrets of any text, such as prose, a log or an env file, in
// order. Each line is read on its own, so text may be cut after any line feed.
func Find(text string) []Span { return find(text, false) }

// FindInURL is [Find] for text that is one URL, request target, form body or JSON
// value, so that a raw space does not end a secret.
func FindInURL(url string) []Span { return find(url, true) }

func find(text string, whole bool) []Span {
	var out output
	scan(text, whole, &out)
	return out.spans
}

// Redact returns text with [Mask] for each secret that [Find] finds.
func Redact(text string) string { return redact(text, false) }

// RedactURL returns url with [Mask] for each secret that [FindInURL] finds.
func RedactURL(url string) string { return redact(url, true) }

func redact(text string, whole bool) string {
	out := output{redacts: true}
	if scan(text, whole, &out); out.copied == 0 {
		return text
	}
	return string(append(out.redacted, text[out.copied:]...))
}

// Replace returns text with [Mask] for each of the spans, which were found in it.
func Replace(text string, spans []Span) string {
	out := output{text: text, redacts: true}
	for _, s := range spans {
		out.add(s)
	}
	return string(append(out.redacted, text[out.copied:]...))
}

// AppendRedact appends what [Redact] returns. It also reports whether a line
// announces a secret on the lines after it, which are copied.
func AppendRedact(dst []byte, text string) (_ []byte, runsOn bool) {
	out := output{redacts: true, redacted: dst}
	scan(text, false, &out)
	return append(out.redacted, text[out.copied:]...), out.runsOn
}

// An output takes the secrets in order, and lists them or redacts them.
type output struct {
	text    string
	layers  []layer  // from the text inward to where the search is
	buffers [][]byte // by depth
	spans   []Span

	lastName knownName

	runsOn   bool
	redacts  bool
	redacted []byte
	copied   int // how much of the text redacted stands for
}

// add takes a secret of the innermost layer.
func (o *output) add(s Span) {
	for i := len(o.layers) - 1; i >= 0; i-- {
		s.Start = o.layers[i].outerOffset(s.Start)
		s.End = o.layers[i].outerOffset(s.End)
		s.isNumber = false
	}
	if !o.redacts {
		o.spans = append(o.spans, s)
		return
	}
	mask := Mask
	if s.isNumber {
		mask = `"` + Mask + `"`
	}
	o.redacted = append(append(o.redacted, o.text[o.copied:s.Start]...), mask...)
	o.copied = s.End
}

// bufferFor returns room for a layer's text. Short texts of one depth share theirs.
func (o *output) bufferFor(depth, size int) []byte {
	const short = 512
	if size > short {
		return make([]byte, 0, size)
	}
	for len(o.buffers) <= depth {
		o.buffers = append(o.buffers, make([]byte, 0, short))
	}
	return o.buffers[depth]
}
