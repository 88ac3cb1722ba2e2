package job

import (
	"errors"
	"fmt"
	"strings"
)

// A Fault says what is wrong with a record, or with the options. It never holds
// the user's text, since URLs carry passwords.
//
// Problem and Hint name an option as in "use {--js-escape}", and each front end
// spells that its own way.
type Fault struct {
	Offset   int64 // in bytes from the start of the record
	Problem  string
	Hint     string // what to try
	Severity Severity
}

// A Severity says what a fault means for the result.
type Severity uint8

// The severities.
const (
	Error   Severity = iota // there is no result
	Warning                 // the result stands, and the fault is worth telling
	Notice                  // the same, but worth telling only once in a run
)

// Faultf returns a fault in the options.
func Faultf(format string, args ...any) error { return &Fault{Problem: fmt.Sprintf(format, args...)} }

// AsFault returns err as a fault: at the start of the record, if it has no offset.
func AsFault(err error) *Fault {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault
	}
	return &Fault{Problem: err.Error()}
}

// Stands reports whether there is a result beside err.
func Stands(err error) bool { return err == nil || AsFault(err).Severity != Error }

// A Spelling returns what a front end calls an option, given its flag without the
// dashes in front, and whether the front end has that option at all.
type Spelling func(flag string) (spelled string, ok bool)

// Error returns the message as the command spells it.
func (f *Fault) Error() string {
	return f.Message(func(flag string) (string, bool) { return "--" + flag, true })
}

// Message returns the problem and the hint. It leaves out a hint that names an
// option which the front end lacks.
func (f *Fault) Message(spelling Spelling) string {
	problem, _ := spell(f.Problem, spelling)
	if hint, ok := spell(f.Hint, spelling); ok && hint != "" {
		return problem + "; " + hint
	}
	return problem
}

func spell(text string, spelling Spelling) (spelled string, known bool) {
	for known = true; ; {
		before, rest, _ := strings.Cut(text, "{--")
		flag, after, found := strings.Cut(rest, "}")
		if !found {
			return spelled + text, known
		}
		name, ok := spelling(flag)
		spelled, text, known = spelled+before+name, after, known && ok
	}
}
