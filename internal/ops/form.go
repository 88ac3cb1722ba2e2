package ops

import (
	"errors"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/form"
	"github.com/percent/percent/internal/formjson"
	"github.com/percent/percent/internal/job"
)

type formDecodeOptions struct {
	Nested    bool   `json:"nested,omitempty" doc:"read brackets in keys as objects and arrays"`
	Lenient   bool   `json:"lenient,omitempty" doc:"copy a % that starts no escape"`
	Semicolon bool   `json:"semicolon,omitempty" doc:"split at ; as well as at &"`
	Charset   string `json:"charset,omitempty" doc:"read the escapes in this charset, not in UTF-8" arg:"NAME"`
}

func formDecodeOp() *Op {
	return define(Op{
		Name:    "form decode",
		Summary: "Turn a query or a form body into JSON",
		Help: `A + is a space. The keys keep their order, every value is a string, and a
repeated key gives an array. Of a whole URL or a request target, the query is read.`,
		InputName: "form",
		Choices:   map[string]func() []string{"charset": charset.Names},
		Examples: []Example{
			{Doc: "a repeated key", Input: "tag=a&q=green+tea&tag=b", Output: `{"tag":["a","b"],"q":"green tea"}`},
			{Doc: "brackets", Options: formDecodeOptions{Nested: true}, Input: "to[city]=Oslo&items[0][id]=7", Output: `{"to":{"city":"Oslo"},"items":[{"id":"7"}]}`},
			{Doc: "the query of a URL", Input: "https://example.com/find?q=R%26D#top", Output: `{"q":"R&D"}`},
		},
	}, prepareFormDecode)
}

var (
	takesFromLink = job.Traits{Reads: job.Link, Fallback: job.Blank}
	takesObject   = job.Traits{Reads: job.Link, Fallback: job.Blank, TakesObject: true}
	givesObject   = job.Traits{Reads: job.Link, Fallback: job.Blank, GivesObject: true}
)

func prepareFormDecode(o formDecodeOptions) (job.Job, error) {
	decoder := formjson.Decoder{Options: form.Options{Lenient: o.Lenient, Semicolons: o.Semicolon}, Nested: o.Nested}
	legacy, err := optionalCharset(o.Charset)
	if legacy != nil {
		decoder.Charset = legacy
	}
	return job.Transform{Traits: givesObject, Apply: func(dst, src []byte) ([]byte, error) {
		record := trim(src)
		text, offset := formjson.FindForm(record)
		dst, err := decoder.Append(dst, text)
		if err != nil {
			return dst, syntaxFault(err, leadingSpace(src)+offset, formDecodeHint(err))
		}
		switch end := offset + len(text); {
		case strings.HasPrefix(record, `{"`):
			return dst, &job.Fault{Problem: "this looks like JSON, not a form", Hint: "form encode goes the other way", Severity: job.Notice}
		case strings.Contains(record[end:], "="):
			return dst, &job.Fault{Offset: int64(leadingSpace(src) + end), Problem: "the fragment was not read", Hint: "to read it, give only what follows the #", Severity: job.Notice}
		}
		return dst, nil
	}}, err
}

func formDecodeHint(err error) string {
	switch cause := errors.Unwrap(err); {
	case errors.Is(cause, percent.ErrUTF8):
		return "name their charset with {--charset}"
	case errors.Is(cause, form.ErrIndex), errors.Is(cause, form.ErrTooDeep), errors.Is(cause, formjson.ErrConflict):
		return "without {--nested}, every key is kept as it is"
	default:
		return textHints[cause]
	}
}

type formEncodeOptions struct {
	Brackets bool   `json:"brackets,omitempty" doc:"write a list as a[]=1&a[]=2, as PHP and Rails expect"`
	Charset  string `json:"charset,omitempty" doc:"escape the text's bytes in this charset, not in UTF-8" arg:"NAME"`
}

func formEncodeOp() *Op {
	return define(Op{
		Name:    "form encode",
		Summary: "Turn a JSON object into a query or a form body",
		Help: `The keys keep their order, and numbers their digits. An array repeats its key,
and any other nesting is written with brackets. A member that is null, [] or {}
is left out; in an array, such an item is an empty value.`,
		InputName: "object",
		Choices:   map[string]func() []string{"charset": charset.Names},
		Examples: []Example{
			{Doc: "a list and a number", Input: `{"q":"green tea","tag":["a","b"],"max":2.50}`, Output: "q=green+tea&tag=a&tag=b&max=2.50"},
			{Doc: "nesting", Options: formEncodeOptions{Brackets: true}, Input: `{"to":{"ids":[7]}}`, Output: "to%5Bids%5D%5B%5D=7"},
		},
	}, func(o formEncodeOptions) (job.Job, error) {
		encoder := formjson.Encoder{Brackets: o.Brackets}
		legacy, err := optionalCharset(o.Charset)
		if legacy != nil {
			encoder.Charset = legacy
		}
		return job.Transform{Traits: takesObject, Apply: func(dst, src []byte) ([]byte, error) {
			dst, err := encoder.Append(dst, src)
			if err != nil {
				return dst, syntaxFault(err, 0, objectHints[errors.Unwrap(err)])
			}
			return dst, nil
		}}, err
	})
}

var objectHints = map[error]string{
	formjson.ErrCutShort:  "if one object is spread over several lines, use {--raw}",
	formjson.ErrNotObject: `give an object such as {"q":"tea"}, one to a line`,
}
