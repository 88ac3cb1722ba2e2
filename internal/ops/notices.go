package ops

import (
	"strings"

	"github.com/percent/percent/internal/address"
	"github.com/percent/percent/internal/job"
)

// This file says when a record may not have been read as it was meant.

var noScheme = &job.Fault{
	Problem:  "this seems to start with a host, but with no scheme it is read as a path or a scheme",
	Hint:     "give {--default-scheme} https",
	Severity: job.Notice,
}

var (
	bareQuery  = &job.Fault{Problem: "this seems to be a query, but with no ? it is read as a path", Hint: "give {--as} query", Severity: job.Notice}
	urlAsQuery = &job.Fault{Problem: "this is a URL, and not its query alone", Hint: "leave out {--as} query", Severity: job.Notice}
	fromHTML   = &job.Fault{Problem: "the query has &amp; in place of &, which changes the key after it", Hint: "fix repairs that", Severity: job.Notice}
)

// isURLAsQuery reports whether what was read as a bare query is a web URL with a query.
func isURLAsQuery(ref reference) bool {
	text := ref.text[ref.hidden:]
	return ref.hidden == uint8(len("?")) && isWebURL(text) && strings.Contains(text, "?")
}

// notice returns what is to be told with the result.
func (r reference) notice() error {
	if r.doubtful {
		return noScheme
	}
	return nil
}

// paramNotice is notice for a job that looks at parameters.
func (r reference) paramNotice() error {
	switch {
	case isWebURL(r.text):
	case address.LooksLikeQuery(r.text):
		return bareQuery
	case isURLAsQuery(r):
		return urlAsQuery
	}
	return r.notice()
}
