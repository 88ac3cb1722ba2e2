package ops

import (
	"bytes"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/secret"
)

type redactOptions struct {
	ValueOf string `json:"value_of,omitempty" doc:"each record is the value under this name, and is hidden whole if that is a secret's; a field's name sets it too"`
}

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
	}, func(o redactOptions) (job.Job, error) {
		apply, stream := appendRedacted, redactInPieces
		if secret.NameKind(o.ValueOf) != secret.None {
			stream = maskInPieces
			apply = func(dst, src []byte) ([]byte, error) {
				dst, _, err := maskInPieces()(dst, src, true)
				return dst, err
			}
		}
		return job.Codec{
			Transform: job.Transform{Traits: job.Traits{Fallback: job.Unneeded}, Apply: apply},
			Stream:    stream,
			Block: func(separator byte) job.Func {
				if separator != '\n' || o.ValueOf != "" {
					return nil
				}
				return apply
			},
		}, nil
	})
}

func appendRedacted(dst, src []byte) ([]byte, error) {
	dst, runsOn := secret.AppendRedact(dst, kernel.String(src))
	if runsOn {
		return dst, &job.Fault{Severity: job.Warning, Problem: "a secret seems to go on below this line, and was copied: redact reads each line on its own"}
	}
	return dst, nil
}

func redactInPieces() job.Step {
	var stream secret.Stream
	return func(dst, src []byte, last bool) ([]byte, int, error) {
		return stream.Append(dst, src, last), len(src), nil
	}
}

// maskInPieces hides a whole record but for its line end.
func maskInPieces() job.Step {
	masked := false
	return func(dst, src []byte, last bool) ([]byte, int, error) {
		value := bytes.TrimRight(src, "\r\n")
		if len(value) > 0 && !masked {
			dst, masked = append(dst, secret.Mask...), true
		}
		if last {
			dst = append(dst, src[len(value):]...)
		}
		return dst, len(src), nil
	}
}
