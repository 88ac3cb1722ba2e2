package ops

import (
	"errors"
	"fmt"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/render"
	"github.com/percent/percent/uri"
)

type checkOptions struct {
	IRI      bool `json:"iri,omitempty" doc:"allow characters outside ASCII, as RFC 3987 does"`
	Absolute bool `json:"absolute,omitempty" doc:"require a scheme"`
}

func checkOp() *Op {
	return define(Op{
		Name:    "check",
		Summary: "Say whether a URL is valid, and where it is not",
		Help: `Valid means a URI reference of RFC 3986, which may be relative. White space
around it is ignored. The status is 1 if any record is invalid.`,
		InputName: "uri",
		Examples: []Example{
			{Doc: "a valid URL", Input: "https://example.com/a%20b", Output: "valid"},
			{
				Doc: "a broken escape", Input: "https://example.com/100%",
				Output: "invalid: column 24, in the path: '%' is not followed by two hex digits; write a literal % as %25, as sanitize does",
			},
			{Doc: "an IRI", Options: checkOptions{IRI: true, Absolute: true}, Input: "https://example.com/café", Output: "valid"},
		},
	}, prepareCheck)
}

type validity struct {
	Valid   bool   `json:"valid"`
	Part    string `json:"part,omitempty" doc:"the part with the first fault"`
	Offset  *int64 `json:"offset,omitempty" doc:"where that is, in bytes from the start of the input"`
	Message string `json:"message,omitempty"`
}

func (v *validity) Holds() bool { return v.Valid }

func (v *validity) Render(dst []byte, _ render.Style) []byte {
	if v.Valid {
		return append(dst, "valid"...)
	}
	return fmt.Appendf(dst, "invalid: column %d, %s", *v.Offset+1, v.Message)
}

func (v *validity) AppendJSON(dst []byte) []byte {
	if v.Valid {
		return append(dst, `{"valid":true}`...)
	}
	dst = job.AppendField(append(dst, `{"valid":false,`...), "part", v.Part)
	return append(job.AppendField(fmt.Appendf(dst, `,"offset":%d,`, *v.Offset), "message", v.Message), '}')
}

func prepareCheck(o checkOptions) (job.Job, error) {
	var rules uri.Rules
	if o.IRI {
		rules |= uri.AllowIRI
	}
	if o.Absolute {
		rules |= uri.NeedScheme
	}
	valid := &validity{Valid: true}
	return job.Report{Traits: job.Traits{Reads: job.Link, Fallback: job.Blank}, Describe: func(src []byte) (any, error) {
		refusal, invalid := errors.AsType[*uri.Error](uri.Check(trim(src), rules))
		if !invalid {
			return valid, nil
		}
		fault := uriFault(refusal, src)
		return &validity{Part: refusal.Part.String(), Offset: &fault.Offset, Message: fault.Error()}, nil
	}}, nil
}
