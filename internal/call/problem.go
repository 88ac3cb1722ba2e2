package call

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Problem is an error as RFC 9457 writes it. It repeats none of the request's values.
type Problem struct {
	Title  string `json:"title" doc:"the name of the status"`
	Status int    `json:"status"`
	Detail string `json:"detail" doc:"what is wrong, and what to try"`
	Offset *int64 `json:"offset,omitzero" doc:"where in the input, in bytes from 0"`

	Options []string `json:"options,omitempty" doc:"the fields that detail names, there in double quotes"`
}

// TooLarge returns the problem of a request that is over [MaxRequest].
func TooLarge() *Problem {
	return &Problem{Title: "Request Entity Too Large", Status: 413, Detail: "the request is over 8 MiB; the percent command takes larger input"}
}

// NotFound returns the problem of a request for something that is not there.
func NotFound() *Problem {
	return &Problem{Title: "Not Found", Status: 404, Detail: "there is no such page or operation; /openapi.json lists the operations"}
}

// malformed is for a request that is not one JSON object.
func malformed(detail string) *Problem {
	return &Problem{Title: "Bad Request", Status: 400, Detail: detail}
}

// unprocessable is for well-formed JSON that asks for something wrong.
func unprocessable(detail string) *Problem {
	return &Problem{Title: "Unprocessable Entity", Status: 422, Detail: detail}
}

func abandoned() *Problem {
	return &Problem{Title: "Request Timeout", Status: 408, Detail: "the connection was closed before the answer was ready"}
}

// AppendJSON appends the problem as a JSON object.
func (p *Problem) AppendJSON(dst []byte) []byte {
	text, _ := json.Marshal(p, jsontext.AllowInvalidUTF8(true)) // nothing else could fail
	return append(dst, text...)
}

// AppendEnvelope appends an envelope that holds only the problem.
func (p *Problem) AppendEnvelope(dst []byte) []byte {
	return append(p.AppendJSON(append(dst, `{"problem":`...)), '}')
}
