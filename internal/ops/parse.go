package ops

import (
	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

type parseOptions struct {
	Get       string  `json:"get,omitempty" doc:"print one part, still encoded: scheme, userinfo, host, port, path, query or fragment" arg:"PART"`
	Param     *string `json:"param,omitempty" doc:"print the first value with this key, decoded" arg:"KEY"`
	Plus      bool    `json:"plus,omitempty" doc:"read + in the query as a space, as in form data"`
	Semicolon bool    `json:"semicolon,omitempty" doc:"split the query at ; as well as at &"`
	Charset   string  `json:"charset,omitempty" doc:"read segments and parameters as text in this charset" arg:"NAME"`
	uriInput
}

func parseOp() *Op {
	return define(Op{
		Name:    "parse",
		Summary: "Take a URL apart, and decode its segments and parameters once",
		Help: `The output is one JSON object a line. Its seven parts are still encoded, and
null if absent. segments and params are decoded; a key with no = has a null value.
Decoded bytes that are not UTF-8 come in base64, under a name that ends in _base64.

With --get or --param, what is absent gives a blank line, or null with --json.
To read a form body, put a ? in front and add --plus.`,
		InputName: "uri",
		Examples: []Example{
			{
				Doc: "all of it", Input: "https://example.com/a%2Fb/c?q=1%262&flag",
				Output: `{"scheme":"https","userinfo":null,"host":"example.com","port":null,"path":"/a%2Fb/c","query":"q=1%262&flag","fragment":null,` +
					`"segments":["a/b","c"],"params":[{"key":"q","value":"1&2"},{"key":"flag","value":null}]}`,
			},
			{Doc: "one part", Options: parseOptions{Get: "host"}, Input: "https://user@example.com:8443/", Output: "example.com"},
			{Doc: "one value of a form", Options: parseOptions{Param: new("q"), Plus: true}, Input: "/search?q=C%2B%2B+books", Output: "C++ books"},
			{Doc: "a value from an old site", Options: parseOptions{Param: new("q"), Charset: "gbk"}, Input: "/s?q=%D6%D0%CE%C4", Output: "中文"},
		},
		Choices: map[string]func() []string{"get": partNames, "charset": charset.Names},
	}, prepareParse)
}

// A parser is the prepared options of parse.
type parser struct {
	uriInput
	key        string // of --param, in the charset
	separators string
	queryMode  percent.Mode
	charset    *charset.Charset // nil leaves decoded bytes as they are
}

func prepareParse(o parseOptions) (_ job.Job, err error) {
	p := &parser{uriInput: o.uriInput, separators: "&"}
	if o.Semicolon {
		p.separators = "&;"
	}
	if o.Plus {
		p.queryMode = percent.Plus
	}
	if p.charset, err = optionalCharset(o.Charset); err != nil {
		return nil, err
	}
	switch {
	case o.Get != "" && o.Param != nil:
		return nil, job.Faultf("get and param exclude each other")
	case o.Get != "":
		part, err := partNamed(o.Get)
		return job.Extract{Traits: takesFromURL, Names: []string{o.Get}, Take: p.get(part)}, err
	case o.Param != nil:
		p.key, err = bytesIn(p.charset, "param", *o.Param)
		return job.Extract{Traits: takesFromURL, Names: []string{*o.Param}, Take: p.takeValue}, err
	}
	return job.Report{Traits: takesFromURL, Describe: p.report}, nil
}

func (p *parser) get(part uri.Part) func(*job.Values, []byte) error {
	return func(values *job.Values, src []byte) error {
		u, err := p.read(src)
		text, present := u.Layout().Text(part)
		values.Data = append(values.Data, text...)
		values.End(present)
		return err
	}
}

func (p *parser) takeValue(values *job.Values, src []byte) error {
	u, err := p.read(src)
	if err != nil {
		return err
	}
	for param := range u.Query().ParamsSep(p.separators) {
		if !param.KeyIs(p.key, plusRule(p.queryMode == percent.Plus)) {
			continue
		}
		if values.Data, err = p.appendDecoded(values.Data, param.Value, p.queryMode); err != nil {
			query, _ := u.Layout().Span(uri.PartQuery)
			err = leafFault(err, query.Start+param.Offset+len(param.Key)+1, u, src)
		}
		values.End(true)
		return err
	}
	values.End(false)
	return nil
}

func (p *parser) appendDecoded(dst []byte, leaf percent.Encoded, mode percent.Mode) ([]byte, error) {
	if p.charset != nil {
		return p.charset.AppendDecode(dst, kernel.Bytes(leaf), mode)
	}
	return percent.AppendDecode(dst, leaf, mode)
}

func (p *parser) report(src []byte) (any, error) {
	u, err := p.read(src)
	if err == nil && p.charset != nil {
		err = p.checkLeaves(u, src)
	}
	if err != nil {
		return nil, err
	}
	return &parsedURI{p, u}, nil
}

// checkLeaves returns a fault for the first segment, key or value that the charset cannot decode.
func (p *parser) checkLeaves(u uri.URI, src []byte) (err error) {
	var scratch []byte
	check := func(leaf percent.Encoded, mode percent.Mode, start int) {
		if err == nil {
			scratch, err = p.appendDecoded(scratch[:0], leaf, mode)
			err = leafFault(err, start, u, src)
		}
	}
	path, _ := u.Layout().Span(uri.PartPath)
	for span := range u.Path().Spans() {
		check(percent.Encoded(u.Path()[span.Start:span.End]), percent.Strict, path.Start+span.Start)
	}
	query, _ := u.Layout().Span(uri.PartQuery)
	for param := range u.Query().ParamsSep(p.separators) {
		check(param.Key, p.queryMode, query.Start+param.Offset)
		check(param.Value, p.queryMode, query.Start+param.Offset+len(param.Key)+1)
	}
	return err
}

// leafFault turns an error in decoding the leaf at u.String()[start:] into a fault in src.
func leafFault(err error, start int, u uri.URI, src []byte) error {
	if err == nil {
		return nil
	}
	fault := job.AsFault(textFault(err, start))
	// Sanitizing has moved the fault, but not changed how many bytes of data follow it.
	following, _ := percent.Decode(percent.Encoded(u.String()[fault.Offset:]), percent.Lenient)
	fault.Offset = int64(leadingSpace(src) + escape.StepBack(trim(src), len(following)))
	return fault
}
