// Package call turns a JSON request for an operation into a JSON reply. It knows
// no HTTP, so the server and the page's WebAssembly module answer alike.
package call

import (
	"bytes"
	"context"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/ops"
)

// MaxRequest is the length of the longest request, in bytes.
const MaxRequest = 8 << 20

// A Call answers requests one after another, and reuses its buffers. The zero value is ready for use.
type Call struct {
	op      *ops.Op
	options any
	listed  []ops.Option // those of options, once one has been given
	input   []byte       // nil if none was given

	unread   bytes.Buffer
	decoder  jsontext.Decoder
	unquoted []byte
	state    job.State
}

// Held returns the size of the buffers that c keeps for the next request.
func (c *Call) Held() int { return cap(c.unquoted) + c.state.Held() }

// Path returns the name under which an operation is called, such as "token/normalize".
func Path(op *ops.Op) string { return strings.ReplaceAll(op.Name, " ", "/") }

// AppendReply appends what the command prints with --json. If there is a problem, it appends nothing.
func (c *Call) AppendReply(ctx context.Context, dst []byte, op *ops.Op, request []byte) ([]byte, *Problem) {
	if problem := c.parse(op, request); problem != nil {
		return dst, problem
	}
	return c.appendResult(ctx, dst)
}

// AppendEnvelope appends an object with the command line that does the same, and
// the result or the problem. It is for the page, where half-typed input is no failure.
func (c *Call) AppendEnvelope(ctx context.Context, dst []byte, op *ops.Op, request []byte) []byte {
	if problem := c.parse(op, request); problem != nil {
		return problem.AppendEnvelope(dst)
	}
	dst = c.appendCommand(append(dst, '{'))
	out, problem := c.appendResult(ctx, append(dst, `"result":`...))
	if problem != nil {
		out = problem.AppendJSON(append(dst, `"problem":`...))
	}
	return append(out, '}')
}
