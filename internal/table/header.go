package table

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// The header is among this many rows, and starts within this many bytes.
	maxHeadRows = 100
	maxHeadLen  = 4 << 20

	// maxColumns bounds the names that are held. A spreadsheet has at most 16,384.
	maxColumns = 1 << 16
)

// A reading is the first rows of a table under one separator.
type reading struct {
	dialect
	rows    []headRow // without the blank ones
	settled bool      // more text would add no row
}

type headRow struct {
	extent
	named bool // a cell has the field's name
	title bool // it has one cell with text, or a label such as "Filter:"
	sound bool // no cell has text after its closing quote
}

// findHeader sets the separator and the columns of a CSV or TSV file.
func (l *Layout) findHeader(text []byte, atEOF bool) (Head, error) {
	start, separators := 0, []byte{',', ';', '\t'}
	if l.options.Format == TSV {
		separators = []byte{'\t'}
	}
	if separator, n := l.declaredSeparator(text); n > 0 {
		separators, start = []byte{separator}, n
	}
	if l.options.Separator != 0 {
		separators = []byte{l.options.Separator}
	}
	readings := make([]*reading, len(separators))
	for i, separator := range separators {
		l.separator = separator
		readings[i] = l.read(text, start, atEOF)
	}
	if len(readings[0].rows) == 0 && readings[0].settled {
		return Head{Len: start, HeaderEnd: -1}, l.openEmpty(readings[0], len(text))
	}
	if _, isNumber := columnNumber(l.options.Field); isNumber || l.options.Field == "" {
		return l.openByShape(text, start, readings)
	}
	head, err := l.openByName(text, readings)
	if !l.quotes && l.names == nil && err != nil && !errors.Is(err, ErrShortHead) {
		// TSV has no quoting, unless its header shows that it has, as R's does.
		l.quotes = true
		return l.findHeader(text, atEOF)
	}
	return head, err
}

// declaredSeparator reads a first line such as "sep=;", as Excel does, and returns its length or 0.
func (l *Layout) declaredSeparator(text []byte) (separator byte, n int) {
	end := indexFrom(text, 0, l.lineEnd)
	named, ok := bytes.CutPrefix(text[:trimReturns(text, 0, end)], []byte("sep="))
	if !ok || !l.quotes || len(named) != 1 || !CanSeparate(named[0]) {
		return 0, 0
	}
	return named[0], min(end+1, len(text))
}

// openEmpty deals with an input whose first rows are all blank.
func (l *Layout) openEmpty(r *reading, size int) error {
	l.dialect = r.dialect
	if size > maxHeadLen {
		return &Error{Problem: "the input starts with megabytes of blank lines", Hint: "remove them"}
	}
	return nil
}

// read splits the first rows from the given offset on, with the layout's present separator.
func (l *Layout) read(text []byte, at int, atEOF bool) *reading {
	r := &reading{dialect: l.dialect}
	for len(r.rows) < maxHeadRows && at <= maxHeadLen && (at < len(text) || !atEOF) {
		var whole bool
		row, filled := headRow{sound: true}, 0
		row.extent, whole = l.split(text, at, atEOF, func(column int, cell Cell, _ int, trailed bool) {
			name := cellName(text, cell)
			filled += min(len(name), 1)
			row.title = row.title || column == 0 && bytes.HasSuffix(name, []byte(":"))
			row.named = row.named || sameName(name, l.options.Field)
			row.sound = row.sound && !trailed
		})
		if !whole {
			return r
		}
		row.title = row.title || filled < 2
		at = row.next
		if !isBlank(text[row.start:row.end]) {
			r.rows = append(r.rows, row)
		}
	}
	r.settled = true
	return r
}

// openByName takes the first row that has the field's name for the header. A
// row that looks like a title gives way to a later one that does not.
func (l *Layout) openByName(text []byte, readings []*reading) (Head, error) {
	var best *reading
	var header headRow
	isBetter := func(row headRow) bool {
		if row.title != header.title {
			return header.title
		}
		return cmp.Or(cmp.Compare(row.start, header.start), cmp.Compare(header.cells, row.cells)) < 0
	}
	for _, r := range readings {
		for _, row := range r.rows {
			if row.named && row.sound && row.unclosed < 0 && (best == nil || isBetter(row)) {
				best, header = r, row
			}
		}
	}
	if (best == nil || header.title) && !allSettled(readings) {
		return Head{}, ErrShortHead
	}
	if best == nil {
		return Head{}, l.noHeader(text, readings)
	}
	l.dialect = best.dialect
	return l.useHeader(text, header.extent)
}

// firstWith returns the first row with at least the given number of cells.
func (r *reading) firstWith(width int) extent {
	i := slices.IndexFunc(r.rows, func(row headRow) bool { return row.cells >= width })
	return r.rows[max(i, 0)].extent
}

// names returns the cells of the row that looks like the header.
func (r *reading) names(text []byte, width int) []string {
	return r.cellNames(text, r.firstWith(width))
}

// cellNames returns at least one name.
func (d dialect) cellNames(text []byte, row extent) []string {
	names := []string{""}
	d.split(text[:row.next], row.start, true, func(column int, cell Cell, _ int, _ bool) {
		if column < maxColumns {
			names = append(names[:column], string(cellName(text, cell)))
		}
	})
	return names
}

func cellName(text []byte, cell Cell) []byte {
	name := text[cell.Start:cell.End]
	if cell.escaped {
		name = appendUnquoted(nil, name)
	}
	return bytes.TrimSpace(name)
}

func (l *Layout) useHeader(text []byte, header extent) (Head, error) {
	if header.unclosed >= 0 {
		return Head{}, errUnclosed(header.unclosed)
	}
	l.names, l.width = l.cellNames(text, header), header.cells
	return Head{Len: header.next, HeaderEnd: header.end}, l.findColumns(header.start)
}

// noHeader says why no row has the field's name.
func (l *Layout) noHeader(text []byte, readings []*reading) error {
	best, width, _ := mostRegular(readings)
	header := best.firstWith(width)
	for _, row := range best.rows {
		if row.unclosed >= 0 && row.start <= header.start {
			return errUnclosed(row.unclosed)
		}
	}
	names := best.cellNames(text, header)
	err := errNoColumn(l.options.Field, names, header.start)
	switch first := text[header.start:header.end]; {
	case bytes.IndexByte(first, 0) >= 0:
		err.Hint = hintNotText
	case l.options.Format == TSV && width == 1 && bytes.ContainsAny(first, ",;"):
		err.Hint += "; if commas or semicolons split the cells, use --format csv"
	case !utf8.Valid(first):
		err.Hint += "; the header is not UTF-8, so give the column's number, and --header"
	case width == 1 && strings.ContainsAny(names[0], "|: "):
		err.Hint += "; if that is several, name what splits them with --separator"
	}
	return err
}

func allSettled(readings []*reading) bool {
	return !slices.ContainsFunc(readings, func(r *reading) bool { return !r.settled })
}
