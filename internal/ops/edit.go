package ops

import (
	"cmp"
	"errors"
	"strings"

	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/address"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/uri"
)

type editOptions struct {
	buildOptions
	Drop         []string `json:"drop,omitempty" doc:"remove a part, such as userinfo, port, query or fragment; repeatable" arg:"PART"`
	DropTracking bool     `json:"drop_tracking,omitempty" doc:"drop utm_*, gclid, fbclid and the other keys listed above, in any case"`
	KeepParam    []string `json:"keep_param,omitempty" doc:"drop all keys but those that match; repeatable" arg:"GLOB"`
	IgnoreCase   bool     `json:"ignore_case,omitempty" doc:"match keys whatever their case"`
	SortParams   bool     `json:"sort_params,omitempty" doc:"sort the parameters by decoded key; equal keys keep their order"`
	Plus         bool     `json:"plus,omitempty" doc:"read + in a key as a space alone; without this, it matches a plus too"`
	Semicolon    bool     `json:"semicolon,omitempty" doc:"split the query at ; as well as at &"`
	Strict       bool     `json:"strict,omitempty" doc:"refuse input that is not a valid URI reference"`
	addressOptions
}

// trackingKeys are added by advertising and mail services, and no page needs
// them. A key that a site may also use for itself, such as ref or id, is never here.
const trackingKeys = `utm_* gclid gclsrc gbraid wbraid dclid gad_source gad_campaignid srsltid _ga _gl
fbclid igshid igsh msclkid twclid ttclid li_fat_id yclid mc_cid mc_eid mkt_tok
_hsenc _hsmi`

func editOp() *Op {
	return define(Op{
		Name:    "edit",
		Summary: "Change parts of a URL and leave every other byte alone",
		Help: `Each value is data, and is encoded. The URL need not be valid, and what no flag
touches keeps its bytes. Keys match once they are decoded. The ? goes with the
last parameter. In a GLOB, \ makes the next character literal.

Whatever the order of the flags, parts and keys are dropped first, then come
--set-param, --param and --sort-params. --drop-tracking drops these keys:

` + trackingKeys,
		InputName: "uri",
		Examples: []Example{
			{
				Doc: "strip tracking parameters", Options: editOptions{DropTracking: true},
				Input: "https://example.com/?z=1+2&utm_source=x&a=%2f", Output: "https://example.com/?z=1+2&a=%2f",
			},
			{
				Doc: "keep only some keys, in order", Options: editOptions{KeepParam: []string{"q", "page*"}, SortParams: true},
				Input: "/find?q={term}&sid=7&page=2", Output: "/find?page=2&q={term}",
			},
			{
				Doc: "replace a value", Options: editOptions{buildOptions: buildOptions{SetParam: []string{"color=#f0f"}}},
				Input: "/chart?color=red&w=2", Output: "/chart?color=%23f0f&w=2",
			},
			{
				Doc: "remove the credentials", Options: editOptions{Drop: []string{"userinfo"}},
				Input: "ftp://me:secret@example.com/a", Output: "ftp://example.com/a",
			},
		},
		Choices: map[string]func() []string{"drop": partNames, "charset": charset.Names},
	}, prepareEdit)
}

func prepareEdit(o editOptions) (job.Job, error) {
	builder, err := o.builder()
	if err != nil {
		return nil, err
	}
	// Only a missing host is something that a record can make good.
	if _, err := builder.URI(); err != nil && !errors.Is(err, uri.ErrNoHost) {
		return nil, argumentError(err)
	}
	if o.As == asQuery && o.changesMoreThanParams() {
		return nil, job.Faultf("with {--as} query there are only parameters to edit")
	}
	if o.Scheme != nil && o.As == "" && !address.IsOpaqueScheme(*o.Scheme) {
		o.DefaultScheme = *o.Scheme
	}
	traits := readsURL
	if len(o.Drop)+len(o.DropParam)+len(o.KeepParam) > 0 || o.Password != nil {
		traits.Fallback = job.Withhold // what was to go may be a secret
	}
	return job.Transform{Traits: traits, Apply: newEditor(o, builder).edit}, nil
}

func (o editOptions) changesMoreThanParams() bool {
	return cmp.Or(o.Scheme, o.User, o.Password, o.Host, o.Port, o.Path, o.Fragment) != nil || len(o.Segment)+len(o.Drop) > 0
}

func (o *editOptions) needsHost() bool {
	return o.Host != nil || o.Scheme != nil && o.DefaultScheme == *o.Scheme
}

func isOpaque(text string) bool {
	scheme, rest, found := strings.Cut(text, ":")
	return found && !strings.Contains(rest, "//") && address.IsOpaqueScheme(scheme)
}

func (o *editOptions) check(ref reference) (err error) {
	if o.Strict {
		if _, err := uri.Parse(ref.text); err != nil {
			return err
		}
	}
	switch {
	case o.As == "" && address.IsSCP(ref.text):
		_, err = uri.Sanitize(ref.text) // which says so
	case isURLAsQuery(ref):
		err = &job.Fault{Offset: int64(ref.hidden), Problem: urlAsQuery.Problem, Hint: urlAsQuery.Hint}
	case o.SortParams && len(ref.text) > maxLeaves && countSeparators(ref.text, "&;") > maxLeaves:
		err = &job.Fault{Problem: "the URL has over a million parameters to sort"}
	case o.needsHost() && isOpaque(ref.text):
		err = &job.Fault{Problem: "this kind of URL, such as mailto: or tel:, has no host", Hint: "{--keep-going} passes over it"}
	case o.As == "":
		err = checkAlone(ref.text)
	}
	return err
}

func (o editOptions) builder() (uri.Builder, error) {
	var b uri.Builder
	if o.Plus {
		b = b.Plus(uri.PlusSpace)
	}
	if o.Semicolon {
		b = b.Semicolons()
	}
	if o.IgnoreCase {
		b = b.IgnoreCase()
	}
	for _, name := range o.Drop {
		part, err := partNamed(name)
		if err != nil {
			return b, &job.Fault{Problem: job.AsFault(err).Problem, Hint: "{--drop-param} drops a key"}
		}
		b = b.Drop(part)
	}
	if o.DropTracking {
		isTracking, _ := matcher(strings.Fields(trackingKeys), true, nil) // these are short
		b = b.DropParamsFunc(isTracking)
	}
	if len(o.KeepParam) > 0 {
		legacy, err := optionalCharset(o.Charset)
		matches, tooLong := matcher(o.KeepParam, o.IgnoreCase, legacy)
		if err = cmp.Or(err, tooLong); err != nil {
			return b, err
		}
		b = b.KeepParamsFunc(o.whileWaiting(matches))
	}
	b, err := o.apply(b, o.IgnoreCase)
	if o.SortParams {
		b = b.SortParams()
	}
	return b, err
}
