package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/ops"
)

// An exchange is the memory of one request and its answer.
type exchange struct {
	call  call.Call
	body  bytes.Buffer
	reply []byte
}

// exchanges holds only those with small buffers, since no budget counts what lies in it.
var exchanges = sync.Pool{New: func() any { return new(exchange) }}

// An endpoint answers the requests for one operation.
type endpoint struct {
	op     *ops.Op
	memory *memory
}

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		refuse(w, newProblem(http.StatusMethodNotAllowed, "use POST"))
		return
	}
	envelope, problem := e.readQuery(r)
	if problem == nil {
		problem = e.answer(w, r, envelope)
	}
	if problem == nil {
		return
	}

	// Browsers look for an answer only when they have sent the whole body, so
	// the rest of it is read, until the server's timeout.
	control := http.NewResponseController(w)
	_ = control.EnableFullDuplex() // HTTP/1 has it
	if envelope {
		respond(w, http.StatusOK, jsonType, problem.AppendEnvelope(nil))
	} else {
		refuse(w, problem)
	}
	if control.Flush() == nil {
		_, _ = io.Copy(io.Discard, r.Body)
	}
}

// readQuery refuses an option in the URL, since ignoring it would give a wrong result.
func (e endpoint) readQuery(r *http.Request) (envelope bool, _ *call.Problem) {
	switch r.URL.RawQuery {
	case "":
		return false, nil
	case "envelope=true":
		return true, nil
	}
	query := r.URL.Query()
	envelope = query.Get("envelope") == "true"
	for _, field := range call.Fields(e.op) {
		if query.Has(field) || query.Has(strings.ReplaceAll(field, "_", "-")) {
			return envelope, newProblem(http.StatusUnprocessableEntity, field+" is in the URL; give it in the JSON body")
		}
	}
	return envelope, nil
}

// answer writes the answer, or returns a problem if the request did not get as far as its operation.
func (e endpoint) answer(w http.ResponseWriter, r *http.Request, envelope bool) *call.Problem {
	x, _ := exchanges.Get().(*exchange)
	defer x.recycle()
	var forBody, forWork share
	defer forBody.release()
	defer forWork.release()

	if problem := e.readBody(w, r, &x.body, &forBody); problem != nil {
		return problem
	}
	if problem := e.memory.reserveWork(r.Context(), &forWork, x.body.Len()); problem != nil {
		return problem
	}
	forBody.release()

	// A client that only closes its sending side looks as if it had left, so work that is quick is always done.
	ctx := r.Context()
	if x.body.Len() <= shortBody {
		ctx = context.Background()
	}
	status, contentType := x.run(ctx, e.op, envelope)
	if !x.isSmall() {
		*x = exchange{reply: x.reply} // a client that is slow to take its answer holds nothing else
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout))
	}
	forWork.shrink(cap(x.reply))
	respond(w, status, contentType, x.reply)
	return nil
}

// readBody trusts the length that a request declares only once a good part of the body has come.
func (e endpoint) readBody(w http.ResponseWriter, r *http.Request, body *bytes.Buffer, held *share) *call.Problem {
	if r.ContentLength > call.MaxRequest {
		return call.TooLarge()
	}
	body.Reset()
	_, err := body.ReadFrom(io.LimitReader(r.Body, shortBody+1))
	if err == nil && body.Len() > shortBody {
		length := call.MaxRequest
		if r.ContentLength > 0 {
			length = int(r.ContentLength)
		}
		if problem := held.take(r.Context(), e.memory.bodies, length); problem != nil {
			return problem
		}
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(readTimeout)) // the wait was not the client's doing
		body.Grow(length - body.Len() + 2*bytes.MinRead)
		_, err = body.ReadFrom(io.LimitReader(r.Body, int64(call.MaxRequest+1-body.Len())))
	}
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return newProblem(http.StatusRequestTimeout, "the body did not arrive in time")
	case err != nil:
		return newProblem(http.StatusBadRequest, "the body was cut short")
	case body.Len() > call.MaxRequest:
		return call.TooLarge()
	}
	return nil
}

// run puts the answer to x.body in x.reply.
func (x *exchange) run(ctx context.Context, op *ops.Op, envelope bool) (status int, contentType string) {
	var problem *call.Problem
	if envelope {
		x.reply = x.call.AppendEnvelope(ctx, x.reply[:0], op, x.body.Bytes())
	} else if x.reply, problem = x.call.AppendReply(ctx, x.reply[:0], op, x.body.Bytes()); problem != nil {
		x.reply = problem.AppendJSON(x.reply)
		return problem.Status, problemType
	}
	return http.StatusOK, jsonType
}

func (x *exchange) isSmall() bool { return x.body.Cap()+x.call.Held()+cap(x.reply) <= shortBody }

func (x *exchange) recycle() {
	if x.isSmall() {
		exchanges.Put(x)
	}
}
