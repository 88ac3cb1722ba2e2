package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/internal/render"
)

// printHelp leads with the examples.
func printHelp(command *cobra.Command, _ []string) {
	var help strings.Builder
	section := func(title, body string) {
		if body != "" {
			fmt.Fprintf(&help, "\n%s%s\n", title, strings.TrimRight(body, "\n"))
		}
	}
	help.WriteString(command.Short + "\n")
	section("Examples:\n", Examples(command))
	section("Usage:\n  ", command.UseLine())
	section("", command.Long)
	for _, group := range command.Groups() {
		section(group.Title+":\n", listCommands(command, group.ID))
	}
	section("Commands:\n", listCommands(command, ""))
	section("Flags:\n", command.LocalFlags().FlagUsagesWrapped(100))
	command.Print(help.String())
}

func listCommands(parent *cobra.Command, group string) string {
	var list strings.Builder
	for _, command := range parent.Commands() {
		if command.GroupID == group && command.IsAvailableCommand() {
			fmt.Fprintf(&list, "  %-12s %s\n", command.Name(), command.Short)
		}
	}
	return list.String()
}

// Examples returns a command's examples. They are put together only when asked
// for, which keeps that out of start-up.
func Examples(command *cobra.Command) string {
	var blocks []string
	if command.Example != "" {
		return command.Example
	}
	name := strings.TrimPrefix(command.CommandPath(), "percent ")
	for _, op := range ops.All() {
		if op.Name != name && !strings.HasPrefix(op.Name, name+" ") {
			continue
		}
		for _, example := range op.Examples {
			block := "# " + example.Doc + "\n$ " + render.CommandLine(op.ExampleArgs(example)) + "\n" + example.Output
			blocks = append(blocks, "  "+strings.ReplaceAll(strings.TrimSpace(block), "\n", "\n  "))
		}
	}
	return strings.Join(blocks, "\n\n")
}

// flagError repeats no value, and nothing that may be an operand which starts with a dash.
func flagError(command *cobra.Command, err error) error {
	const dash = "put -- before an operand that starts with a dash"
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		switch name := unknown.GetSpecifiedName(); {
		case unknown.GetSpecifiedShortnames() != "":
			if word := unknown.GetSpecifiedShortnames(); command.Flags().Lookup(word) != nil {
				return fmt.Errorf("unknown flag; did you mean --%s?", word)
			}
			return fmt.Errorf("unknown flag -%.1s; see %s --help, or %s", name, command.CommandPath(), dash)
		case strings.Trim(name, "abcdefghijklmnopqrstuvwxyz-_") != "":
			return errors.New("unknown flag; " + dash)
		default:
			if near, ok := nearestFlag(command.Flags(), name); ok {
				return fmt.Errorf("%w; did you mean --%s?", err, near)
			}
		}
	}
	if _, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return errors.New("unknown flag; " + dash)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if err = invalid.Unwrap(); invalid.GetFlag().Value.Type() == "bool" {
			err = errors.New("takes no value")
		}
		err = fmt.Errorf("--%s %w", invalid.GetFlag().Name, err)
	}
	return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
}

// nearestFlag returns the flag that ends in name, as --default-scheme does in scheme, or else one that is spelled much like it.
func nearestFlag(flags *pflag.FlagSet, name string) (string, bool) {
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if i := slices.IndexFunc(names, func(flag string) bool { return strings.HasSuffix(flag, "-"+name) }); i >= 0 {
		return names[i], true
	}
	return ops.Nearest(name, names)
}

// otherToolsNames has the command for each name that people know from elsewhere.
var otherToolsNames = map[string]string{
	"urlencode": "encode", "url-encode": "encode", "rawurlencode": "encode", "quote": "encode", "escape": "encode",
	"encodeuricomponent": "encode", "quote_plus": "encode --set form", "encodeuri": "sanitize",
	"urldecode": "decode", "url-decode": "decode", "rawurldecode": "decode", "unquote": "decode", "unescape": "decode",
	"decodeuricomponent": "decode", "unquote_plus": "decode --plus", "decodeuri": "iri",
	"urlparse": "parse", "urlsplit": "parse", "split": "parse", "urljoin": "resolve", "join": "resolve",
	"canonicalize": "normalize", "validate": "check", "repair": "fix", "compare": "equal",
}
