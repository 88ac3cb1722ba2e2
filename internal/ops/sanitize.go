package ops

import (
	"maps"
	"slices"
	"strings"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

type sanitizeOptions struct {
	Part   string `json:"part,omitempty" doc:"take the input as text for one place: percent, userinfo, host, path, segment, query, param or fragment" arg:"PART"`
	Escape string `json:"escape,omitempty" doc:"also escape these ASCII characters, an application's own delimiters" arg:"CHARS"`
	uriInput
}

func sanitizeOp() *Op {
	return define(Op{
		Name:    "sanitize",
		Summary: "Add the escapes that a URL lacks, and keep those it has",
		Help: `Sanitizing takes text that is meant as a URL, or as one part of it. Valid input
comes back unchanged, so sanitizing twice is safe. For raw data, in which %41 is
three characters, use encode or build.

--part percent escapes only a % that starts no escape. Without --part, --escape
applies inside the path's segments, the query and the fragment.`,
		InputName: "uri",
		Examples: []Example{
			{Doc: "a pasted link", Input: "https://example.com/50% off/caf%C3%A9?ids[]=1", Output: "https://example.com/50%25%20off/caf%C3%A9?ids%5B%5D=1"},
			{Doc: "an international host", Input: "https://münchen.example/", Output: "https://xn--mnchen-3ya.example/"},
			{Doc: "one query value", Options: sanitizeOptions{Part: "param"}, Input: "R&D%20team", Output: "R%26D%20team"},
			{Doc: "an item of a comma-separated list", Options: sanitizeOptions{Part: "segment", Escape: ","}, Input: "1,5/2", Output: "1%2C5%2F2"},
		},
		Choices: map[string]func() []string{"part": sanitizerNames},
	}, prepareSanitize)
}

func sanitizers() map[string]uri.Sanitizer {
	return map[string]uri.Sanitizer{
		"percent": uri.PercentSanitizer, "userinfo": uri.UserinfoSanitizer, "host": uri.HostSanitizer,
		"path": uri.PathSanitizer, "segment": uri.SegmentSanitizer,
		"query": uri.QuerySanitizer, "param": uri.ParamSanitizer, "fragment": uri.FragmentSanitizer,
	}
}

func sanitizerNames() []string { return slices.Sorted(maps.Keys(sanitizers())) }

func prepareSanitize(o sanitizeOptions) (job.Job, error) {
	if err := requireASCII("escape", o.Escape); err != nil {
		return nil, err
	}
	switch {
	case o.Part != "" && o.uriInput != uriInput{}:
		return nil, job.Faultf("{--strict}, {--as} and {--default-scheme} are for a whole URI; leave them out, or {--part}")
	case o.Part != "":
		return prepareSanitizePart(o)
	case o.Escape != "" || o.Strict:
		return job.Transform{Traits: readsLink, Apply: o.escapeDelimiters()}, nil
	}
	return job.Transform{Traits: readsLink, Apply: func(dst, src []byte) ([]byte, error) {
		ref := o.reference(src)
		if err := checkSize(ref.text); err != nil {
			return dst, err
		}
		out, err := uri.AppendSanitize(dst, ref.text)
		if err != nil {
			return dst, ref.fault(err)
		}
		return ref.unhide(out, len(dst)), ref.notice()
	}}, nil
}

func prepareSanitizePart(o sanitizeOptions) (job.Job, error) {
	sanitizer, ok := sanitizers()[o.Part]
	if !ok {
		return nil, unknownName("part", o.Part, sanitizerNames())
	}
	sanitizer = sanitizer.Escape(o.Escape)
	return job.Transform{Apply: func(dst, src []byte) ([]byte, error) {
		return sanitizer.AppendSanitize(dst, kernel.String(src)), nil
	}}, nil
}

// escapeDelimiters escapes the named characters wherever they are data to RFC 3986.
func (o sanitizeOptions) escapeDelimiters() job.Func {
	inPath := uri.PathSanitizer.Escape(strings.ReplaceAll(o.Escape, "/", ""))
	afterPath := uri.QuerySanitizer.Escape(o.Escape)
	return func(dst, src []byte) ([]byte, error) {
		ref, start := o.reference(src), len(dst)
		u, err := o.parse(ref.text)
		if err != nil {
			return dst, ref.fault(err)
		}
		path, _ := u.Layout().Span(uri.PartPath)
		dst = inPath.AppendSanitize(append(dst, u.String()[:path.Start]...), string(u.Path()))
		if u.Has(uri.PartQuery) {
			dst = afterPath.AppendSanitize(append(dst, '?'), string(u.Query()))
		}
		if u.Has(uri.PartFragment) {
			dst = afterPath.AppendSanitize(append(dst, '#'), string(u.Fragment()))
		}
		return ref.unhide(dst, start), ref.notice()
	}
}
