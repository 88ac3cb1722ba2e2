package ops

import (
	"slices"
	"strings"

	"github.com/percent/percent/internal/explain"
	"github.com/percent/percent/internal/job"
)

type fixOptions struct{ addressOptions }

type fixReport struct {
	Output       *string           `json:"output,omitzero"`
	OutputBase64 []byte            `json:"output_base64,omitzero"`
	Applied      []explain.Code    `json:"applied" doc:"the codes of what was repaired, in order"`
	Left         []explain.Finding `json:"left" doc:"the errors and warnings that the output still has"`
}

func fixOp() *Op {
	return define(Op{
		Name:    "fix",
		Summary: "Repair a broken link",
		Help: `Every fix of explain whose meaning is certain is applied in turn, and a sound link
comes back byte for byte. Standard error says what is left, which does not change
the exit status. The JSON also lists what was done. A link may have 1 MiB.`,
		Examples: []Example{
			{Doc: "a second layer, an entity and a space", Input: "https://example.com/Q3%2520report?a=1&amp;b=x y", Output: "https://example.com/Q3%20report?a=1&b=x%20y"},
			{Doc: "UTF-8 that was read as Latin-1", Input: "https://example.com/caf%C3%83%C2%A9", Output: "https://example.com/caf%C3%A9"},
			{Doc: "a password with delimiters", Input: "postgres://app:p@ss/1@db.example/shop", Output: "postgres://app:p%40ss%2F1@db.example/shop"},
		},
	}, func(o fixOptions) (job.Job, error) {
		return job.Detailed{Transform: job.Transform{Traits: readsURL, Apply: o.appendFixed}, Details: o.describe}, nil
	})
}

func (o *fixOptions) fix(repair *explain.Repair, src []byte) error {
	ref := o.untrimmedReference(src)
	if err := repair.Fix(ref.text); err != nil {
		return &job.Fault{Offset: explain.MaxInput, Problem: err.Error()}
	}
	repair.Link = strings.TrimPrefix(repair.Link, ref.text[:ref.hidden])
	return nil
}

func (o *fixOptions) appendFixed(dst, src []byte) ([]byte, error) {
	var repair explain.Repair
	err := o.fix(&repair, src)
	if dst = append(dst, repair.Link...); len(repair.Left) == 0 {
		return dst, err
	}
	var codes []string
	for _, f := range repair.Left {
		if !slices.Contains(codes, string(f.Code)) {
			codes = append(codes, string(f.Code))
		}
	}
	return dst, &job.Fault{
		Offset: int64(repair.Left[0].Start), Severity: job.Warning,
		Problem: "no certain fix for " + strings.Join(codes, ", "), Hint: "explain says more",
	}
}

func (o *fixOptions) describe(src []byte) (any, error) {
	var repair explain.Repair
	err := o.fix(&repair, src)
	report := &fixReport{Applied: repair.Applied, Left: repair.Left}
	report.Output, report.OutputBase64 = job.TextOrBase64([]byte(repair.Link))
	return report, err
}
