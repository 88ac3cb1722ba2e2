package ops

import (
	"cmp"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/render"
	"github.com/percent/percent/uri"
)

type equalOptions struct {
	Other   string `json:"other,omitempty" doc:"the URI to compare with" arg:"URI"`
	Plus    bool   `json:"plus,omitempty" doc:"let a + in the query match %20, as in form data"`
	AnyPlus bool   `json:"any_plus,omitempty" doc:"let a + in the query match %20 or %2B"`
	uriInput
}

func equalOp() *Op {
	return define(Op{
		Name:    "equal",
		Summary: "Say whether two URLs are equivalent, or in which part they differ",
		Help: `They are equivalent if normalize gives both the same spelling, or if they are
data: URIs with the same type and data. The status is 1 if they are not.`,
		Input:         OneOperand,
		InputName:     "uri",
		SecondOperand: "other",
		Examples: []Example{
			{Doc: "two spellings", Options: equalOptions{Other: "http://example.com/~a"}, Input: "HTTP://example.com:80/%7Ea", Output: "equal"},
			{Doc: "an escaped slash is no slash", Options: equalOptions{Other: "/a%2Fb"}, Input: "/a/b", Output: "not equal: the path differs"},
			{Doc: "a plus of unknown meaning", Options: equalOptions{Other: "?q=a%20b", AnyPlus: true}, Input: "?q=a+b", Output: "equal"},
		},
	}, prepareEqual)
}

type equivalence struct {
	Equal bool   `json:"equal"`
	Part  string `json:"part,omitempty" doc:"the first part that differs"`
}

func (e equivalence) Holds() bool { return e.Equal }

func (e equivalence) Render(dst []byte, _ render.Style) []byte {
	if e.Equal {
		return append(dst, "equal"...)
	}
	return append(dst, "not equal: the "+e.Part+" differs"...)
}

func prepareEqual(o equalOptions) (job.Job, error) {
	second := o.reference([]byte(o.Other))
	other, err := o.read(second.text)
	if err != nil {
		return nil, inOption("the second URI", second.fault(err))
	}
	plus := uri.PlusLiteral
	if o.AnyPlus {
		plus = uri.PlusEither
	} else if o.Plus {
		plus = uri.PlusSpace
	}
	return job.Report{Traits: describesData, Describe: func(src []byte) (any, error) {
		first := o.reference(src)
		u, err := o.read(first.text)
		if err != nil {
			return nil, first.fault(err)
		}
		result := equivalence{Equal: true}
		if part, differ := u.Diff(other, plus); differ {
			result = equivalence{Part: part.String()}
		}
		return result, cmp.Or(first.notice(), second.notice())
	}}, nil
}
