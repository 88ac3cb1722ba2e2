package call

import (
	"context"
	"errors"
	"strings"

	"github.com/percent/percent/internal/ops"
)

// maxOperands bounds the command line in an envelope, well below what systems allow.
const maxOperands = 16 << 10

// appendResult runs the operation, unless the caller has stopped waiting.
func (c *Call) appendResult(ctx context.Context, dst []byte) ([]byte, *Problem) {
	if ctx.Err() != nil {
		return dst, abandoned()
	}
	job, err := c.op.Prepare(c.options)
	if err != nil {
		return dst, unprocessable(err.Error())
	}
	if job.Report != nil {
		report, err := job.Report(c.input)
		if err != nil {
			return dst, faultProblem(err)
		}
		out, err := ops.AppendReport(dst, report)
		if err != nil {
			return dst, &Problem{Title: "Internal Server Error", Status: 500, Detail: "the report could not be written as JSON"}
		}
		return out, nil
	}

	c.output, err = job.Transform(c.output[:0], c.input)
	switch {
	case errors.Is(err, ops.ErrAbsent):
		return append(dst, `{"output":null}`...), nil
	case err != nil && !ops.AsFault(err).Warning:
		return dst, faultProblem(err)
	}
	dst = ops.AppendField(append(dst, '{'), "output", c.output)
	if err != nil {
		dst = ops.AppendField(append(dst, ','), "warning", err.Error())
	}
	return append(dst, '}'), nil
}

func faultProblem(err error) *Problem {
	fault := ops.AsFault(err)
	problem := unprocessable(fault.Error())
	problem.Offset = &fault.Offset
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
	return append(ops.AppendField(dst, "command", ops.CommandLine(args)), ',')
}

func fitShell(args []string) bool {
	all := strings.Join(args, " ")
	return all != "" && len(all) <= maxOperands && !strings.Contains(all, "\x00")
}
