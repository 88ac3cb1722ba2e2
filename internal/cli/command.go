package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/internal/records"
)

// An opCommand is an operation and what the command line says about running it.
type opCommand struct {
	op      *ops.Op
	options any
	second  *string // the option that the second operand fills

	files                            []string
	nul, raw, json, keepGoing, stats bool
	table                            tableFlags
}

func newOpCommand(op *ops.Op) *cobra.Command {
	c := &opCommand{op: op, options: op.NewOptions()}
	command := &cobra.Command{
		Use:               c.usage(),
		Short:             op.Summary,
		Long:              op.Help,
		Args:              c.checkOperands,
		RunE:              c.run,
		ValidArgsFunction: cobra.NoFileCompletions,

		DisableFlagsInUseLine: true,
	}
	command.Flags().SortFlags = false
	for _, option := range ops.Options(c.options) {
		if option.Name == op.SecondOperand {
			c.second, _ = option.Value.(*string)
		} else {
			addOption(command, option, op.Choices[option.Name])
		}
	}
	c.addRecordFlags(command.Flags())
	if op.Input == ops.Records {
		c.table.add(command, op)
	}
	return command
}

func (c *opCommand) usage() string {
	name := strings.ToUpper(cmp.Or(c.op.InputName, "input"))
	operands := map[ops.Input]string{
		ops.Records:       "[" + name + "...]",
		ops.WholeInput:    "[" + name + "]",
		ops.OptionalInput: "[" + name + "]",
		ops.OneOperand:    name + " " + strings.ToUpper(c.op.SecondOperand),
	}
	return strings.TrimSpace(c.op.Name[strings.LastIndex(c.op.Name, " ")+1:] + " [flags] " + operands[c.op.Input])
}

func (c *opCommand) addRecordFlags(flags *pflag.FlagSet) {
	if c.op.Input == ops.Records || c.op.Input == ops.WholeInput {
		flags.VarP(&textFlag{Option: ops.Option{Arg: "FILE", Value: &c.files}}, "file", "f", "read `FILE`, unpacking .gz and .zst; repeatable; - is standard input")
		flags.BoolVar(&c.raw, "raw", false, "take all input as one value, byte for byte, and add no newline")
	}
	if c.op.Input == ops.Records {
		flags.BoolVarP(&c.nul, "null", "0", false, "records end in NUL, in and out")
		flags.BoolVar(&c.keepGoing, "keep-going", false, "report a bad record, copy it or leave it blank, and carry on")
		flags.BoolVar(&c.stats, "stats", false, "print the number of records and their sizes on standard error")
	}
	flags.BoolVar(&c.json, "json", false, "write JSON Lines")
}

func (c *opCommand) checkOperands(command *cobra.Command, operands []string) error {
	least, most := 0, 1
	switch {
	case c.raw && c.nul:
		return errors.New("--raw and -0 exclude each other")
	case len(c.files) > 0 && len(operands) > 0:
		return errors.New("give operands or -f, not both; repeat -f for each file")
	case c.op.Input == ops.Records && !c.raw:
		return nil
	case c.op.Name == "build" && len(operands) > 0:
		return errors.New("build starts from nothing and takes no operand; to change a URL, use percent edit with the same flags")
	case c.op.Input == ops.NoInput:
		most = 0
	case c.second != nil:
		least, most = 2, 2
	case c.op.Input == ops.OneOperand:
		least = 1
	}
	if len(operands) < least || len(operands) > most {
		takes := [...]string{"no operand", "one value", "two operands"}[most]
		return fmt.Errorf("%s takes %s here, not %d; see %s --help", c.op.Name, takes, len(operands), command.CommandPath())
	}
	return nil
}

func (c *opCommand) run(command *cobra.Command, operands []string) error {
	if c.second != nil {
		*c.second, operands = operands[1], operands[:1]
	}
	if err := c.checkTableFlags(operands); err != nil {
		return err
	}
	prepared, err := c.prepare()
	if err != nil {
		return err
	}
	console := newConsole(command)
	run := &records.Run{
		Job:       prepared,
		JSON:      c.json,
		KeepGoing: c.keepGoing,
		Out:       command.OutOrStdout(),
		Style:     console.style,
		Notify:    func(faults []*records.RecordError) { complain(console, faults...) },
		OnBulk:    console.widenPipes,
	}
	run.Framing, run.Terminator = c.framing(len(operands) > 0 || console.style.Terminal)
	switch {
	case len(operands) > 0:
		values := make([][]byte, len(operands))
		for i, operand := range operands {
			values[i] = []byte(operand)
		}
		err = run.Operands(values)
		c.remarkOnFileName(operands, prepared, console)
	case c.op.Input == ops.OptionalInput || c.op.Input == ops.NoInput:
		err = run.Operands([][]byte{nil})
	default:
		err = c.readFiles(run, console)
	}
	if n := run.Totals.Guarded; n > 0 {
		complain(console, fmt.Errorf("cells that got a ' in front, so that a spreadsheet does not take them for formulas: %d; --exact-cells leaves it out", n))
	}
	if err != nil {
		return err
	}
	return c.conclude(run.Totals, console)
}

// framing returns how the input is cut, and what follows each result. Only a
// file or a pipe can have its own line ends kept.
func (c *opCommand) framing(needsLineEnds bool) (framing records.Framing, terminator string) {
	framing, terminator = records.Lines, "\n"
	switch {
	case c.nul:
		framing, terminator = records.NUL, "\x00"
	case c.raw:
		framing, terminator = records.Raw, ""
	case c.op.Input == ops.WholeInput:
		framing = records.Raw
	case c.op.Output == ops.Exact:
		terminator = ""
	case c.op.Output == ops.KeptLines && !needsLineEnds && !c.json:
		framing, terminator = records.KeptLines, ""
	}
	if c.json {
		terminator = "\n"
	}
	return framing, terminator
}

// remarkOnFileName tells those who forgot -f. A file's name is common data for a
// codec, so there the remark is only for a person at a terminal.
func (c *opCommand) remarkOnFileName(operands []string, prepared job.Job, console *console) {
	mayBeData := prepared.About().Reads == job.Data && c.op.Output != ops.KeptLines
	if c.op.Input != ops.Records && c.op.Input != ops.WholeInput || mayBeData && (!console.style.Terminal || c.op.InputName == "path") {
		return
	}
	if operands[0] == "-" {
		complain(console, errors.New("the - was taken as it is; to read standard input, give no operand"))
	} else if info, err := os.Stat(operands[0]); err == nil && info.Mode().IsRegular() {
		complain(console, errors.New("the operand was taken as it is, but a file has this name; to read the file, put -f before it"))
	}
}

func (c *opCommand) conclude(totals records.Totals, console *console) error {
	if c.stats {
		_, err := fmt.Fprintf(console, "records: %d, bytes in: %d, bytes out: %d, growth: %+.1f%%\n",
			totals.Records, totals.BytesIn, totals.BytesOut, ops.Growth(totals.BytesIn, totals.BytesOut))
		if err != nil {
			return err
		}
	}
	switch {
	case totals.Faults > 0:
		return status(statusError)
	case totals.Noes > 0:
		return status(statusNo)
	}
	return nil
}
