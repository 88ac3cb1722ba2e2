package explain

import (
	"slices"

	"github.com/percent/percent/internal/secret"
)

// findSecrets returns the secrets of an input whose tree has the given root.
func findSecrets(input string, root Kind) []secret.Span {
	if root == Text {
		return secret.Find(input)
	}
	return secret.FindInURL(input)
}

// mask writes a '*' for each byte of a secret, so that offsets still hold.
func mask(s string, secrets []secret.Span) string {
	masked := []byte(s)
	for _, span := range secrets {
		for i := span.Start; i < span.End; i++ {
			masked[i] = '*'
		}
	}
	return string(masked)
}

// conceal widens f over the secrets that it touches, and drops what quotes them.
func (f *Finding) conceal(secrets []secret.Span) {
	i, _ := slices.BinarySearchFunc(secrets, f.Start+1, func(s secret.Span, at int) int { return s.End - at })
	for ; i < len(secrets) && secrets[i].Start < f.End; i++ {
		f.Start, f.End = min(f.Start, secrets[i].Start), max(f.End, secrets[i].End)
		f.FixMasked = f.FixMasked || f.Fix != nil
		f.Fix, f.Candidates, f.detail = nil, nil, ""
	}
}
