package ops

import (
	"bytes"
	"errors"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/datauri"
	"github.com/percent/percent/fileuri"
	"github.com/percent/percent/internal/job"
)

var textHints = map[error]string{
	percent.ErrEscape:      strayHint,
	percent.ErrUTF8:        "save the input as UTF-8",
	charset.ErrUnmappable:  "try another {--charset}, or {--browser} to write it as a browser would",
	charset.ErrUndecodable: "try another {--charset}; explain lists those that fit",
	charset.ErrMixed:       "save the input in one charset",
	charset.ErrInvalidText: "bytes that are already in the charset need only a plain encode",
	charset.ErrSurrogate:   "use {--lenient} to copy it",
	datauri.ErrNotData:     "if one URI is wrapped over several lines, use {--raw}",
	datauri.ErrNoComma:     "the form is data:TYPE,DATA",
	datauri.ErrBase64:      "look for a stray character, such as base64url's - or _; a URI that is wrapped over several lines needs {--raw}",
	fileuri.ErrRelative:    `start it with /, or use {--windows} for C:\ and \\server`,
	fileuri.ErrRemote:      "{--windows} reads it as a UNC path",
	fileuri.ErrNotFile:     "to make one from a path, use file encode",
	fileuri.ErrSuffix:      "if it is part of a name, write it as %3F or %23",
}

// textFault is [syntaxFault] with the hint that suits the error.
func textFault(err error, start int) error {
	if err == nil {
		return nil
	}
	return syntaxFault(err, start, textHints[errors.Unwrap(err)])
}

// syntaxFault turns an error of the root package, for text that starts at the
// given offset of the record, into a fault. Any other error is returned as it is.
func syntaxFault(err error, start int, hint string) error {
	if syntax, ok := errors.AsType[*percent.SyntaxError](err); ok {
		return &job.Fault{Offset: int64(start) + syntax.Offset, Problem: syntax.Err.Error(), Hint: hint}
	}
	return err
}

// statelessCodec makes a codec of a stream that can be shared. It takes no blocks.
func statelessCodec(stream charset.Stream) job.Codec {
	return job.Codec{
		Transform: job.Transform{Apply: func(dst, src []byte) ([]byte, error) {
			dst, _, err := stream(dst, src, true)
			return dst, textFault(err, 0)
		}},
		Stream: func() job.Step { return stepOf(stream) },
		Block:  func(byte) job.Func { return nil },
	}
}

func stepOf(stream charset.Stream) job.Step {
	return func(dst, src []byte, last bool) ([]byte, int, error) {
		dst, read, err := stream(dst, src, last)
		return dst, read, textFault(err, 0)
	}
}

var errNotAsBlock = errors.New("these records must be done one by one")

// charsetBlock returns transform as a [job.Codec]'s Block does, if the charset allows.
func charsetBlock(legacy *charset.Charset, transform job.Func) job.Func {
	switch {
	case isUTF16(legacy):
		return nil
	case legacy.String() != "iso-2022-jp":
		return transform
	}
	// In ISO-2022-JP, only the shift for '¥' and '‾' can outlast a separator.
	return func(dst, src []byte) ([]byte, error) {
		out, err := transform(dst, src)
		for _, text := range [][]byte{src, out[len(dst):]} {
			if bytes.Contains(text, []byte("¥")) || bytes.Contains(text, []byte("‾")) {
				return out, errNotAsBlock
			}
		}
		return out, err
	}
}

func isUTF16(legacy *charset.Charset) bool { return strings.HasPrefix(legacy.String(), "utf-16") }
