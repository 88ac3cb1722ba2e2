package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/percent/percent/internal/explain"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/links"
	"github.com/percent/percent/internal/ops"
)

// A lintRun prints the findings for the links of documents. It never prints a
// link, which may hold a secret.
type lintRun struct {
	documentRun
	ignored []string
	found   bool
}

func newLintCommand() *cobra.Command {
	l := new(lintRun)
	l.write = l.appendFindings
	command := &cobra.Command{
		Use:   "lint [flags] [FILE...]",
		Short: "Check the links of documents for faults in their encoding",
		Example: `  # every document under two directories
  $ percent lint docs site

  # a sitemap, but for one kind of finding
  $ percent lint --ignore double-encoded sitemap.xml.gz`,
		Long: `Each of explain's errors and warnings is a line FILE:LINE:COLUMN: SEVERITY: MESSAGE
(CODE), and the status is 1 if there is one. Code and templates are not checked,
and nothing is fetched.

` + documentsHelp,
		RunE: l.run,
	}
	l.addFlags(command, "write JSON Lines")
	addOption(command, ops.Option{Name: "ignore", Arg: "CODE", Doc: "leave out the findings with this code; repeatable", Value: &l.ignored}, findingCodes)
	return command
}

func findingCodes() (codes []string) {
	for _, code := range explain.Codes() {
		codes = append(codes, string(code))
	}
	return codes
}

func (l *lintRun) run(command *cobra.Command, paths []string) error {
	l.ignored = strings.FieldsFunc(strings.Join(l.ignored, ","), func(r rune) bool { return r == ',' })
	for _, code := range l.ignored {
		if !slices.Contains(findingCodes(), code) {
			return errors.New("--ignore must be one of " + strings.Join(findingCodes(), ", "))
		}
	}
	if err := l.documentRun.run(command, paths); err != nil || !l.found {
		return err
	}
	return status(statusNo)
}

func (l *lintRun) appendFindings(dst []byte, file string, link links.Link) []byte {
	for _, finding := range links.Lint(link) {
		if slices.Contains(l.ignored, string(finding.Code)) {
			continue
		}
		if finding.Code == explain.MissingScheme && isBeside(file, link.URL) {
			continue
		}
		l.found = true
		place := link.Place(finding.Start)
		if !l.json {
			dst = fmt.Appendf(appendPlace(dst, file, place), ": %s: %s (%s)\n", finding.Severity, finding.Message, finding.Code)
			continue
		}
		dst = appendPlaceFields(append(dst, '{'), file, place)
		dst = job.AppendField(append(dst, ','), "severity", finding.Severity)
		dst = job.AppendField(append(dst, ','), "code", finding.Code)
		dst = append(job.AppendField(append(dst, ','), "message", finding.Message), "}\n"...)
	}
	return dst
}

// isBeside reports whether a link that seems to start with a host, as
// "socket.io/intro.md" does, starts with a directory beside its file.
func isBeside(file, link string) bool {
	first, _, _ := strings.Cut(link, "/")
	_, err := os.Stat(filepath.Join(filepath.Dir(file), first))
	return err == nil
}
