package ops

import (
	"bytes"
	"errors"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
)

type decodeOptions struct {
	Plus    bool   `json:"plus,omitempty" doc:"read + as a space, as in form data"`
	Lenient bool   `json:"lenient,omitempty" doc:"copy a % that starts no escape"`
	Keep    string `json:"keep,omitempty" doc:"leave the escapes of these ASCII characters as they are" arg:"CHARS"`

	Charset  string `json:"charset,omitempty" doc:"read the bytes as text in this charset, and write UTF-8" arg:"NAME"`
	JSEscape bool   `json:"js_escape,omitempty" doc:"undo JavaScript's escape: %uXXXX, and %XX as Latin-1"`
}

func decodeOp() *Op {
	return define(Op{
		Name:    "decode",
		Summary: "Replace each escape with its byte, once",
		Help: `Decode one value at a time: decoding a whole URL loses the difference between
%2F and /. To take a URL apart use parse, and to read a log use readable.`,
		Examples: []Example{
			{Doc: "a plus is a plus", Input: "caf%C3%A9%20C++", Output: "café C++"},
			{Doc: "form data", Options: decodeOptions{Plus: true}, Input: "salt+%2B+pepper", Output: "salt + pepper"},
			{Doc: "exactly once", Input: "%2520", Output: "%20"},
			{Doc: "leave escaped slashes", Options: decodeOptions{Keep: "/"}, Input: "a%2Fb%20c", Output: "a%2Fb c"},
			{Doc: "from a site that uses another charset", Options: decodeOptions{Charset: "shift_jis"}, Input: "%93%8C%8B%9E", Output: "東京"},
			{Doc: "from JavaScript's escape", Options: decodeOptions{JSEscape: true}, Input: "%E9t%E9%20%u2600", Output: "été ☀"},
		},
		Choices: map[string]func() []string{"charset": charset.Names},
	}, prepareDecode)
}

const strayHint = "write a literal % as %25, or use {--lenient} to copy it"

func prepareDecode(o decodeOptions) (job.Job, error) {
	if err := requireASCII("keep", o.Keep); err != nil {
		return nil, err
	}
	mode := percent.Strict
	if o.Plus {
		mode |= percent.Plus
	}
	if o.Lenient {
		mode |= percent.Lenient
	}
	legacy, err := optionalCharset(o.Charset)
	switch {
	case err != nil:
		return nil, err
	case legacy != nil && o.JSEscape:
		return nil, job.Faultf("{--js-escape} has a charset of its own; leave out {--charset}")
	case legacy != nil && !extendsASCII(legacy):
		return prepareWideDecode(legacy, mode, o.Keep)
	}

	stream := decodeBytes(mode)
	if legacy != nil {
		stream = legacy.DecodeStream(mode) // without shifts it has no state, and can be shared
	} else if o.JSEscape {
		stream = charset.UnescapeStream(mode | percent.UTF8)
	}
	if o.Keep != "" {
		stream = decodeKeeping(percent.All.Keep(o.Keep), stream)
	}
	codec := statelessCodec(stream)
	codec.Block = func(byte) job.Func { return codec.Apply } // no escape can hold a separator
	return codec, nil
}

func decodeBytes(mode percent.Mode) charset.Stream {
	return func(dst, src []byte, last bool) ([]byte, int, error) {
		if !last {
			src = src[:escape.Whole(src)]
		}
		dst, err := percent.AppendDecode(dst, src, mode)
		if err != nil {
			return dst, int(job.AsFault(textFault(err, 0)).Offset), err
		}
		return dst, len(src), nil
	}
}

// prepareWideDecode is for a charset whose characters can start with an ASCII byte.
func prepareWideDecode(legacy *charset.Charset, mode percent.Mode, keep string) (job.Job, error) {
	if keep != "" {
		return nil, job.Faultf("in %v any byte can be part of a character; leave out {--keep}", legacy)
	}
	transform := func(dst, src []byte) ([]byte, error) {
		dst, err := legacy.AppendDecode(dst, src, mode)
		return dst, textFault(err, 0)
	}
	return job.Codec{
		Transform: job.Transform{Apply: transform},
		Block:     func(byte) job.Func { return charsetBlock(legacy, transform) },
		Stream:    func() job.Step { return stepOf(legacy.DecodeStream(mode)) },
	}, nil
}

// decodeKeeping decodes the text between the escapes of what kept holds.
func decodeKeeping(kept *percent.Set, decode charset.Stream) charset.Stream {
	const escapeLen = len("%2F")
	return func(dst, src []byte, last bool) (_ []byte, read int, err error) {
		for from := 0; ; {
			start, end := read, nextEscapeOf(kept, src, from)
			dst, read, err = decode(dst, src[start:end], last || end < len(src))
			read, from = start+read, end+escapeLen
			switch {
			case end < len(src) && end-read <= 3*escapeLen && errors.Is(err, charset.ErrUndecodable):
				// The escape may be the rest of a character, as %5C is of Shift_JIS's %83%5C.
			case err != nil || end == len(src):
				return dst, read, textFault(err, start)
			default:
				dst, read = append(dst, src[end:from]...), from
			}
		}
	}
}

func nextEscapeOf(set *percent.Set, src []byte, i int) int {
	for i < len(src) {
		c, ok := escape.At(src, i)
		switch {
		case ok && set.Keeps(c):
			return i
		case ok:
			i += len("%2F")
		default:
			next := bytes.IndexByte(src[i+1:], '%')
			if next < 0 {
				return len(src)
			}
			i += 1 + next
		}
	}
	return len(src)
}
