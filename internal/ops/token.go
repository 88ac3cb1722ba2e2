package ops

import (
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
)

const maxTokenUnits = 8192

type noOptions struct{}

// tokenTool prepares an operation that reports on one short token.
func tokenTool(report func(token string) (any, error)) func(noOptions) (job.Job, error) {
	checked := func(src []byte) (any, error) {
		units := 0
		for i := 0; i < len(src); {
			r, size := utf8.DecodeRune(src[i:])
			if units += utf16.RuneLen(r); units > maxTokenUnits {
				return nil, &job.Fault{Offset: int64(i), Problem: "a token is at most 8192 UTF-16 units long", Hint: "give one escape or one character"}
			}
			i += size
		}
		return report(kernel.String(src))
	}
	return func(noOptions) (job.Job, error) { return job.Report{Traits: describesData, Describe: checked}, nil }
}

type normalizedToken struct {
	Normalized string `json:"normalized"`
	Decoded    bool   `json:"decoded" doc:"whether the escape became its character"`
}

func (t normalizedToken) AppendJSON(dst []byte) []byte {
	return endWithBool(append(job.AppendField(append(dst, '{'), "normalized", t.Normalized), `,"decoded":`...), t.Decoded)
}

func endWithBool(dst []byte, value bool) []byte { return append(strconv.AppendBool(dst, value), '}') }

func tokenNormalizeOp() *Op {
	return define(Op{
		Name:      "token normalize",
		Summary:   "Give one escape its normal spelling",
		Help:      "An unreserved character is decoded. Any other escape gets upper-case digits.",
		InputName: "token",
		Examples: []Example{
			{Doc: "an unreserved character", Input: "%7e", Output: `{"normalized":"~","decoded":true}`},
			{Doc: "a reserved one", Input: "%2f", Output: `{"normalized":"%2F","decoded":false}`},
		},
	}, tokenTool(func(token string) (any, error) {
		c, err := percent.ParseEscape(percent.Encoded(token))
		if err != nil {
			fault := job.AsFault(syntaxFault(err, 0, "give one escape, such as %7E"))
			fault.Problem = "the token is not one % and two hex digits"
			return nil, fault
		}
		return normalizedToken{string(percent.Encode([]byte{c}, percent.Component)), percent.IsUnreserved(c)}, nil
	}))
}

type unreservedToken struct {
	Unreserved bool `json:"unreserved"`
}

func (t unreservedToken) AppendJSON(dst []byte) []byte {
	return endWithBool(append(dst, `{"unreserved":`...), t.Unreserved)
}

func tokenUnreservedOp() *Op {
	return define(Op{
		Name:      "token unreserved",
		Summary:   "Say whether one ASCII character is unreserved",
		Help:      "The unreserved characters are the letters, the digits and -._~ (RFC 3986).",
		InputName: "token",
		Examples: []Example{
			{Doc: "never needs an escape", Input: "~", Output: `{"unreserved":true}`},
			{Doc: "a delimiter", Input: "/", Output: `{"unreserved":false}`},
		},
	}, tokenTool(func(token string) (any, error) {
		if len(token) != 1 || token[0] >= utf8.RuneSelf {
			return nil, &job.Fault{Problem: "the token is not one ASCII character", Hint: "give one, such as ~"}
		}
		return unreservedToken{percent.IsUnreserved(token[0])}, nil
	}))
}

type tripletToken struct {
	Valid bool `json:"valid"`
}

func (t tripletToken) AppendJSON(dst []byte) []byte {
	return endWithBool(append(dst, `{"valid":`...), t.Valid)
}

func tokenTripletOp() *Op {
	return define(Op{
		Name:      "token triplet",
		Summary:   "Say whether a token is exactly one escape",
		Help:      "An escape is a % and two hex digits, in either case.",
		InputName: "token",
		Examples: []Example{
			{Doc: "an escape", Input: "%aB", Output: `{"valid":true}`},
			{Doc: "g is no hex digit", Input: "%7g", Output: `{"valid":false}`},
		},
	}, tokenTool(func(token string) (any, error) {
		_, err := percent.ParseEscape(percent.Encoded(token))
		return tripletToken{err == nil}, nil
	}))
}
