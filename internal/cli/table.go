package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/internal/records"
	"github.com/percent/percent/internal/table"
)

// tableFlags make one field of each row the record.
type tableFlags struct {
	format, field, separator, baseField string
	into                                []string
	header, only, exactCells            bool

	based job.Based
}

const linesFormat = "lines"

func formatNames() []string { return append([]string{linesFormat}, table.Names()...) }

func (t *tableFlags) add(command *cobra.Command, op *ops.Op) {
	addOption(command, ops.Option{Name: "format", Value: &t.format, Arg: "NAME",
		Doc: "read lines, csv, tsv, jsonl, or a combined, w3c or cloudfront log; a file's extension sets it too"}, formatNames)
	for _, option := range []ops.Option{
		{Name: "field", Value: &t.field, Arg: "NAME", Doc: "take this field of each row: a column's name or number, a JSON key or a JSON Pointer"},
		{Name: "base_field", Value: &t.baseField, Arg: "NAME", Doc: "take each row's base from this field"},
		{Name: "into", Value: &t.into, Arg: "NAME", Doc: "add the result as a new last field, in place of replacing the field"},
		{Name: "only", Value: &t.only, Doc: "print the results alone, a line for each row"},
		{Name: "header", Value: &t.header, Doc: "the table has a header, although --field is not a name"},
		{Name: "separator", Value: &t.separator, Arg: "CHAR", Doc: "what splits a row, if it is not a comma, a semicolon or a tab"},
		{Name: "exact_cells", Value: &t.exactCells, Doc: "put no ' before a cell that a spreadsheet would take for a formula"},
	} {
		if option.Name != "base_field" || op.TakesBases() {
			addOption(command, option, nil)
		}
	}
}

// asksForTable reports whether a flag is given that means nothing for lines.
func (t *tableFlags) asksForTable() bool {
	return t.field != "" || t.baseField != "" || t.separator != "" || len(t.into) > 0 || t.header || t.exactCells
}

// checkTableFlags refuses what cannot be meant, whatever the input.
func (c *opCommand) checkTableFlags(operands []string) error {
	t, format := &c.table, table.Named(c.table.format)
	_, separatorErr := t.separatorByte()
	isTable := format != 0 || t.asksForTable()
	switch {
	case format == 0 && t.format != "" && !strings.EqualFold(t.format, linesFormat):
		return fmt.Errorf("unknown format; choose from %s", strings.Join(formatNames(), ", "))
	case isTable && len(operands) > 0:
		return errors.New("a table or a log comes from standard input or a file, not from an operand; put -f before a file's name")
	case isTable && (c.raw || c.nul):
		return errors.New("--raw and -0 do not go with a table or a log")
	case t.only && len(t.into) > 0:
		return errors.New("--into and --only exclude each other")
	case format.IsLog() && len(t.into) > 0:
		return errors.New("a log is only read, so it takes no --into")
	case strings.Trim(t.field, "0") == "" && t.field != "" && format != table.JSONL:
		return errors.New("columns are numbered from 1; for an item of a JSON array, write --field /0")
	}
	return separatorErr
}

func (t *tableFlags) separatorByte() (byte, error) {
	switch s := t.separator; {
	case s == "":
		return 0, nil
	case s == `\t` || strings.EqualFold(s, "tab"):
		return '\t', nil
	case len(s) == 1 && table.CanSeparate(s[0]):
		return s[0], nil
	}
	return 0, errors.New("--separator takes the word tab, or one ASCII character other than a quote, a space or a line end")
}

// prepare returns the job. With --base-field each row gets its own, and this one shows what kind they are.
func (c *opCommand) prepare() (_ job.Job, err error) {
	holds := table.Options{Format: table.Named(c.table.format), Field: c.table.field}.Holds()
	for _, option := range ops.Options(c.options) {
		switch value, _ := option.Value.(*string); {
		case value == nil:
		case option.Name == "as":
			*value = cmp.Or(*value, holds)
		case option.Name == "value_of":
			*value = cmp.Or(*value, c.table.field)
		case option.Name == "base" && *value != "" && c.table.baseField != "":
			return nil, errors.New("--base and --base-field exclude each other")
		}
	}
	if c.table.baseField == "" {
		return c.op.Prepare(c.options)
	}
	c.table.based, err = c.op.PrepareBased(c.options)
	if err != nil {
		return nil, err
	}
	return c.table.based([]byte("https://example.com/"))
}

// tableFraming returns the framing of the file at path, or nil if it is read as lines.
func (c *opCommand) tableFraming(path string, prepared job.Job) (records.Framing, error) {
	t, format := &c.table, c.formatOf(path)
	if !t.asksForTable() {
		if framing, ok := c.lineFraming(format, prepared.About()); ok {
			return framing, nil
		}
	}
	switch {
	case format == 0 && isWorkbook(path):
		return nil, errors.New("a workbook cannot be read; save the sheet as CSV")
	case format == 0:
		return nil, fmt.Errorf("a field needs a table or a log; give a --format: %s", strings.Join(table.Names(), ", "))
	case t.separator != "" && !format.IsDelimited():
		return nil, errors.New("--separator is for csv and tsv")
	}
	return c.newTable(format, prepared)
}

// formatOf returns the format that the flag or else the file's name gives, or 0 for lines.
func (c *opCommand) formatOf(path string) table.Format {
	if c.table.format != "" || c.raw || c.nul || c.op.Input != ops.Records {
		return table.Named(c.table.format)
	}
	return table.OfFile(records.Unpacked(path))
}

func isWorkbook(path string) bool {
	return slices.Contains([]string{".xlsx", ".xls", ".ods"}, strings.ToLower(filepath.Ext(path)))
}

// lineFraming reports whether, with no field named, each whole line of a format is
// the record. The framing is nil for plain lines.
func (c *opCommand) lineFraming(format table.Format, traits job.Traits) (_ records.Framing, ok bool) {
	switch {
	case format == 0, format == table.JSONL && traits.TakesObject:
		return nil, true
	case c.table.only:
		return nil, false
	case c.op.Output == ops.KeptLines:
		return nil, !format.IsDelimited() // there, a secret would seem to run on into the next cells
	case traits.Fallback != job.Unneeded: // the job does not take any text
		return nil, false
	case format == table.Combined:
		return records.LogLines, true
	}
	return nil, c.table.format == "" // a file's name alone does not make it a table
}

// newTable decides where the results go.
func (c *opCommand) newTable(format table.Format, prepared job.Job) (records.Framing, error) {
	t := &c.table
	separator, _ := t.separatorByte() // checked with the other flags
	framing := &records.Table{
		Options: table.Options{
			Format: format, Field: t.field, Base: t.baseField, Header: t.header,
			Separator: separator, Added: t.into, Objects: prepared.About().TakesObject,
		},
		Based:      t.based,
		ExactCells: t.exactCells,
	}
	// A report in the field's place would lose the value that it is about.
	_, isReport := prepared.(job.Report)
	framing.Only = t.only || format.IsLog() || len(t.into) == 0 && (c.json || isReport)

	results := 1
	if extract, ok := prepared.(job.Extract); ok && !framing.Only && !c.json {
		results = len(extract.Names)
		if len(t.into) == 0 {
			framing.Added = extract.Names
		}
	}
	if len(t.into) > 0 && len(t.into) != results {
		return nil, fmt.Errorf("give --into once for each result: %d times, not %d", results, len(t.into))
	}
	if names := slices.Sorted(slices.Values(framing.Added)); len(slices.Compact(names)) < len(framing.Added) {
		return nil, errors.New("two new fields would have the same name; give --into once for each")
	}
	return framing, nil
}
