package explain

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/secret"
)

// The limits. Past any but the first, the report has a note that says so.
const (
	MaxInput    = 1 << 20 // bytes
	maxDepth    = 8       // values within values
	maxNodes    = 5000
	maxFindings = 50 // of one code
)

// ErrTooLong means that the input is over MaxInput.
var ErrTooLong = errors.New("the input is over 1 MiB")

// Explain reports on a URL, a form body or plain text. Unless showSecrets is
// set, no part of the report holds a password.
func Explain(input string, showSecrets bool) (*Report, error) {
	if len(input) > MaxInput {
		return nil, ErrTooLong
	}
	w := walker{checker: checker{input: input, limit: maxFindings}, buildsTree: true}
	r := &Report{Tree: w.root(), Input: input}

	secrets := findSecrets(input, r.Tree.Kind)
	if len(secrets) > 0 {
		r.Redacted = show(secret.Replace(input, secrets))
	}
	hidden := slices.DeleteFunc(secrets, func(s secret.Span) bool { return showSecrets || s.Kind == secret.Token })
	if r.Masked = len(hidden) > 0; r.Masked {
		// What is shown comes from the masked input alone, and so cannot leak.
		r.Input = mask(input, hidden)
		r.Tree = (&walker{checker: checker{input: r.Input}, buildsTree: true}).root()
	}
	r.Findings = w.finish(hidden)
	if slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Certain }) {
		if r.FixedMasked = r.Masked; !r.Masked {
			if fixed := new(Repair); fixed.Fix(input) == nil && fixed.Link != input {
				r.Fixed = escapeInvalid(fixed.Link)
			}
		}
	}
	r.Sizes = measure(input)
	r.send(input, &w.notes)
	r.Notes = w.notes
	if !utf8.ValidString(r.Input) {
		r.Input, r.InputBase64 = "", []byte(r.Input)
	}
	return r, nil
}

// Lint returns the errors and warnings for one link of a document, in order. Text
// outside ASCII, and what browsers send raw, is no fault there. No finding holds
// a secret. A link over [MaxInput] has none.
func Lint(link string) []Finding {
	if len(link) > MaxInput || isPlain(link) {
		return nil
	}
	w := walker{checker: checker{input: link, limit: maxFindings, skipsInfo: true, inDocument: true}}
	if w.root(); len(w.findings) == 0 {
		return nil
	}
	return w.finish(secret.FindInURL(link))
}

func measure(input string) Sizes {
	decoded := decode(input, 0)
	return Sizes{
		Input:   sizeOf(input),
		Decoded: sizeOf(decoded),
		Escapes: (len(input) - len(decoded)) / (escape.Len - 1),
	}
}

func sizeOf(s string) Size { return Size{len(s), utf8.RuneCountInString(s)} }

// decode decodes s once, and copies a stray '%'.
func decode(s string, mode percent.Mode) string {
	decoded, _ := percent.Decode(percent.Encoded(s), mode|percent.Lenient) // cannot fail
	return decoded
}
