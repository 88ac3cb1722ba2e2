package ops

import (
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/secret"
)

func redactOp() *Op {
	return define(Op{
		Name:    "redact",
		Summary: "Hide the passwords and tokens in any text",
		Help: `Each secret becomes xxxxx, and every other byte is copied. The text may be a log,
JSON, an env file or prose, with lines of any length. A secret is the password of
a login, a token that stands as the user name, or the value under a name such as
password, access_token, api_key or sig, however deeply it is nested or escaped.`,
		Output: KeptLines,
		Examples: []Example{
			{Doc: "a login, even with a raw @ or /", Input: "postgres://app:p@ss/1@db.example/shop", Output: "postgres://app:xxxxx@db.example/shop"},
			{Doc: "a token in a nested URL", Input: "GET /in?next=%2Fapi%3Ftoken%3Dk9%26v%3D2 200", Output: "GET /in?next=%2Fapi%3Ftoken%3Dxxxxx%26v%3D2 200"},
		},
	}, func(struct{}) (job.Job, error) {
		apply := func(dst, src []byte) ([]byte, error) { return secret.AppendRedact(dst, kernel.String(src)), nil }
		return job.Codec{
			Transform: job.Transform{Traits: job.Traits{Fallback: job.Unneeded}, Apply: apply},
			Stream: func() job.Step {
				var stream secret.Stream
				return func(dst, src []byte, last bool) ([]byte, int, error) {
					return stream.Append(dst, src, last), len(src), nil
				}
			},
			Block: func(separator byte) job.Func {
				if separator != '\n' {
					return nil
				}
				return apply
			},
		}, nil
	})
}
