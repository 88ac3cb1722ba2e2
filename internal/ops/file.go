package ops

import (
	"errors"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/fileuri"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
)

type fileOptions struct {
	Windows bool `json:"windows,omitempty" doc:"use Windows paths, with a drive letter or a server"`
}

func (o fileOptions) system() fileuri.System {
	if o.Windows {
		return fileuri.Windows
	}
	return fileuri.Unix
}

func fileEncodeOp() *Op {
	return define(Op{
		Name:      "file encode",
		Summary:   "Turn an absolute path into a file: URI",
		Help:      `The path need not exist. For a file in the current directory, give "$PWD/NAME".`,
		InputName: "path",
		Examples: []Example{
			{Doc: "a name with delimiters in it", Input: "/home/ann/C# 101?.txt", Output: "file:///home/ann/C%23%20101%3F.txt"},
			{Doc: "a drive", Options: fileOptions{Windows: true}, Input: `C:\My Files\a.txt`, Output: "file:///C:/My%20Files/a.txt"},
			{Doc: "a share", Options: fileOptions{Windows: true}, Input: `\\nas\docs\a.txt`, Output: "file://nas/docs/a.txt"},
		},
	}, func(o fileOptions) (job.Job, error) { return job.Transform{Apply: o.encode}, nil })
}

func (o fileOptions) encode(dst, src []byte) ([]byte, error) {
	dst, err := fileuri.AppendEncode(dst, kernel.String(src), o.system())
	return dst, o.fault(err, 0)
}

func fileDecodeOp() *Op {
	return define(Op{
		Name:    "file decode",
		Summary: "Turn a file: URI into a path",
		Help: `An escaped separator or NUL is an error, as no file name can hold one. Dot
segments are kept as they are.`,
		InputName: "uri",
		Examples: []Example{
			{Doc: "a Unix path", Input: "file:///srv/50%25%20off.txt", Output: "/srv/50% off.txt"},
			{Doc: "as some editors write a drive", Options: fileOptions{Windows: true}, Input: "file:///c%3A/src/main.go", Output: `c:\src\main.go`},
		},
	}, func(o fileOptions) (job.Job, error) { return job.Transform{Apply: o.decode}, nil })
}

func (o fileOptions) decode(dst, src []byte) ([]byte, error) {
	uri := trim(src)
	dst, err := fileuri.AppendDecode(dst, uri, o.system())
	if err == nil {
		return dst, nil
	}
	fault := job.AsFault(o.fault(err, leadingSpace(src)))
	if !errors.Is(err, fileuri.ErrSuffix) {
		return dst, fault
	}
	end := int(fault.Offset) - leadingSpace(src)
	if continuesName(uri[end:]) {
		fault.Hint = "if it is part of a name, write a # as %23 and a ? as %3F"
		return dst, fault
	}
	if dst, err = fileuri.AppendDecode(dst, uri[:end], o.system()); err != nil {
		return dst, o.fault(err, leadingSpace(src))
	}
	fault.Severity = job.Warning
	return dst, fault
}

// continuesName reports whether a query or a fragment reads as the rest of a path
// that was never escaped, as in "C#/a.cs", "take #2.txt" or "why?.txt".
func continuesName(suffix string) bool {
	return strings.Contains(suffix, " ") || strings.ContainsAny(suffix, `./\`) && !strings.Contains(suffix, "=")
}

func (o fileOptions) fault(err error, start int) error {
	switch {
	case errors.Is(err, percent.ErrEscape):
		return syntaxFault(err, start, "write a literal % as %25")
	case errors.Is(err, fileuri.ErrRelative) && o.Windows:
		return syntaxFault(err, start, `it needs a drive or a server, as in C:\ or \\server\share`)
	}
	return textFault(err, start)
}
