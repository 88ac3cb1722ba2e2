// Package job is what lies between an operation and the front ends that run it:
// the kinds of work on one record, their faults, and their results as JSON.
package job

import "github.com/percent/percent/internal/render"

// A Job is a prepared operation: a [Transform], a [Codec], a [Detailed], an
// [Extract] or a [Report]. It is safe for concurrent use.
//
// Both Append methods leave src unchanged and do not keep it. An error is a
// [*Fault]; the result stands only if [Stands] says so.
type Job interface {
	About() Traits

	// AppendText appends the result for one record, with no line end.
	AppendText(dst, src []byte, s *State) ([]byte, error)

	// AppendJSON appends it as one JSON object.
	AppendJSON(dst, src []byte, s *State) ([]byte, error)
}

// Traits tell a front end what a job's records are, and what to do with one that it has no answer for.
type Traits struct {
	Reads    Reading
	Fallback Fallback

	// A record or a result that is a JSON object stands in a row of JSON as one, and not as a string.
	TakesObject, GivesObject bool
}

// About returns t, and so gives each kind of job that method.
func (t Traits) About() Traits { return t }

// A Reading says what a job takes a record to be.
type Reading uint8

// The readings.
const (
	Data Reading = iota // every byte counts
	Link                // white space around it does not count, and alone is a blank line
	URL                 // a Link that is not a table's row or a line of JSON
)

// A Fallback is what stands for a bad record in a run that keeps going.
type Fallback uint8

// The fallbacks.
const (
	Copy     Fallback = iota // the record, unchanged
	Blank                    // nothing, as the record would be taken for a result; JSON still has it
	Withhold                 // nothing even in JSON, as the job hides or removes secrets
	Unneeded                 // the job is a codec that refuses nothing
)

// A State is what one goroutine needs to run jobs. The zero State is ready to use.
type State struct {
	Style render.Style
	Place Place // of the record, if it comes from a file

	Noes int64 // counts the verdicts that do not hold

	values Values
}

// ResultLen returns the size of the last result that AppendJSON put in a string.
func (s *State) ResultLen() int { return len(s.values.data) }

// Held returns how much memory s keeps for the next record.
func (s *State) Held() int { return cap(s.values.data) }

// A Place is a line of a file. The zero Place is none.
type Place struct {
	File   string
	Line   int64
	Offset int64 // of the record in its line, if it is a table's cell
}

// A Func appends the result for src to dst.
type Func func(dst, src []byte) ([]byte, error)

// Text returns j's AppendText for one state, with as few calls in between as there can be.
func Text(j Job, s *State) Func {
	switch j := j.(type) {
	case Transform:
		return j.Apply
	case Detailed:
		return j.Apply
	case Extract:
		if take, ends := j.Take, make([]End, 1); len(j.Names) == 1 {
			return func(dst, src []byte) ([]byte, error) { return take(dst, src, ends) }
		}
	case Report: // this call is direct, unlike the one below
		return func(dst, src []byte) ([]byte, error) { return j.AppendText(dst, src, s) }
	}
	return func(dst, src []byte) ([]byte, error) { return j.AppendText(dst, src, s) }
}

// A Transform turns a record into other bytes.
type Transform struct {
	Traits
	Apply Func
}

// AppendText implements [Job].
func (t Transform) AppendText(dst, src []byte, _ *State) ([]byte, error) { return t.Apply(dst, src) }

// AppendJSON implements [Job].
func (t Transform) AppendJSON(dst, src []byte, s *State) (_ []byte, err error) {
	s.values.data, err = t.Apply(s.values.data[:0], src)
	if !Stands(err) {
		return dst, err
	}
	return append(AppendField(append(dst, '{'), OutputField, s.values.data), '}'), err
}

// A Step transforms one piece of a record that is too long to hold, and returns
// how much of src it has dealt with. What it leaves, which must be little, comes
// again at the start of the next piece. It leaves nothing of the last piece.
//
// On a [*Fault], whose offset counts from the start of src, out holds the result
// for src[:read].
type Step = func(dst, src []byte, last bool) (out []byte, read int, err error)

// A Codec is a Transform that also takes a record of any length, and many at once.
type Codec struct {
	Transform

	// Stream starts one record.
	Stream func() Step

	// Block returns a faster way to transform records that each end in separator,
	// in the input and in the output, or nil if there is none. After any error the
	// records go through Apply one by one.
	Block func(separator byte) Func
}

// A Detailed is a Transform whose JSON is a report, which says more.
type Detailed struct {
	Transform
	Details Describer
}

// AppendJSON implements [Job].
func (d Detailed) AppendJSON(dst, src []byte, s *State) ([]byte, error) {
	return Report{Describe: d.Details}.AppendJSON(dst, src, s)
}

// A Based makes the job for records that are relative to base. The job may
// point into base. An error's offset counts from the start of base.
type Based func(base []byte) (Job, error)
