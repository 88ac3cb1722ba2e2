package ops

import (
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

type parseOptions struct {
	Get       []string `json:"get,omitempty" doc:"print a part, still encoded: scheme, userinfo, host, port, path, query or fragment; or domain; repeatable" arg:"PART"`
	Param     []string `json:"param,omitempty" doc:"print the first value with this key, decoded; repeatable" arg:"KEY"`
	Plus      bool     `json:"plus,omitempty" doc:"read + in the query as a space, as in form data"`
	Semicolon bool     `json:"semicolon,omitempty" doc:"split the query at ; as well as at &"`
	Charset   string   `json:"charset,omitempty" doc:"read segments and parameters as text in this charset" arg:"NAME"`
	uriInput
	sequence
	caller
}

func parseOp() *Op {
	return define(Op{
		Name:    "parse",
		Summary: "Take a URL apart, and decode its segments and parameters once",
		Help: `The output is one JSON object a line. Its seven parts are still encoded, and
null if absent. segments and params are decoded; a key with no = has a null value.
Decoded bytes that are not UTF-8 come in base64, under a name that ends in _base64.

--get and --param print values in the order asked, with tabs between. What is
absent is blank, or null with --json. The domain is the registrable one, in lower
case. To read a form body, use --as query --plus.`,
		InputName: "uri",
		Examples: []Example{
			{
				Doc: "all of it", Input: "https://example.com/a%2Fb/c?q=1%262&flag",
				Output: `{"scheme":"https","userinfo":null,"host":"example.com","port":null,"path":"/a%2Fb/c","query":"q=1%262&flag","fragment":null,` +
					`"segments":["a/b","c"],"params":[{"key":"q","value":"1&2"},{"key":"flag","value":null}]}`,
			},
			{Doc: "one part", Options: parseOptions{Get: []string{"host"}}, Input: "https://user@example.com:8443/", Output: "example.com"},
			{Doc: "one value of a form", Options: parseOptions{Param: []string{"q"}, Plus: true}, Input: "/search?q=C%2B%2B+books", Output: "C++ books"},
			{
				Doc: "several values", Options: parseOptions{Get: []string{"domain"}, Param: []string{"utm_source"}},
				Input: "https://shop.example.co.uk/?utm_source=mail", Output: "example.co.uk\tmail",
			},
			{Doc: "a value from an old site", Options: parseOptions{Param: []string{"q"}, Charset: "gbk"}, Input: "/s?q=%D6%D0%CE%C4", Output: "中文"},
		},
		Choices: map[string]func() []string{"get": gettableNames, "charset": charset.Names},
	}, prepareParse)
}

// maxLeaves bounds a report that can be many times the size of its input.
const maxLeaves = 1_000_000

// A parser is the prepared options of parse.
type parser struct {
	uriInput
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
	if len(o.Get)+len(o.Param) > 0 {
		return p.extract(o)
	}
	return job.Report{Traits: takesFromURL, Describe: p.report}, nil
}

// part returns a part of the record. What was put in front of a target is none.
func (p *parser) part(u uri.URI, part uri.Part) (text string, present bool) {
	text, present = u.Layout().Text(part)
	return text, present && (part != uri.PartHost || p.isHost(text))
}

func (p *parser) isHost(text string) bool { return text != "" || p.As != asTarget }

// A leafText is what segments and parameters are taken from.
type leafText struct {
	uri.Layout
	text string
}

// leaves returns the URI or, under a charset, a record in UTF-8: once escaped, that would be read in the charset.
func (p *parser) leaves(u uri.URI, ref reference) leafText {
	if p.charset != nil && len(ref.text) != len(u.String()) && utf8.ValidString(ref.text) {
		return leafText{uri.Split(ref.text), ref.text}
	}
	return leafText{u.Layout(), u.String()}
}

func (p *parser) appendDecoded(dst []byte, leaf percent.Encoded, mode percent.Mode) ([]byte, error) {
	if p.charset != nil {
		if len(leaf) > cap(dst)-len(dst) { // growing by steps would leave several times a long leaf as garbage
			dst = append(make([]byte, 0, 2*len(dst)+utf8.UTFMax*len(leaf)), dst...)
		}
		return p.charset.AppendDecode(dst, kernel.Bytes(leaf), mode|percent.Lenient) // see leaves
	}
	return percent.AppendDecode(dst, leaf, mode)
}

func (p *parser) report(src []byte) (any, error) {
	ref := p.reference(src)
	u, err := p.read(ref.text)
	if err != nil {
		return nil, ref.fault(err)
	}
	if len(src) > maxLeaves && strings.Count(string(u.Path()), "/")+countSeparators(string(u.Query()), p.separators) > maxLeaves {
		return nil, &job.Fault{Problem: "the URL has over a million segments and parameters", Hint: "take what you need with {--get} or {--param}"}
	}
	leaves := p.leaves(u, ref)
	if p.charset != nil {
		if err := p.checkLeaves(leaves, ref); err != nil {
			return nil, err
		}
	}
	return &parsedURI{p, u, leaves}, ref.paramNotice()
}

func countSeparators(query, separators string) (n int) {
	for i := range separators {
		n += strings.Count(query, separators[i:i+1])
	}
	return n
}

// checkLeaves returns a fault for the first segment, key or value that the charset cannot decode.
func (p *parser) checkLeaves(leaves leafText, ref reference) (err error) {
	var scratch []byte
	check := func(leaf percent.Encoded, mode percent.Mode, start int) {
		if err == nil {
			scratch, err = p.appendDecoded(scratch[:0], leaf, mode)
			err = leafFault(err, start, leaves, ref)
		}
	}
	text := leaves.text
	path, _ := leaves.Span(uri.PartPath)
	for span := range uri.Path(text[path.Start:path.End]).Spans() {
		check(percent.Encoded(text[path.Start+span.Start:path.Start+span.End]), percent.Strict, path.Start+span.Start)
	}
	query, _ := leaves.Span(uri.PartQuery)
	for param := range uri.Query(text[query.Start:query.End]).ParamsSep(p.separators) {
		check(param.Key, p.queryMode, query.Start+param.Offset)
		check(param.Value, p.queryMode, query.Start+param.Offset+len(param.Key)+1)
	}
	return err
}

// leafFault turns an error in decoding the leaf at start into a fault in the record.
func leafFault(err error, start int, leaves leafText, ref reference) error {
	if err == nil {
		return nil
	}
	fault := job.AsFault(textFault(err, start))
	// Sanitizing has moved the fault, but not changed how many bytes of data follow it.
	following, _ := percent.Decode(percent.Encoded(leaves.text[fault.Offset:]), percent.Lenient)
	fault.Offset = int64(escape.StepBack(ref.text, len(following)))
	return ref.place(fault)
}
