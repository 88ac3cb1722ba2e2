package ops

import (
	"strings"

	"github.com/percent/percent/datauri"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
)

type dataEncodeOptions struct {
	Type    string `json:"type,omitempty" doc:"the media type, such as image/png or text/plain;charset=utf-8" arg:"TYPE"`
	Base64  bool   `json:"base64,omitempty" doc:"write base64, even if escapes are shorter"`
	Escapes bool   `json:"escapes,omitempty" doc:"write escapes, even if base64 is shorter"`
}

func dataEncodeOp() *Op {
	return define(Op{
		Name:    "data encode",
		Summary: "Put data in a data: URI",
		Help: `The operand, or else all of the input, is the data, byte for byte. It is written
as escapes or as base64, whichever is shorter. Without --type, the data is
plain text.`,
		Input: WholeInput,
		Examples: []Example{
			{Doc: "text", Input: "1+1 = 2 #math", Output: "data:,1%2B1%20=%202%20%23math"},
			{
				Doc:     "base64 where it is shorter",
				Options: dataEncodeOptions{Type: "text/plain;charset=utf-8"},
				Input:   "привет",
				Output:  "data:text/plain;charset=utf-8;base64,0L/RgNC40LLQtdGC",
			},
		},
	}, prepareDataEncode)
}

func prepareDataEncode(o dataEncodeOptions) (job.Job, error) {
	form := datauri.Shortest
	switch {
	case o.Base64 && o.Escapes:
		return nil, job.Faultf("{--base64} and {--escapes} exclude each other")
	case o.Base64:
		form = datauri.Base64
	case o.Escapes:
		form = datauri.Escaped
	}
	transform := func(dst, src []byte) ([]byte, error) { return datauri.AppendEncode(dst, o.Type, src, form) }
	_, err := transform(nil, nil) // a bad type is refused before any input is read
	return job.Transform{Apply: transform}, err
}

func dataDecodeOp() *Op {
	return define(Op{
		Name:    "data decode",
		Summary: "Write the data of a data: URI, exactly",
		Help: `The URI is read as a browser reads it, so a # ends the data. No newline is added.
Use --raw for one URI that is wrapped over several lines.`,
		InputName: "uri",
		Output:    Exact,
		Examples: []Example{
			{Doc: "a plus is a plus", Input: "data:,1+1%20=%202", Output: "1+1 = 2"},
			{Doc: "base64", Input: "data:text/plain;base64,aGVsbG8=", Output: "hello"},
		},
	}, func(noOptions) (job.Job, error) { return job.Transform{Traits: describesData, Apply: dataBody}, nil })
}

func dataBody(dst, src []byte) ([]byte, error) {
	data, err := datauri.AppendDecode(dst, kernel.String(src))
	if err != nil {
		return dst, textFault(err, 0)
	}
	if data.Fragment == "" {
		return data.Body, nil
	}
	fault := &job.Fault{Offset: int64(len(src) - len(data.Fragment)), Problem: "a # ends the data, as in a browser", Hint: "if it is data, write it as %23"}
	// No fragment has these characters, so the data was meant to go on.
	if strings.ContainsAny(strings.TrimSpace(data.Fragment[len("#"):]), `#<>"{} `) {
		return dst, fault
	}
	fault.Severity = job.Warning
	return data.Body, fault
}

func dataTypeOp() *Op {
	return define(Op{
		Name:      "data type",
		Summary:   "Print the media type that a browser gives a data: URI",
		InputName: "uri",
		Examples: []Example{
			{Doc: "in its normal form", Input: "data:IMAGE/SVG+xml; Charset=utf-8,%3Csvg/%3E", Output: "image/svg+xml;charset=utf-8"},
			{Doc: "the default", Input: "data:,hello", Output: "text/plain;charset=US-ASCII"},
		},
	}, func(noOptions) (job.Job, error) { return job.Transform{Traits: describesData, Apply: dataType}, nil })
}

func dataType(dst, src []byte) ([]byte, error) {
	data, err := datauri.AppendDecode(dst, kernel.String(src)) // the data is only checked
	return append(dst, data.MediaType...), textFault(err, 0)
}
