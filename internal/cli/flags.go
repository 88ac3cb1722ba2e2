package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/percent/percent/internal/ops"
)

func addOption(command *cobra.Command, option ops.Option, choices func() []string) {
	flags, name := command.Flags(), option.Flag()
	if on, ok := option.Value.(*bool); ok {
		flags.BoolVar(on, name, false, option.Doc)
		return
	}
	flags.Var(&textFlag{Option: option}, name, option.Doc)
	complete := cobra.NoFileCompletions
	if choices != nil {
		complete = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return choices(), cobra.ShellCompDirectiveNoFileComp
		}
	}
	_ = command.RegisterFlagCompletionFunc(name, complete) // fails only for a flag that is not there
}

// A textFlag is an option that takes a value. The value is never split at commas,
// and a second one never replaces the first in silence.
type textFlag struct {
	ops.Option
	given bool
}

func (f *textFlag) Type() string { return cmp.Or(f.Arg, "TEXT") }
func (*textFlag) String() string { return "" }

func (f *textFlag) Set(text string) error {
	if f.given && !f.Repeats() {
		return errors.New("takes one value, and is given twice")
	}
	f.given = true
	f.Option.Set(text)
	return nil
}
