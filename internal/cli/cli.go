// Package cli is the percent command. Its subcommands are made from package ops.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/internal/records"
	"github.com/percent/percent/internal/render"
)

// The exit statuses.
const (
	statusOK    = 0
	statusNo    = 1
	statusError = 2
)

// A status ends the command with nothing more to say.
type status int

func (s status) Error() string { return fmt.Sprint("exit status ", int(s)) }

// version is set by the release build.
var version string

// Main runs the command with the given arguments, and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := &checkedWriter{Writer: stdout}
	root := rootFor(args)
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetIn(stdin)
	root.SetOut(out)
	root.SetErr(stderr)

	err := root.Execute()
	if out.err != nil {
		err = &records.WriteError{Err: out.err}
	}
	if quiet, ok := errors.AsType[status](err); ok {
		return int(quiet)
	}
	if err == nil {
		return statusOK
	}
	if !isClosedPipe(err) {
		complain(stderr, err)
	}
	return statusError
}

// A checkedWriter remembers a failure, which cobra would ignore when it prints help.
type checkedWriter struct {
	io.Writer
	err error
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err != nil {
		w.err = err
	}
	return n, err
}

// complain writes a line for each error. File names and flags in them are the user's text.
func complain[E error](stderr io.Writer, errs ...E) {
	const usualLen = 200
	lines := make([]byte, 0, usualLen*len(errs))
	for _, err := range errs {
		lines = append(render.AppendInert(append(lines, "percent: "...), kernel.Bytes(err.Error()), ""), '\n')
	}
	_, _ = stderr.Write(lines) // there is nowhere left to report this
}

// NewRoot returns the command and all its subcommands.
func NewRoot() *cobra.Command {
	root := newBareRoot()
	root.Version = fmt.Sprintf("%s (kernel: %v)", buildVersion(), kernel.Active())
	for _, section := range ops.Sections() {
		root.AddGroup(&cobra.Group{ID: section.Title, Title: section.Title})
		for _, op := range section.Ops {
			addOp(root, op, section.Title)
		}
	}
	const documents, others = "Links in documents", "Other commands"
	root.AddGroup(&cobra.Group{ID: documents, Title: documents}, &cobra.Group{ID: others, Title: others})
	links, lint, serve := newLinksCommand(), newLintCommand(), newServeCommand()
	links.GroupID, lint.GroupID, serve.GroupID = documents, documents, others
	root.SetCompletionCommandGroupID(others)
	root.AddCommand(links, lint, serve)
	return root
}

// rootFor leaves out the subcommands that args do not name. Making all their
// flags would be a tenth of a short run.
func rootFor(args []string) *cobra.Command {
	root := newBareRoot()
	root.CompletionOptions.DisableDefaultCmd = true
	for _, op := range ops.All() {
		if first, _, _ := strings.Cut(op.Name, " "); len(args) > 0 && first == args[0] {
			addOp(root, op, "")
		}
	}
	if !root.HasSubCommands() {
		return NewRoot()
	}
	return root
}

func newBareRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := newParent("percent", "Percent-encoding that loses nothing and decodes exactly once")
	root.Example = `  percent encode 'café & more'
  percent decode --plus -f queries.txt.gz
  tail -f access.log | percent readable
  percent explain 'https://example.com/a%2520b?q=1+1'`
	root.Long = `Each operand is a record. Without operands, the records are the lines of standard
input or of -f FILE. The status is 0 for success or yes, 1 for no, 2 for an error.`
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetHelpFunc(printHelp)
	root.SetFlagErrorFunc(flagError)
	return root
}

func addOp(root *cobra.Command, op *ops.Op, group string) {
	command := newOpCommand(op)
	first, _, isSubcommand := strings.Cut(op.Name, " ")
	if !isSubcommand {
		command.GroupID = group
		root.AddCommand(command)
		return
	}
	parent, _, _ := root.Find([]string{first})
	if parent == root {
		parent = newParent(first, ops.Parents[first])
		parent.GroupID = group
		root.AddCommand(parent)
	}
	parent.AddCommand(command)
}

// newParent returns a command that only has subcommands.
func newParent(name, summary string) *cobra.Command {
	return &cobra.Command{
		Use:   name + " COMMAND",
		Short: summary,
		Args:  cobra.ArbitraryArgs,

		// An unknown command is the thing to report, not the flags that follow it.
		FParseErrWhitelist:         cobra.FParseErrWhitelist{UnknownFlags: true},
		SuggestionsMinimumDistance: 2,

		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				command.SetOut(command.ErrOrStderr())
				printHelp(command, nil)
				return status(statusError)
			}
			// The word is not repeated: it may be a URL with a password, given without a command.
			if meant, ok := otherToolsNames[strings.ToLower(args[0])]; ok && !command.HasParent() {
				return fmt.Errorf("unknown command; did you mean percent %s?", meant)
			}
			if near := command.SuggestionsFor(args[0]); len(near) > 0 {
				return fmt.Errorf("unknown command; did you mean %s %s?", command.CommandPath(), near[0])
			}
			if strings.ContainsAny(args[0], ":/%?") {
				return fmt.Errorf("the command comes first, as in percent decode TEXT or percent explain URL; see %s --help", command.CommandPath())
			}
			return fmt.Errorf("unknown command; see %s --help", command.CommandPath())
		},
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
