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
	// Excel takes the separator from a first line such as "sep=;".
	end := indexFrom(text, 0, l.lineEnd)
	if named, ok := bytes.CutPrefix(text[:trimReturns(text, 0, end)], []byte("sep=")); ok && l.quotes && len(named) == 1 && CanSeparate(named[0]) {
		separators, start = named, min(end+1, len(text))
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

// openEmpty deals with an input whose first rows are all blank.
func (l *Layout) openEmpty(r *reading, size int) error {
	if l.dialect = r.dialect; size > maxHeadLen {
		return &Error{Problem: "the input starts with megabytes of blank lines", Hint: "remove them"}
	}
	return nil
}

func (l *Layout) read(text []byte, at int, atEOF bool) *reading {
	r := &reading{dialect: l.dialect}
	for n := 0; n < maxHeadRows && at <= maxHeadLen && (at < len(text) || !atEOF); {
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
		if at = row.next; !isBlank(text[row.start:row.end]) {
			r.rows = append(r.rows, row)
			n++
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

// openByShape goes by the number of cells in each row, since there is no name to look for.
func (l *Layout) openByShape(text []byte, start int, readings []*reading) (Head, error) {
	column, _ := columnNumber(l.options.Field)
	_, baseIsNumber := columnNumber(l.options.Base)
	hasHeader := l.options.Header || l.options.Base != "" && !baseIsNumber
	best, width := readings[0], 0
	if hasHeader || l.options.Field == "" || len(readings) > 1 && !isPlain(readings, column) {
		if !allSettled(readings) {
			return Head{}, ErrShortHead
		}
		var tied bool
		if best, width, tied = mostRegular(readings); tied && width > column {
			return Head{}, &Error{Offset: start, Problem: "the rows can be split at more than one separator", Hint: "name it with --separator"}
		}
	}
	l.dialect = best.dialect
	if l.options.Field == "" && width > 1 {
		return Head{}, l.fieldNeeded(best.names(text, width), start)
	}
	if hasHeader {
		return l.useHeader(text, best.firstWith(width))
	}
	if l.options.Field == "" && isURLHeading(best.names(text, 1)[0]) {
		return l.useHeader(text, best.rows[0].extent)
	}
	if l.options.Field == "" {
		l.width = 1
	}
	return Head{Len: start, HeaderEnd: -1}, l.findColumns(start)
}

// isPlain reports whether the first row reaches the column with commas and has
// no other separator, so that the rows below it need not be waited for.
func isPlain(readings []*reading, column int) bool {
	for i, r := range readings {
		if len(r.rows) == 0 || i > 0 && r.rows[0].cells > 1 && r.rows[0].sound {
			return false
		}
	}
	return readings[0].rows[0].sound && readings[0].rows[0].cells > max(column, 1)
}

func allSettled(readings []*reading) bool {
	return !slices.ContainsFunc(readings, func(r *reading) bool { return !r.settled })
}

// mostRegular returns the reading in which most rows have the same number of
// cells, and that number. It is 1 unless at least half of the rows have more.
func mostRegular(readings []*reading) (best *reading, width int, tied bool) {
	best, width = readings[0], 1
	bestCount := 0
	for _, r := range readings {
		counts, split := map[int]int{}, 0
		for _, row := range r.rows {
			if row.cells > 1 && row.sound {
				counts[row.cells]++
				split++
			}
		}
		if 2*split <= len(r.rows) {
			continue
		}
		for _, row := range r.rows {
			switch order := cmp.Or(cmp.Compare(counts[row.cells], bestCount), cmp.Compare(row.cells, width)); {
			case order > 0:
				best, width, bestCount, tied = r, row.cells, counts[row.cells], false
			case order == 0 && r != best && width > 1:
				tied = true
			}
		}
	}
	return best, width, tied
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
