package ops

import (
	"strings"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/uri"
)

type resolveOptions struct {
	Base string `json:"base,omitempty" doc:"the URI that the references are relative to (required)" arg:"URI"`
	uriInput
}

func resolveOp() *Op {
	return withBases(define(Op{
		Name:      "resolve",
		Summary:   "Turn relative references into whole URLs",
		Help:      `This is RFC 3986 section 5.2. For what a browser makes of a link, use browser --base.`,
		InputName: "reference",
		Examples: []Example{
			{Doc: "a link on a page", Options: resolveOptions{Base: "https://example.com/docs/v2/intro?x=1"}, Input: "../img/a b.png", Output: "https://example.com/docs/img/a%20b.png"},
			{Doc: "another query", Options: resolveOptions{Base: "https://example.com/list?page=1"}, Input: "?page=2", Output: "https://example.com/list?page=2"},
		},
	}, prepareResolve), func(o resolveOptions) (job.Based, error) { return o.under, nil })
}

func prepareResolve(o resolveOptions) (job.Job, error) {
	if strings.TrimSpace(o.Base) == "" {
		return nil, job.Faultf("resolve needs a {--base} with a scheme, such as https://example.com/")
	}
	under, err := o.under([]byte(o.Base))
	return under, inOption("{--base}", err)
}

func (o resolveOptions) under(text []byte) (job.Job, error) {
	page := o.alone().reference(text)
	base, err := o.read(page.text)
	if err != nil {
		return nil, page.fault(err)
	}
	if page.text != "" && !base.Has(uri.PartScheme) { // a row with no base can still have a whole URL
		return nil, &job.Fault{Problem: "the base has no scheme", Hint: "put one in front, such as https://"}
	}
	return job.Transform{Traits: readsURL, Apply: func(dst, src []byte) ([]byte, error) {
		ref := o.relativeReference(src)
		if strings.HasPrefix(ref.text, "//") && page.text != "" {
			ref = ref.after(base.Scheme() + ":") // which decides whether an international host becomes Punycode
		}
		u, err := o.read(ref.text)
		if err != nil {
			return dst, ref.fault(err)
		}
		if dst, err = base.AppendResolve(dst, u); err != nil {
			return dst, &job.Fault{Problem: "the reference is relative, and the base is empty"}
		}
		return dst, ref.notice()
	}}, nil
}
