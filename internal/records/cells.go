package records

import (
	"bytes"
	"slices"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/table"
)

// This file knows what else people put in a column of URLs, and what may go wrong with its rows.

// notice tells something about the row in hand, once in a run.
func (r *rowWorker) notice(problem, hint string) {
	if !slices.Contains(r.noticed, problem) {
		r.note(&job.Fault{Problem: problem, Hint: hint, Severity: job.Notice})
	}
}

// noticeRagged is no error, since some programs write ragged rows. But the field may be out of place in one.
func (r *rowWorker) noticeRagged() {
	if r.scanner.Surplus {
		r.notice("this row has more cells than the header", "check that each cell with a separator in it is quoted")
	} else if r.value != nil {
		r.notice("this row has fewer cells than the header", "check that it is whole, and that no cell has a line break outside quotes")
	}
}

// isPlaceholder reports whether a cell is how a spreadsheet, a database or an analytics report says "none".
func isPlaceholder(cell []byte) bool {
	if len(cell) > len(" (not provided) ") {
		return false
	}
	return slices.Contains([]string{"-", "--", "N/A", "n/a", "#N/A", "NULL", `\N`, "(not set)", "(not provided)", "(none)", "(direct)", "(other)"},
		kernel.String(bytes.TrimSpace(cell)))
}

// checkCharset tells of a result that would leave a table in two charsets. JSON has its own rule.
func (r *rowWorker) checkCharset(result []byte) {
	if r.Format == table.JSONL || escape.IsASCII(result) {
		return
	}
	if r.validLen < 0 {
		r.validLen = kernel.ValidUTF8(r.block)
	}
	switch resultIsUTF8, tableIsUTF8 := kernel.ValidUTF8(result) == len(result), r.validLen == len(r.block); {
	case resultIsUTF8 && !tableIsUTF8:
		r.notice("this result is UTF-8, but other cells are not", "save the table as UTF-8 first, so that one charset reads all of it")
	case !resultIsUTF8 && tableIsUTF8:
		r.notice("this result is not UTF-8, but the table is", "name the charset of its escapes with {--charset}")
	}
}
