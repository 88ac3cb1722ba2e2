package ops

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/render"
	"github.com/percent/percent/internal/secret"
	"github.com/percent/percent/uri"
)

type checkOptions struct {
	IRI      bool `json:"iri,omitempty" doc:"allow characters outside ASCII, as RFC 3987 does"`
	Absolute bool `json:"absolute,omitempty" doc:"require a scheme"`
	addressOptions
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

	place job.Place
}

func (v *validity) Holds() bool { return v.Valid }

func (v *validity) SetPlace(place job.Place) { v.place = place }

func (v *validity) Render(dst []byte, _ render.Style) []byte {
	switch {
	case v.Valid:
		return append(dst, "valid"...)
	case v.place.File == "":
		return append(append(strconv.AppendInt(append(dst, "invalid: column "...), *v.Offset+1, 10), ", "...), v.Message...)
	}
	dst = render.AppendInert(append(dst, "invalid: "...), []byte(v.place.File), "")
	return fmt.Appendf(dst, ":%d:%d, %s", v.place.Line, v.place.Offset+*v.Offset+1, v.Message)
}

func (v *validity) AppendJSON(dst []byte) []byte {
	if v.Valid {
		return append(dst, `{"valid":true}`...)
	}
	dst = job.AppendField(append(dst, `{"valid":false,`...), "part", v.Part)
	dst = job.AppendField(fmt.Appendf(dst, `,"offset":%d,`, *v.Offset), "message", v.Message)
	if v.place.File != "" {
		dst = fmt.Appendf(job.AppendField(append(dst, ','), "file", v.place.File), `,"line":%d`, v.place.Line)
	}
	return append(dst, '}')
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
		ref := o.reference(src)
		refusal, invalid := errors.AsType[*uri.Error](uri.Check(ref.text, rules))
		if !invalid {
			return valid, ref.notice()
		}
		fault := ref.fault(refusal)
		if errors.Is(refusal, uri.ErrCharacter) {
			fault.Problem += nameCharacter(ref.text, refusal.Offset)
		}
		return &validity{Part: refusal.Part.String(), Offset: &fault.Offset, Message: fault.Error()}, ref.notice()
	}}, nil
}

// nameCharacter says which character is at an offset, unless that is in a secret.
func nameCharacter(text string, offset int) string {
	if slices.ContainsFunc(secret.FindInURL(text), func(s secret.Span) bool { return s.Start <= offset && offset < s.End }) {
		return ""
	}
	switch r, size := utf8.DecodeRuneInString(text[offset:]); {
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf(": the byte 0x%02X", text[offset])
	case escape.Printable(r):
		return fmt.Sprintf(": %#U", r)
	default:
		return fmt.Sprintf(": %U", r)
	}
}
