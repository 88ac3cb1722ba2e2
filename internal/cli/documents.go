package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/links"
	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/internal/records"
	"github.com/percent/percent/internal/render"
)

// documentsHelp is true of both links and lint.
const documentsHelp = `A file's extension gives its format, and anything else is plain text. A directory
is searched for documents, and with no FILE standard input is read. A file that
cannot be read is reported, the others are still read, and the status is 2.`

// A documentRun reads documents for the links and lint commands.
type documentRun struct {
	format   *string
	excluded []string
	json     bool
	// write appends the lines for one link, if it has any.
	write func(dst []byte, file string, link links.Link) []byte

	console *console
	out     *bufio.Writer
	failed  bool
}

func (d *documentRun) addFlags(command *cobra.Command, jsonDoc string) {
	command.DisableFlagsInUseLine = true
	command.Flags().SortFlags = false
	doc := "read every document as " + strings.Join(links.Formats(), ", ")
	addOption(command, ops.Option{Name: "format", Arg: "NAME", Doc: doc, Value: &d.format}, links.Formats)
	addOption(command, ops.Option{Name: "exclude", Arg: "GLOB", Doc: "in a directory, leave out the files and directories that match; repeatable", Value: &d.excluded}, nil)
	command.Flags().BoolVar(&d.json, "json", false, jsonDoc)
}

func (d *documentRun) run(command *cobra.Command, paths []string) error {
	if d.format != nil && !slices.Contains(links.Formats(), *d.format) {
		return errors.New("--format must be one of " + strings.Join(links.Formats(), ", "))
	}
	for _, pattern := range d.excluded {
		if _, err := filepath.Match(pattern, ""); err != nil {
			return errors.New("--exclude has a bad pattern; it may hold *, ? and [a-z]")
		}
	}
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	d.console, d.out = newConsole(command), bufio.NewWriterSize(command.OutOrStdout(), 128<<10)
	defer d.console.endProgress()
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			d.readDirectory(path)
		} else {
			d.readFile(path)
		}
	}
	if err := d.out.Flush(); err != nil || !d.failed {
		return err
	}
	return status(statusError)
}

func (d *documentRun) readDirectory(dir string) {
	isEmpty := true
	for path, err := range links.Walk(dir, d.excluded) {
		isEmpty = false
		if err != nil {
			d.report(openError(path, err))
		} else {
			d.readFile(path)
		}
	}
	if isEmpty {
		d.report(fmt.Errorf("%s: holds no file named as text, Markdown, HTML or XML; name the files to read", dir))
	}
}

func (d *documentRun) readFile(path string) {
	if d.out.Flush() != nil {
		return // nothing more can be written, which run will report
	}
	file := &joinedFiles{paths: []string{path}, console: d.console}
	defer file.close()
	if err := file.openNext(); err != nil {
		d.report(err)
		return
	}
	name := displayName(path)
	format, _ := links.FormatOf(path)
	if d.format != nil {
		format = links.Format(*d.format)
	}
	text, _, err := records.OpenText(flushingReader{file.content, d.out})
	if err == nil {
		err = links.Scan(text, format, func(link links.Link) { d.writeLink(name, link) })
	}
	if err == nil || errors.Is(err, io.EOF) || d.out.Flush() != nil {
		return
	}
	if placed, ok := errors.AsType[*links.Error](err); ok {
		name, err = string(appendPlace(nil, name, placed.Place)), placed.Err
	}
	withoutFlags := func(string) (string, bool) { return "", false }
	d.report(errors.New(name + ": " + job.AsFault(err).Message(withoutFlags)))
}

func (d *documentRun) writeLink(file string, link links.Link) {
	lines := d.write(d.out.AvailableBuffer(), file, link)
	switch {
	case !d.console.style.Terminal:
	case d.json:
		lines = render.MakeJSONInert(lines, 0)
	default:
		lines = render.MakeInert(lines, 0)
	}
	_, _ = d.out.Write(lines) // a failure comes back from the next Flush
}

func (d *documentRun) report(err error) {
	d.failed = true
	complain(d.console, err)
}

// A flushingReader writes what has been found before it waits for more input,
// and ends the input once nothing can be written.
type flushingReader struct {
	src io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.src.Read(p)
}

// appendPlace appends FILE:LINE:COLUMN, as editors read it.
func appendPlace(dst []byte, file string, place links.Place) []byte {
	return fmt.Appendf(render.AppendInert(dst, []byte(file), ""), ":%d:%d", place.Line, place.Column)
}

// appendPlaceFields appends the members of a JSON object that give a place.
func appendPlaceFields(dst []byte, file string, place links.Place) []byte {
	dst = job.AppendField(dst, "file", file)
	dst = strconv.AppendInt(append(dst, `,"line":`...), int64(place.Line), 10)
	return strconv.AppendInt(append(dst, `,"column":`...), int64(place.Column), 10)
}
