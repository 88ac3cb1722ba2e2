// Package ops defines each operation once: its name, help, typed options and
// examples, and how to prepare it. The command and the API are both made from
// these definitions, and the package knows neither.
//
// To add an operation, write an options struct and a prepare function, join
// them with define, and list the result in registry.go. normalize.go is a
// transform to copy from, and token.go has reports.
package ops

import (
	"reflect"

	"github.com/percent/percent/internal/job"
)

// An Op is one operation.
type Op struct {
	Name     string // "encode", or "token normalize" for a subcommand
	Summary  string // one line, without a full stop
	Help     string // what follows the examples
	Examples []Example

	Input  Input
	Output Output

	// InputName is what usage lines call the input. The API takes it as well as "input".
	InputName string

	// SecondOperand is the JSON name of the option that the command takes as a
	// second operand rather than as a flag.
	SecondOperand string

	// Choices lists, by an option's JSON name, the values to offer for it.
	Choices map[string]func() []string

	// based, if set, prepares the operation for records that each have a base of their own.
	based func(options any) (job.Based, error)

	options reflect.Type
	prepare func(options any) (job.Job, error)
}

// Input says where the command finds an operation's records.
type Input uint8

// The kinds of input.
const (
	Records       Input = iota // each operand, or else each line
	WholeInput                 // the operand, or else all of the input as one value
	OneOperand                 // exactly one operand, besides any SecondOperand
	OptionalInput              // the operand, or else nil
	NoInput                    // always nil
)

// Output says what the command writes around the results.
type Output uint8

// The kinds of output.
const (
	Lines     Output = iota // a line for each record
	Exact                   // nothing: the results are data
	KeptLines               // nothing: each line comes to the codec with its line end, to be copied
)

// An Example is shown in the help, and tests run it through every interface.
type Example struct {
	Doc     string // what it shows, in a few words
	Options any    // a value of the operation's options struct, or nil
	Input   string
	Output  string // what the command prints, less the last newline; "" if too long to show
}

// define joins op to the function that prepares it from its options, a struct
// that [Option] describes.
func define[O any](op Op, prepare func(options O) (job.Job, error)) *Op {
	op.options = reflect.TypeFor[O]()
	op.prepare = func(options any) (job.Job, error) {
		typed, _ := options.(*O)
		return prepare(*typed)
	}
	return &op
}

// withBases lets op take a base with each record.
func withBases[O any](op *Op, prepare func(options O) (job.Based, error)) *Op {
	op.based = func(options any) (job.Based, error) {
		typed, _ := options.(*O)
		return prepare(*typed)
	}
	return op
}

// TakesBases reports whether the operation has [Op.PrepareBased].
func (op *Op) TakesBases() bool { return op.based != nil }

// PrepareBased is [Op.Prepare] for records that each have a base of their own.
func (op *Op) PrepareBased(options any) (job.Based, error) {
	if err := validate(options); err != nil {
		return nil, err
	}
	return op.based(options)
}

// NewOptions returns a pointer to the operation's options at their defaults.
func (op *Op) NewOptions() any { return reflect.New(op.options).Interface() }

// Prepare checks options, which came from NewOptions, and returns the job that
// they describe. An error is fit to show to the user, as a [job.Fault].
func (op *Op) Prepare(options any) (job.Job, error) {
	if err := validate(options); err != nil {
		return nil, err
	}
	return op.prepare(options)
}

// validate checks the options that several operations embed.
func validate(options any) error {
	if shared, ok := options.(interface{ validate() error }); ok {
		return shared.validate()
	}
	return nil
}

// The traits that several jobs share.
var (
	describesData = job.Traits{Fallback: job.Blank}
	readsLink     = job.Traits{Reads: job.Link}
	readsURL      = job.Traits{Reads: job.URL}
	takesFromURL  = job.Traits{Reads: job.URL, Fallback: job.Blank}
)
