package ops

import (
	"bytes"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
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
	case legacy != nil:
		return job.Codec{
			Transform: job.Transform{Traits: job.Traits{Fallback: job.Unneeded}, Apply: func(dst, src []byte) ([]byte, error) { return legacy.AppendReadable(dst, src), nil }},
			Block:     func(separator byte) job.Func { return readableLines(legacy, separator) },
			Stream:    func() job.Step { return legacy.ReadableStream() },
		}, nil
	}
	codec := statelessCodec(readableStream(false))
	codec.Fallback = job.Unneeded
	codec.Block = func(separator byte) job.Func {
		if separator != '\n' {
			return nil
		}
		return statelessCodec(readableStream(true)).Apply
	}
	return codec, nil
}

func readableStream(lines bool) charset.Stream {
	return func(dst, src []byte, last bool) ([]byte, int, error) {
		dst, read := escape.AppendReadable(dst, src, lines, last)
		return dst, read, nil
	}
}

// readableLines takes a few lines at a time. Where they are full of escapes, and
// none has to stay, plain decoding gives the same text several times faster.
func readableLines(legacy *charset.Charset, separator byte) job.Func {
	if separator != '\n' || !extendsASCII(legacy) {
		return nil
	}
	const groupLen = 2 << 10
	return func(dst, src []byte) ([]byte, error) {
		var text []byte
		for len(src) > 0 {
			end := min(groupLen, len(src)-1)
			end += bytes.IndexByte(src[end:], '\n') + 1
			group := src[:end]
			src = src[end:]

			if bytes.Count(group, []byte("%")) > len(group)/64 {
				var err error
				if text, err = legacy.AppendDecode(text[:0], group, percent.Strict); err == nil && decodesToNoDelimiter(group, text) {
					// With no '%' in the text, this only adds escapes.
					if out, _ := escape.AppendReadable(dst, text, true, true); len(out) == len(dst)+len(text) {
						dst = out
						continue
					}
				}
			}
			for line := range bytes.Lines(group) {
				dst = append(legacy.AppendReadable(dst, line[:len(line)-1]), '\n')
			}
		}
		return dst, nil
	}
}

// decodesToNoDelimiter reports whether src is ASCII, and none of its escapes became
// a byte of text that readable copies when it is raw but does not decode.
func decodesToNoDelimiter(src, text []byte) bool {
	classes := delimiterClasses()
	return kernel.Count(src, classes.ascii) == 0 && kernel.Count(src, classes.inSource) == kernel.Count(text, classes.inText)
}

// The source's count leaves out '%' and the backslash, which can be the second byte of a character.
var delimiterClasses = sync.OnceValue(func() (classes struct{ ascii, inSource, inText *kernel.Class }) {
	classes.ascii = kernel.NewClass(func(c byte) bool { return c < utf8.RuneSelf })
	classes.inSource = kernel.NewClass(func(c byte) bool { return c != '"' && c != '\t' && c != '\n' })
	classes.inText = kernel.NewClass(func(c byte) bool { return classes.inSource.Has(c) && c != '%' && c != '\\' })
	return classes
})
