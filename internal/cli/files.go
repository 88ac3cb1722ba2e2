package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/records"
)

// readFiles runs the job on each file in turn, or on standard input if there are none.
func (c *opCommand) readFiles(run *records.Run, console *console) error {
	paths := c.files
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	defer console.endProgress()
	if run.Framing == records.Raw {
		return readAsOne(run, paths, console)
	}
	lines, terminator := run.Framing, run.Terminator
	for _, path := range paths {
		framing, err := c.tableFraming(path, run.Job)
		if err != nil {
			return err
		}
		if run.Framing, run.Terminator = lines, terminator; framing != nil {
			run.Framing, run.Terminator = framing, "\n"
		}
		err = readAsOne(run, []string{path}, console)
		if _, lostOutput := errors.AsType[*records.WriteError](err); lostOutput || err != nil && !run.KeepGoing {
			return err
		}
		if err != nil {
			complain(console, err)
			run.Totals.Faults++
		}
	}
	return nil
}

// readAsOne runs the job on the files joined into one stream.
func readAsOne(run *records.Run, paths []string, console *console) error {
	src := &joinedFiles{paths: paths, console: console}
	defer src.close()
	if err := src.openNext(); err != nil {
		return err
	}
	if len(paths) > 1 {
		return run.Read(records.Source{Reader: src, Name: "input"})
	}
	return run.Read(records.Source{Reader: src.content, Name: displayName(paths[0]), IsFile: paths[0] != "-"})
}

// joinedFiles reads files one after another, with one of them open at a time.
type joinedFiles struct {
	paths   []string // not yet opened
	console *console

	file    atomic.Pointer[os.File] // a failed run closes it while a read may be under way
	content io.Reader
}

func (j *joinedFiles) Read(p []byte) (int, error) {
	n, err := j.content.Read(p)
	if errors.Is(err, io.EOF) && len(j.paths) > 0 {
		err = j.openNext()
	}
	return n, err
}

func (j *joinedFiles) close() {
	if file := j.file.Swap(nil); file != nil {
		_ = file.Close() // it was only read
	}
}

func (j *joinedFiles) openNext() error {
	j.close()
	path, src := j.paths[0], j.console.stdin
	if j.paths = j.paths[1:]; path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return openError(path, err)
		}
		j.file.Store(file)
		src = file
	}
	switch info := statOf(src); {
	case info == nil:
	case info.IsDir():
		return job.Faultf("%s: is a directory; name the files in it, each with -f", displayName(path))
	case info.Mode().IsRegular() && os.SameFile(info, statOf(j.console.stdout)):
		return job.Faultf("%s: is also the output; write to another file", displayName(path))
	case info.Mode().IsRegular() && info.Size() > 0:
		src = j.console.withProgress(src, displayName(path), info.Size())
	}
	j.content = records.Unpack(path, src)
	return nil
}

// openError does not repeat a name that may be a URL, with its password.
func openError(path string, err error) error {
	if strings.ContainsAny(path, "@=") || strings.Contains(path, "://") {
		return job.Faultf("cannot open a file whose name looks like a URL: %v; give a URL as an operand, as percent fetches nothing", errors.Unwrap(err))
	}
	return job.Faultf("%s: cannot open: %v", path, errors.Unwrap(err))
}

func displayName(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

// statOf describes stream if it is an open file, and is nil otherwise.
func statOf(stream any) fs.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return info
		}
	}
	return nil
}
