package ops

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/sets"
)

type encodeOptions struct {
	Set    string `json:"set,omitempty" doc:"the set of characters to keep (default component)" arg:"NAME"`
	Keep   string `json:"keep,omitempty" doc:"also keep these ASCII characters" arg:"CHARS"`
	Escape string `json:"escape,omitempty" doc:"also escape these ASCII characters" arg:"CHARS"`
	Lower  bool   `json:"lower,omitempty" doc:"write hex digits in lower case"`

	Charset string `json:"charset,omitempty" doc:"escape the text's bytes in this charset, not in UTF-8" arg:"NAME"`
	Browser bool   `json:"browser,omitempty" doc:"write a character that the charset lacks as a browser does: &#NNN; escaped"`
}

func encodeOp() *Op {
	return define(Op{
		Name:    "encode",
		Summary: "Escape data so that it can stand in a URL",
		Help: `Encoding takes data, so a % is escaped like any other character. For text that
is already meant as a URL, use sanitize. "percent sets" lists the sets.`,
		Examples: []Example{
			{Doc: "a value for any part of a URL", Input: "café & 1+1", Output: "caf%C3%A9%20%26%201%2B1"},
			{Doc: "a form field", Options: encodeOptions{Set: "form"}, Input: "a b+c", Output: "a+b%2Bc"},
			{Doc: "a path whose slashes stay", Options: encodeOptions{Keep: "/"}, Input: "docs/50% off", Output: "docs/50%25%20off"},
			{Doc: "for a site that expects another charset", Options: encodeOptions{Charset: "windows-1251"}, Input: "да нет", Output: "%E4%E0%20%ED%E5%F2"},
		},
		Choices: map[string]func() []string{"set": setNames, "charset": charset.Names},
	}, prepareEncode)
}

func prepareEncode(o encodeOptions) (job.Job, error) { return newEncoder(o) }

func newEncoder(o encodeOptions) (job.Codec, error) {
	if o.Set == jsEscapeSet {
		if o != (encodeOptions{Set: jsEscapeSet}) {
			return job.Codec{}, job.Faultf("js-escape writes just what JavaScript's escape does; leave out the other options")
		}
		return statelessCodec(charset.EscapeStream()), nil
	}
	set, err := o.set()
	if err != nil {
		return job.Codec{}, err
	}
	if o.Charset != "" || o.Browser {
		return newCharsetEncoder(o, set)
	}
	codec := statelessCodec(func(dst, src []byte, _ bool) ([]byte, int, error) {
		return percent.AppendEncode(dst, src, set), len(src), nil // data can be cut anywhere
	})
	codec.Fallback = job.Unneeded
	codec.Block = func(separator byte) job.Func { return encodeWith(set.Keep(string(rune(separator)))) }
	return codec, nil
}

func encodeWith(set *percent.Set) job.Func {
	return func(dst, src []byte) ([]byte, error) { return percent.AppendEncode(dst, src, set), nil }
}

func (o encodeOptions) set() (*percent.Set, error) {
	named, ok := sets.Lookup(cmp.Or(o.Set, "component"))
	if !ok {
		return nil, unknownName("set", o.Set, setNames())
	}
	if err := cmp.Or(requireASCII("keep", o.Keep), requireASCII("escape", o.Escape)); err != nil {
		return nil, err
	}
	if i := strings.IndexAny(o.Keep, o.Escape); i >= 0 {
		return nil, fmt.Errorf("%q is both kept and escaped; name it once", o.Keep[i])
	}
	set := named.Keep(o.Keep).Escape(o.Escape)
	if named.Reversible() && !set.Reversible() {
		return nil, job.Faultf("with %% kept, or + where it means a space, the output could not be decoded; to leave escapes alone, use sanitize")
	}
	if o.Lower {
		set = set.LowerHex()
	}
	return set, nil
}

// requireASCII refuses characters whose bytes other characters share.
func requireASCII(option, chars string) error {
	if strings.ContainsFunc(chars, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return job.Faultf("{--%s} takes only ASCII characters, as any other is several bytes", option)
	}
	return nil
}

func setNames() []string {
	var names []string
	for _, named := range namedSets() {
		names = append(names, named.Name)
	}
	return names
}

func newCharsetEncoder(o encodeOptions, set *percent.Set) (job.Codec, error) {
	legacy, err := optionalCharset(o.Charset)
	switch {
	case err != nil:
		return job.Codec{}, err
	case legacy == nil:
		return job.Codec{}, job.Faultf("{--browser} is for the characters that a charset lacks; give {--charset} too")
	case o.Browser:
		legacy = legacy.Browser()
	}
	with := func(set *percent.Set) job.Func {
		return func(dst, src []byte) ([]byte, error) {
			dst, err := legacy.AppendEncode(dst, src, set)
			return dst, textFault(err, 0)
		}
	}
	return job.Codec{
		Transform: job.Transform{Apply: with(set)},
		Stream:    func() job.Step { return stepOf(legacy.EncodeStream(set)) },
		Block:     func(separator byte) job.Func { return charsetBlock(legacy, with(set.Keep(string(rune(separator))))) },
	}, nil
}
