package ops

import (
	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
)

type readableOptions struct {
	Charset string `json:"charset,omitempty" doc:"read the escapes in this charset, not in UTF-8" arg:"NAME"`
}

func readableOp() *Op {
	return define(Op{
		Name:    "readable",
		Summary: "Make a log readable: one printable line for each line",
		Help: `Escapes of printable text are decoded. Controls, bidi and invisible characters,
and bytes that are not text stay escaped, or get escaped if they were raw. So do
%25, %22 and %5C, so that no line can fake an escape or end a quoted field.

No line is an error. The output is for people: it shows %2F and / alike.`,
		Examples: []Example{
			{Doc: "a request", Input: "GET /caf%C3%A9?q=a%20b", Output: "GET /café?q=a b"},
			{Doc: "a line break stays escaped", Input: "/login%0D%0Aadmin%20ok", Output: "/login%0D%0Aadmin ok"},
			{Doc: "from a site that uses another charset", Options: readableOptions{Charset: "euc-kr"}, Input: "/?q=%BC%AD%BF%EF", Output: "/?q=서울"},
		},
		Choices: map[string]func() []string{"charset": charset.Names},
	}, prepareReadable)
}

func prepareReadable(o readableOptions) (job.Job, error) {
	legacy, err := optionalCharset(o.Charset)
	switch {
	case err != nil:
		return nil, err
	case legacy != nil && isUTF16(legacy):
		return nil, job.Faultf("a URL holds no UTF-16; a UTF-16 file with a byte-order mark needs no charset")
	}
	line, lines, start := percent.AppendReadable[[]byte], percent.AppendReadableLines[[]byte], func() job.Step { return readableStep }
	if legacy != nil {
		line, lines, start = legacy.AppendReadable, legacy.AppendReadableLines, func() job.Step { return legacy.ReadableStream() }
	}
	return job.Codec{
		Transform: job.Transform{Traits: job.Traits{Fallback: job.Unneeded}, Apply: neverFailing(line)},
		Stream:    start,
		Block: func(separator byte) job.Func {
			if separator != '\n' {
				return nil
			}
			return neverFailing(lines)
		},
	}, nil
}

func readableStep(dst, src []byte, last bool) ([]byte, int, error) {
	dst, read := escape.AppendReadable(dst, src, false, last)
	return dst, read, nil
}

func neverFailing(appendResult func(dst, src []byte) []byte) job.Func {
	return func(dst, src []byte) ([]byte, error) { return appendResult(dst, src), nil }
}
