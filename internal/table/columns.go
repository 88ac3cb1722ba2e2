package table

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const hintNotText = "the input has zero bytes, as a workbook or UTF-16 without a byte-order mark has; save it as UTF-8 text"

// columnNumber returns the column, counted from 0, that a field such as "2" stands for.
func columnNumber(field string) (column int, ok bool) {
	n, err := strconv.ParseUint(field, 10, 31)
	return max(int(n)-1, 0), err == nil && n > 0
}

func sameName(name []byte, field string) bool {
	return bytes.EqualFold(name, []byte(strings.TrimSpace(field)))
}

// HasColumn reports whether the header has the name, in any case.
func (l *Layout) HasColumn(name string) bool {
	return slices.ContainsFunc(l.names, func(have string) bool { return sameName([]byte(have), name) })
}

// findColumns looks the field and the base up among the names, whose row is at offset.
func (l *Layout) findColumns(offset int) (err error) {
	if l.options.Field != "" {
		l.field, err = l.findColumn(l.options.Field, offset)
	}
	if l.options.Base != "" && err == nil {
		l.base, err = l.findColumn(l.options.Base, offset)
	}
	return err
}

// findColumn prefers a name in the same case to one in another.
func (l *Layout) findColumn(field string, offset int) (int, error) {
	if column, ok := columnNumber(field); ok {
		if l.width > 0 && column >= l.width {
			return 0, errNoColumn(field, l.names, offset)
		}
		return column, nil
	}
	var alike, exact []int
	for column, name := range l.names {
		if name == strings.TrimSpace(field) {
			exact = append(exact, column)
		} else if sameName([]byte(name), field) {
			alike = append(alike, column)
		}
	}
	if len(exact) > 0 {
		alike = exact
	}
	switch len(alike) {
	case 0:
		return 0, errNoColumn(field, l.names, offset)
	case 1:
		return alike[0], nil
	}
	return 0, &Error{offset,
		fmt.Sprintf("columns %d and %d are both named %s", alike[0]+1, alike[1]+1, showName(field)),
		"give the column's number, and --header"}
}

func errNoColumn(field string, names []string, offset int) *Error {
	return &Error{offset, "no column is named " + showName(field), "the columns are " + listNames(names)}
}

func (l *Layout) fieldNeeded(names []string, offset int) *Error {
	return &Error{offset, "each row of this " + l.options.Format.String() + " input has several fields", "choose one with --field: " + listNames(names)}
}

// isURLHeading reports whether the first cell of a lone column is its name. The
// test is narrow, since a value that is taken for a name would be left as it is.
func isURLHeading(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == ' ' || r == '_' })
	if len(words) == 0 || len(words) > 3 || strings.ContainsAny(name, "%/.:?=") {
		return false
	}
	last := words[len(words)-1]
	return slices.Contains([]string{"url", "urls", "uri"}, last) ||
		len(words) == 1 && slices.Contains([]string{"link", "links", "href", "address"}, last)
}

// IsURLHeader reports whether a line is plainly the header of a CSV file with a column of URLs.
func IsURLHeader(line []byte) bool {
	if len(line) > maxColumns || bytes.ContainsAny(line, "?=") || bytes.Contains(line, []byte("://")) {
		return false
	}
	names := strings.FieldsFunc(string(line), func(r rune) bool { return r == ',' || r == ';' })
	return len(names) > 1 && slices.ContainsFunc(names, isURLHeading)
}

// listNames shows names for a message. The row that they come from may be data
// and hold a secret, so what does not look like a name is given by its number.
func listNames(names []string) string {
	const most = 50
	var shown []string
	for i, name := range names[:min(len(names), most)] {
		if isName(name) {
			shown = append(shown, strconv.Quote(name))
		} else {
			shown = append(shown, strconv.Itoa(i+1))
		}
	}
	if len(names) > most {
		shown = append(shown, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(shown, ", ")
}

func showName(name string) string {
	if !isName(name) {
		return "that"
	}
	return strconv.Quote(name)
}

func isName(name string) bool {
	return name != "" && utf8.RuneCountInString(name) <= 60 && !strings.ContainsAny(name, "=\x00") &&
		!strings.Contains(name, "://") && strings.LastIndexByte(name, '@') <= 0
}
