package ops

import (
	"github.com/percent/percent/internal/explain"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/render"
)

type explainOptions struct {
	ShowSecrets bool `json:"show_secrets,omitempty" doc:"do not mask passwords"`
	schemeOption
}

func explainOp() *Op {
	return define(Op{
		Name:    "explain",
		Summary: "Take a URL apart, and say what is wrong and how to fix it",
		Help: `The input is a URL, a form body or plain text, of at most 1 MiB. It is split,
each value is decoded once, and a value that is itself a URL, a form or JSON is
taken apart in turn. Findings do not change the exit status.`,
		Examples: []Example{
			{Doc: "a link that was encoded twice", Input: "https://example.com/files/Q3%2520report.pdf"},
			{Doc: "a URL within a URL", Input: "https://example.com/login?next=%2Fsearch%3Fq%3Dcaf%25C3%25A9"},
			{Doc: "the fix for a password", Options: explainOptions{ShowSecrets: true}, Input: "postgres://app:p@ss/1@db.example/shop"},
		},
	}, func(o explainOptions) (job.Job, error) {
		return job.Report{Traits: job.Traits{Fallback: job.Withhold}, Describe: func(src []byte) (any, error) {
			report, err := explain.Explain(o.alone().untrimmedReference(src).text, o.ShowSecrets)
			if err != nil {
				return nil, &job.Fault{Offset: explain.MaxInput, Problem: err.Error(), Hint: "explain a part of it, or use check or decode"}
			}
			return (*explainReport)(report), nil
		}}, nil
	})
}

type explainReport explain.Report

func (r *explainReport) Render(dst []byte, style render.Style) []byte {
	return (*explain.Report)(r).AppendText(dst, style)
}
