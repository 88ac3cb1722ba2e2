package web_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/cli"
	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/internal/web"
)

func TestExamplesAgreeThroughCommandAndAPI(t *testing.T) {
	handler := web.NewHandler(web.Config{})
	for _, op := range ops.All() {
		for _, example := range op.Examples {
			args := slices.Insert(op.ExampleArgs(example), len(strings.Fields(op.Name)), "--json")
			var printed bytes.Buffer
			cli.Main(args, strings.NewReader(""), &printed, io.Discard)

			body, _ := json.Marshal(call.ExampleRequest(op, example), json.Deterministic(true))
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "http://localhost/api/v1/"+call.Path(op), bytes.NewReader(body)))
			if w.Code != http.StatusOK || w.Body.String() != printed.String() {
				t.Errorf("%q\ncommand: %.500s\n    API: %d %.500s", args, &printed, w.Code, w.Body)
			}
		}
	}
}
