package ops

import (
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/uri"
)

type iriOptions struct {
	UnicodeHost bool `json:"unicode_host,omitempty" doc:"also decode a Punycode host, which may then look like another"`
	uriInput
}

func iriOp() *Op {
	return define(Op{
		Name:    "iri",
		Summary: "Write a URL for people to read, as an IRI",
		Help: `Printable text is decoded, and the result still names the same resource
(RFC 3987). Reserved characters, %25, spaces, invalid UTF-8, and bidi or
invisible characters stay escaped. sanitize goes the other way.`,
		InputName: "uri",
		Examples: []Example{
			{Doc: "only what is safe", Input: "https://example.com/%E6%9D%B1%E4%BA%AC%2F2%20km", Output: "https://example.com/東京%2F2%20km"},
			{Doc: "the host too", Options: iriOptions{UnicodeHost: true}, Input: "https://xn--mnchen-3ya.example/", Output: "https://münchen.example/"},
		},
	}, func(o iriOptions) (job.Job, error) {
		form := uri.ASCIIHost
		if o.UnicodeHost {
			form = uri.UnicodeHost
		}
		return o.rewriting(func(dst []byte, u uri.URI) []byte { return u.AppendIRI(dst, form) }), nil
	})
}
