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

// appendResult runs the operation, unless the caller has stopped waiting.
func (c *Call) appendResult(ctx context.Context, dst []byte) ([]byte, *Problem) {
	if ctx.Err() != nil {
		return dst, abandoned()
	}
	prepared, err := c.op.Prepare(c.options)
	if err != nil {
		return dst, unprocessable(job.AsFault(err).Message(c.spell))
	}
	out, err := prepared.AppendJSON(dst, c.input, &c.state)
	if err == nil {
		return out, nil
	}
	fault := job.AsFault(err)
	if fault.Severity == job.Error {
		problem := unprocessable(fault.Message(c.spell))
		problem.Offset = &fault.Offset
		return dst, problem
	}
	out[len(out)-1] = ','
	return append(job.AppendField(out, "warning", fault.Message(c.spell)), '}'), nil
}

// spell is the [job.Spelling] of the API.
func (c *Call) spell(flag string) (string, bool) {
	field := strings.ReplaceAll(flag, "-", "_")
	return strconv.Quote(field), slices.Contains(Fields(c.op), field)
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
