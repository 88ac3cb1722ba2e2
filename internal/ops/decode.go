package ops

import (
	"slices"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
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
	case legacy != nil:
		return newCharsetDecoder(legacy, o.Keep, mode)
	}

	stream := decodeBytes(o.Keep, mode)
	if o.JSEscape {
		stream = charset.UnescapeKeepingStream(percent.All.Keep(o.Keep), mode|percent.UTF8)
	}
	codec := statelessCodec(stream)
	codec.Block = func(byte) job.Func { return codec.Apply } // no escape can hold a separator
	return codec, nil
}

func decodeBytes(keep string, mode percent.Mode) charset.Stream {
	kept := percent.All.Keep(keep)
	return func(dst, src []byte, last bool) (out []byte, read int, err error) {
		if read = len(src); !last {
			read = escape.Whole(src)
		}
		if keep == "" {
			out, err = percent.AppendDecode(dst, src[:read], mode)
		} else {
			out, err = percent.AppendDecodeKeeping(dst, src[:read], kept, mode)
		}
		if err != nil {
			return withUnitFault(out, src, int(job.AsFault(textFault(err, 0)).Offset), last, err)
		}
		return out, read, nil
	}
}

// withUnitFault ends a step at a stray '%'. If that starts a "%uXXXX", the fault says so.
func withUnitFault(out, src []byte, at int, last bool, err error) ([]byte, int, error) {
	const unitLen = len("%u0416")
	rest := src[at:min(at+unitLen, len(src))]
	switch {
	case len(rest) < unitLen && !last:
		return out, at, nil // the next piece will tell
	case len(rest) == unitLen && rest[1] == 'u' && !slices.ContainsFunc(rest[2:], func(c byte) bool { return !escape.IsHex(c) }):
		err = &job.Fault{Offset: int64(at), Problem: "%uXXXX comes from JavaScript's escape, and is no escape in a URL", Hint: "use {--js-escape}"}
	}
	return out, at, err
}

func newCharsetDecoder(legacy *charset.Charset, keep string, mode percent.Mode) (job.Job, error) {
	start := func() job.Step { return stepOf(legacy.DecodeStream(mode)) }
	apply := func(dst, src []byte) ([]byte, error) {
		dst, err := legacy.AppendDecode(dst, src, mode)
		return dst, textFault(err, 0)
	}
	if keep != "" {
		kept := percent.All.Keep(keep)
		if _, err := legacy.DecodeKeepingStream(kept, mode); err != nil {
			return nil, job.Faultf("in %v any byte can be part of a character; leave out {--keep}", legacy)
		}
		start = func() job.Step {
			stream, _ := legacy.DecodeKeepingStream(kept, mode)
			return stepOf(stream)
		}
		apply = func(dst, src []byte) ([]byte, error) {
			dst, _, err := start()(dst, src, true)
			return dst, err
		}
	}
	block := func(dst, src []byte) ([]byte, error) {
		if kernel.ValidUTF8(src) < len(src) {
			return dst, errNotAsBlock // each record decides for itself whether its unescaped bytes are UTF-8
		}
		return apply(dst, src)
	}
	return job.Codec{
		Transform: job.Transform{Apply: apply},
		Block:     func(byte) job.Func { return charsetBlock(legacy, block) },
		Stream:    start,
	}, nil
}
