package table

import (
	"cmp"
)

// This file finds the separator and the header of a table whose field is not given by name.

// openByShape goes by the number of cells in each row, since there is no name to look for.
func (l *Layout) openByShape(text []byte, start int, readings []*reading) (Head, error) {
	column, _ := columnNumber(l.options.Field)
	_, baseIsNumber := columnNumber(l.options.Base)
	hasHeader := l.options.Header || l.options.Base != "" && !baseIsNumber
	best, width := readings[0], 0
	separatorInDoubt := len(readings) > 1 && !isPlain(readings, column)
	if hasHeader || l.options.Field == "" || separatorInDoubt {
		if !allSettled(readings) {
			return Head{}, ErrShortHead
		}
		var tied bool
		best, width, tied = mostRegular(readings)
		if tied && width > column {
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
