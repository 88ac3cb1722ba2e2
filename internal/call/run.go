package call

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/internal/render"
)

// maxOperands bounds the command line in an envelope, well below what systems allow.
const maxOperands = 16 << 10

// appendResult runs the operation, for as long as the caller waits.
func (c *Call) appendResult(ctx context.Context, dst []byte) ([]byte, *Problem) {
	if ctx.Err() != nil {
		return dst, abandoned()
	}
	ops.StopWhen(c.options, ctx.Done())
	prepared, err := c.op.Prepare(c.options)
	if err != nil {
		return dst, c.problem(job.AsFault(err))
	}
	out, err := prepared.AppendJSON(dst, c.input, &c.state)
	switch {
	case ctx.Err() != nil:
		return dst, abandoned()
	case err == nil:
		return out, nil
	}
	fault := job.AsFault(err)
	problem := c.problem(fault)
	if fault.Severity == job.Error {
		problem.Offset = &fault.Offset
		return dst, problem
	}
	out[len(out)-1] = ','
	return append(job.AppendField(out, "warning", problem.Detail), '}'), nil
}

// problem spells each option that a fault names as its field, in quotes, and lists
// those fields, so that the page can put its controls in their place.
func (c *Call) problem(fault *job.Fault) *Problem {
	var named []string
	problem := unprocessable(fault.Message(func(flag string) (string, bool) {
		field := strings.ReplaceAll(flag, "-", "_")
		if !slices.Contains(named, field) {
			named = append(named, field)
		}
		return strconv.Quote(field), slices.Contains(Fields(c.op), field)
	}))
	problem.Options = slices.DeleteFunc(named, func(field string) bool { return !strings.Contains(problem.Detail, strconv.Quote(field)) })
	return problem
}

// appendCommand appends an envelope's member for the shell command, if there is
// one. Input that cannot be an operand is read from a file, if the operation reads files.
func (c *Call) appendCommand(dst []byte) []byte {
	var args []string
	if len(c.input) <= maxOperands {
		args = c.op.Args(c.options, c.input)
	}
	if readsFiles := c.op.Input == ops.Records || c.op.Input == ops.WholeInput; readsFiles && !fitShell(args) {
		args = append(c.op.Args(c.options, nil), "--raw", "-f", "input.txt")
	}
	if !fitShell(args) {
		return dst
	}
	return append(job.AppendField(dst, "command", render.CommandLine(args)), ',')
}

func fitShell(args []string) bool {
	all := strings.Join(args, " ")
	return all != "" && len(all) <= maxOperands && !strings.Contains(all, "\x00")
}
