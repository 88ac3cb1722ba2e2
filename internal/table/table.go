// Package table finds where a field lies in each row of a table or a log, so
// that a caller can replace it and copy every other byte.
//
// [Open] reads the head of an input, and returns its [Layout]. The layout cuts
// the rest into blocks of whole rows, a [Scanner] walks the rows of one block,
// and a [Writer] makes a value fit to stand in a cell.
package table

import (
	"errors"
	"strings"

	"github.com/percent/percent/internal/kernel"
)

// Options say what to look for in an input.
type Options struct {
	Format    Format
	Field     string   // a name, a column's number or a JSON Pointer; empty if there is one column
	Base      string   // a second field, if any
	Header    bool     // there is a header, although Field is no name
	Separator byte     // one that [CanSeparate], or zero if it is to be found
	Added     []string // the names of the fields that the caller will add
	Objects   bool     // the field of a JSON row may be an object, whose text is then the value
}

// Holds returns "target" if the field is a log's request target, "query" if it
// is a query without its '?', and otherwise "".
func (o Options) Holds() string {
	if !o.Format.IsLog() {
		return ""
	}
	switch strings.ToLower(strings.TrimSpace(o.Field)) {
	case "target", "cs-uri", "cs-uri-stem":
		return "target"
	case "cs-uri-query":
		return "query"
	}
	return ""
}

// A Layout says how the rows of one input are read. It never changes, so
// several scanners can share it.
type Layout struct {
	options Options
	dialect
	finder *kernel.Finder

	width       int      // the number of columns, or 0 if no header gives it
	field, base int      // columns count from 0; base is -1 if there is none
	paths       []path   // for JSON: the field, the base, and then each added key
	names       []string // of the columns, or of the first JSON row's keys
}

// LineEnd returns the byte that ends a line: LF, or CR in a file that has no LF.
func (l *Layout) LineEnd() byte { return l.lineEnd }

// A Head is what comes before the first row of data.
type Head struct {
	Len       int // with any title rows and the header
	HeaderEnd int // where a new name goes, or -1 if there is no header
}

// An Error says what is wrong with an input. It never holds a row's data.
type Error struct {
	Offset  int // in the head or the block
	Problem string
	Hint    string // what to try
}

func (e *Error) Error() string {
	if e.Hint == "" {
		return e.Problem
	}
	return e.Problem + "; " + e.Hint
}

// ErrShortHead means that [Open] has to see more of the input.
var ErrShortHead = errors.New("table: more input is needed")

// Open finds the layout of the input that starts with text, which is all of it
// if atEOF is set, and has no byte-order mark. It asks for no more text than it
// needs. An error is an [*Error] or [ErrShortHead].
func Open(text []byte, atEOF bool, options Options) (*Layout, Head, error) {
	head := Head{HeaderEnd: -1}
	l := &Layout{options: options, base: -1}
	l.quotes = options.Format == CSV
	var known bool
	l.lineEnd, known = findLineEnd(text, atEOF, l.quotes)
	if !known {
		return nil, head, ErrShortHead
	}
	var err error
	switch options.Format {
	case CSV, TSV:
		head, err = l.findHeader(text, atEOF)
	case JSONL:
		err = l.openJSON(text, atEOF)
	case Combined:
		err = l.openCombined()
	case W3C, CloudFront:
		err = l.openW3C(text, atEOF)
	}
	if err != nil {
		return nil, head, err
	}
	if l.finder == nil {
		l.finder = newDelimitedFinder(l.dialect)
	}
	return l, head, nil
}

// findLineEnd returns CR for a text whose first lines end in nothing else, as
// Excel's "CSV (Macintosh)" does.
func findLineEnd(text []byte, atEOF, quotes bool) (lineEnd byte, known bool) {
	const enough = 64 << 10
	lineEnd = '\n'
	quoted := false
	for i, c := range text {
		switch {
		case c == '"' && quotes && (quoted || i == 0 || isSeparator(text[i-1]) || text[i-1] == '"'):
			quoted = !quoted
		case c == '\n' && !quoted:
			return '\n', true
		case i >= enough:
			return lineEnd, true
		case c == '\r' && !quoted:
			lineEnd = '\r'
		}
	}
	return lineEnd, atEOF
}

// isSeparator reports whether c commonly comes before a cell.
func isSeparator(c byte) bool { return c == ',' || c == ';' || c == '|' || c <= ' ' }
