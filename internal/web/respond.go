package web

import (
	"io"
	"net/http"
	"strconv"

	"github.com/percent/percent/internal/call"
)

const (
	jsonType    = "application/json"
	problemType = "application/problem+json"
)

func newProblem(status int, detail string) *call.Problem {
	return &call.Problem{Title: http.StatusText(status), Status: status, Detail: detail}
}

func refuse(w http.ResponseWriter, problem *call.Problem) {
	respond(w, problem.Status, problemType, problem.AppendJSON(nil))
}

// respond ends the body with a newline, for terminals.
func respond(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
	w.WriteHeader(status)
	_, _ = w.Write(body) // a client that has gone cannot be told
	_, _ = io.WriteString(w, "\n")
}
