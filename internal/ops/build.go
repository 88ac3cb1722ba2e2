package ops

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/glob"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

// maxSetParams bounds how often one query is searched, and so keeps an edit linear.
const maxSetParams = 256

type buildOptions struct {
	Scheme    *string  `json:"scheme,omitempty" doc:"set the scheme" arg:"NAME"`
	User      *string  `json:"user,omitempty" doc:"set the user name"`
	Password  *string  `json:"password,omitempty" doc:"set the password"`
	Host      *string  `json:"host,omitempty" doc:"set the host: a name or an IP address, without a port" arg:"HOST"`
	Port      *string  `json:"port,omitempty" doc:"set the port" arg:"NUMBER"`
	Path      *string  `json:"path,omitempty" doc:"set the path, in which / separates" arg:"PATH"`
	Segment   []string `json:"segment,omitempty" doc:"add a path segment, in which / is data; repeatable"`
	Param     []string `json:"param,omitempty" doc:"add a parameter, or a bare key if there is no =; repeatable" arg:"K=V"`
	SetParam  []string `json:"set_param,omitempty" doc:"replace the values of a key, or add it; repeatable" arg:"K=V"`
	DropParam []string `json:"drop_param,omitempty" doc:"drop the keys that match, with * and ? as wildcards; repeatable" arg:"GLOB"`
	Fragment  *string  `json:"fragment,omitempty" doc:"set the fragment"`
	Charset   string   `json:"charset,omitempty" doc:"escape text, but for the host, as its bytes in this charset" arg:"NAME"`
	caller
}

func buildOp() *Op {
	return define(Op{
		Name:    "build",
		Summary: "Put a URL together from raw data",
		Help: `Each value is data, and is encoded: give a password as it is typed, not as it
would stand in a URL. A segment of . or .. is refused, since no escape keeps it
from meaning this directory or its parent.`,
		Input: NoInput,
		Examples: []Example{
			{
				Doc:     "a connection string",
				Options: buildOptions{Scheme: new("postgres"), User: new("app"), Password: new("p@ss/w#rd"), Host: new("db.example"), Path: new("/shop")},
				Output:  "postgres://app:p%40ss%2Fw%23rd@db.example/shop",
			},
			{
				Doc:     "an API call",
				Options: buildOptions{Scheme: new("https"), Host: new("example.com"), Segment: []string{"branches", "fix/#12"}, Param: []string{"q=a&b"}},
				Output:  "https://example.com/branches/fix%2F%2312?q=a%26b",
			},
		},
		Choices: map[string]func() []string{"charset": charset.Names},
	}, prepareBuild)
}

func prepareBuild(o buildOptions) (job.Job, error) {
	builder, err := o.apply(uri.Builder{}, false)
	if err != nil {
		return nil, err
	}
	u, err := builder.URI()
	if err != nil {
		return nil, argumentError(err)
	}
	return job.Transform{Apply: func(dst, _ []byte) ([]byte, error) { return u.AppendText(dst) }}, nil
}

// argumentError rewords a builder's error, whose offset is into an option.
func argumentError(err error) error {
	fault := uriFault(err)
	switch {
	case errors.Is(err, uri.ErrScheme):
		fault.Hint = `give it without "://"`
	case errors.Is(err, uri.ErrIPLiteral):
		fault.Hint = "only an IPv6 address has a colon, and a port goes in {--port}"
	case errors.Is(err, uri.ErrPort):
		fault.Hint = ""
	}
	fault.Offset = 0
	return fault
}

// apply returns b with the changes that the options ask for.
func (o buildOptions) apply(b uri.Builder, ignoreCase bool) (uri.Builder, error) {
	if len(o.SetParam) > maxSetParams {
		return b, job.Faultf("{--set-param} can be given at most %d times", maxSetParams)
	}
	if o.Host != nil && strings.ContainsAny(*o.Host, "/?#@") {
		return b, &job.Fault{Problem: "{--host} is given a URL, or more of one than its host", Hint: "give the name alone, such as example.com, and the rest with {--scheme}, {--user} and {--path}"}
	}
	legacy, err := optionalCharset(o.Charset)
	if err != nil {
		return b, err
	}
	data := func(option, text string) (converted string) {
		if err == nil {
			converted, err = bytesIn(legacy, option, text)
		}
		return converted
	}

	if o.Scheme != nil {
		b = b.Scheme(*o.Scheme)
	}
	if o.User != nil {
		b = b.User(data("user", *o.User))
	}
	if o.Password != nil {
		b = b.Password(data("password", *o.Password))
	}
	if o.Host != nil {
		b = b.Host(*o.Host)
	}
	if o.Port != nil {
		b = b.Port(*o.Port)
	}
	if o.Path != nil {
		segments := strings.Split(*o.Path, "/")
		for i, segment := range segments {
			if segments[i] = data("path", segment); strings.Contains(segments[i], "/") {
				return b, job.Faultf("in %v a character of the path has the byte of /; give it with {--segment}", legacy)
			}
		}
		b = b.Path(strings.Join(segments, "/"))
	}
	for _, segment := range o.Segment {
		b = b.Segment(data("segment", segment))
	}
	if len(o.DropParam) > 0 {
		matches, err := matcher(o.DropParam, ignoreCase, legacy)
		if err != nil {
			return b, err
		}
		b = b.DropParamsFunc(o.whileWaiting(matches))
	}
	for _, pair := range o.SetParam {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return b, job.Faultf("{--set-param} takes KEY=VALUE")
		}
		converted := data("set-param", key)
		if converted != key {
			b = b.DropParam(key) // as it stands in a URL that was pasted unescaped
		}
		b = b.SetParam(converted, data("set-param", value))
	}
	for _, pair := range o.Param {
		if key, value, ok := strings.Cut(pair, "="); ok {
			b = b.Param(data("param", key), data("param", value))
		} else {
			b = b.Flag(data("param", key))
		}
	}
	if o.Fragment != nil {
		b = b.Fragment(data("fragment", *o.Fragment))
	}
	return b, err
}

// matcher returns whether a decoded key matches any of the globs, in UTF-8 or in the charset if there is one.
func matcher(globs []string, ignoreCase bool, legacy *charset.Charset) (func(key string) bool, error) {
	set, err := glob.Compile(globs, ignoreCase)
	if legacy == nil {
		return set.Match, err
	}
	return func(key string) bool {
		text, err := legacy.Text(kernel.Bytes(key))
		return err == nil && set.Match(text) || (err != nil || utf8.ValidString(key)) && set.Match(key)
	}, err
}
