// Package link repairs broken links, and hides the secrets in text that holds links.
// It does what the commands "percent fix" and "percent redact" do.
package link

import (
	"github.com/percent/percent/internal/explain"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/secret"
)

// ErrTooLong is what [Fix] returns for a link over 1 MiB.
var ErrTooLong = explain.ErrTooLong

// A Result is what [Fix] made of a link.
type Result struct {
	Link    string    // the repaired link
	Applied []string  // the codes of the faults that were repaired, such as "double-encoded"
	Left    []Problem // what is still wrong with Link
}

// A Problem is a fault that has no certain repair. It never quotes a secret.
type Problem struct {
	Code       string
	Start, End int // in bytes of the repaired link
	Message    string
}

// Fix applies every repair whose meaning is certain: a second layer of escapes, HTML
// entities, raw spaces, mojibake, invisible characters, a doubled scheme and more.
// A sound link comes back byte for byte, and a second Fix changes nothing.
//
// Fix is for links that people typed or pasted, and it can change where one leads.
// So check the result against an allow-list, not the input.
func Fix(link string) (Result, error) {
	var repair explain.Repair
	err := repair.Fix(link)
	result := Result{Link: repair.Link}
	for _, code := range repair.Applied {
		result.Applied = append(result.Applied, string(code))
	}
	for _, f := range repair.Left {
		result.Left = append(result.Left, Problem{string(f.Code), f.Start, f.End, f.Message})
	}
	return result, err
}

// Redact returns text with "xxxxx" for each password and token, and every other
// byte as it was. The text may be anything, such as an error message, a log, JSON or
// an env file, and a secret may lie under layers of escapes.
func Redact(text string) string { return secret.Redact(text) }

// AppendRedact appends what [Redact] returns. Each line is read on its own, so a
// long text can be given in parts that end in a line feed. The spare capacity of
// dst must not overlap text.
func AppendRedact[T ~string | ~[]byte](dst []byte, text T) []byte {
	dst, _ = secret.AppendRedact(dst, kernel.String(text))
	return dst
}
