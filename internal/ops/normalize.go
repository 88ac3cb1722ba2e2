package ops

import (
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/uri"
)

type normalizeOptions struct {
	SyntaxOnly bool `json:"syntax_only,omitempty" doc:"apply no rule of a scheme, such as its default port"`
	uriInput
}

func normalizeOp() *Op {
	return define(Op{
		Name:    "normalize",
		Summary: "Give a URL its one normal spelling",
		Help: `Two URLs with the same normal form name the same resource (RFC 3986 section 6).
So normalize never sorts a query, merges slashes, drops an empty ? or #, touches
a + or turns %2F into /.`,
		InputName: "uri",
		Examples: []Example{
			{Doc: "case, port, dots and escapes", Input: "HTTPS://Example.com:443/a/../%7euser/x%2fy?b=2&a=1", Output: "https://example.com/~user/x%2Fy?b=2&a=1"},
			{Doc: "only what holds for every scheme", Options: normalizeOptions{SyntaxOnly: true}, Input: "HTTPS://Example.com:443", Output: "https://example.com:443"},
		},
	}, func(o normalizeOptions) (job.Job, error) {
		level := uri.ByScheme
		if o.SyntaxOnly {
			level = uri.BySyntax
		}
		return o.rewriting(func(dst []byte, u uri.URI) []byte {
			if o.As == asTarget && u.Scheme() == "" {
				return u.AppendNormalize(dst, uri.BySyntax) // CONNECT's host:443 gets no path
			}
			return u.AppendNormalize(dst, level)
		}), nil
	})
}
