package ops

import (
	"errors"
	"strings"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/whatwg"
)

type browserOptions struct {
	Base string `json:"base,omitempty" doc:"the URL of the page that the links are on" arg:"URL"`
	addressOptions
}

func browserOp() *Op {
	return withBases(define(Op{
		Name:    "browser",
		Summary: "Show a URL as a browser would send it",
		Help: `This is the parser of the WHATWG URL Standard. With --json, the result also has
the parts, under the names that JavaScript's URL class gives them.`,
		Examples: []Example{
			{Doc: "what a browser repairs", Input: `HTTP:\\Example.com:80\a\..\b c`, Output: "http://example.com/b%20c"},
			{Doc: "where a numeric host leads", Input: "http://0xC0.0.513/", Output: "http://192.0.2.1/"},
			{Doc: "a link on a page", Options: browserOptions{Base: "https://example.com/docs/a"}, Input: "../é?q='", Output: "https://example.com/%C3%A9?q=%27"},
		},
	}, prepareBrowser), func(o browserOptions) (job.Based, error) { return o.under, nil })
}

func prepareBrowser(o browserOptions) (job.Job, error) {
	under, err := o.under([]byte(o.Base))
	return under, inOption("{--base}", err)
}

func (o browserOptions) under(base []byte) (job.Job, error) {
	ref := o.alone().reference(base)
	if ref.text == "" { // no base was given, or the row is a crawl's first page
		return browserJob(o.reference, whatwg.Parse), nil
	}
	page, err := whatwg.Parse(ref.text)
	if err != nil {
		fault := ref.place(browserFault(err))
		fault.Hint = "a base is a whole URL, such as https://example.com/"
		return nil, fault
	}
	return browserJob(o.relativeReference, page.Parse), nil
}

var notUTF8 = &job.Fault{
	Problem:  "the input is not UTF-8, so its bytes are escaped as they are, where a browser would read them as text",
	Hint:     "save it as UTF-8",
	Severity: job.Notice,
}

func browserJob(complete func(src []byte) reference, parse func(string) (whatwg.URL, error)) job.Job {
	read := func(src []byte) (whatwg.URL, error) {
		ref := complete(src)
		if ref.shift >= 0 && len(ref.text) < len(src) {
			ref.text, ref.shift = kernel.String(src), 0 // a browser trims in its own way
		}
		if err := checkSize(ref.text); err != nil {
			return whatwg.URL{}, err
		}
		u, err := parse(ref.text)
		if err == nil && u.String() != ref.text && kernel.ValidUTF8(ref.text) < len(ref.text) {
			return u, notUTF8
		} else if err == nil {
			return u, ref.notice()
		}
		fault := ref.place(browserFault(err))
		if ref.doubtful {
			fault.Hint = noScheme.Hint
		}
		return u, fault
	}
	return job.Detailed{
		Transform: job.Transform{Traits: readsURL, Apply: func(dst, src []byte) ([]byte, error) {
			u, err := read(src)
			return append(dst, u.String()...), err
		}},
		Details: func(src []byte) (any, error) {
			u, err := read(src)
			return browserReport{u}, err
		},
	}
}

type browserReport struct{ whatwg.URL }

// browserShape has the fields that browserReport writes.
type browserShape struct {
	Output   string `json:"output" doc:"the same as href, under the name that every transform uses"`
	Href     string `json:"href"`
	Origin   string `json:"origin"`
	Protocol string `json:"protocol"`
	Username string `json:"username"`
	Password string `json:"password"`
	Host     string `json:"host"`
	Hostname string `json:"hostname"`
	Port     string `json:"port"`
	Pathname string `json:"pathname"`
	Search   string `json:"search"`
	Hash     string `json:"hash"`
}

func (browserReport) Shape() any { return browserShape{} }

func (r browserReport) AppendJSON(dst []byte) []byte {
	separator := byte('{')
	for _, field := range [...]struct{ name, value string }{
		{job.OutputField, r.String()}, {"href", r.String()}, {"origin", r.Origin()}, {"protocol", r.Protocol()},
		{"username", r.Username()}, {"password", r.Password()}, {"host", r.Host()}, {"hostname", r.Hostname()},
		{"port", r.Port()}, {"pathname", r.Pathname()}, {"search", r.Search()}, {"hash", r.Hash()},
	} {
		dst, separator = job.AppendField(append(dst, separator), field.name, field.value), ','
	}
	return append(dst, '}')
}

func browserFault(err error) *job.Fault {
	refusal, ok := errors.AsType[*whatwg.Error](err)
	if !ok {
		return job.AsFault(err)
	}
	hint := "explain shows how the URL splits"
	if strings.HasPrefix(refusal.Name, "missing-scheme") {
		hint = "put a scheme in front, or give a {--base} such as https://example.com/"
	}
	return &job.Fault{Offset: int64(refusal.Offset), Problem: refusal.Reason(), Hint: hint}
}
