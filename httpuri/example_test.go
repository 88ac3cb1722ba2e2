package httpuri_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
	"github.com/percent/percent/httpuri"
	"github.com/percent/percent/uri"
)

// serveNote answers /notes/NAME?q=TEXT&page=N.
func serveNote(w http.ResponseWriter, r *http.Request) {
	// Split the target down to its leaves, and route on those.
	target, _ := httpuri.Target(r) // Guard has refused one that does not parse
	rest, ok := target.CutPrefix("/notes")
	segments := slices.Collect(rest.Path().Segments())
	if !ok || len(segments) != 1 || segments[0] == "" {
		http.NotFound(w, r)
		return
	}
	// Decode each leaf once.
	name, err := percent.Decode(segments[0], percent.UTF8)
	var search struct {
		Text string `form:"q"`
		Page int    `form:"page"`
	}
	if err == nil {
		err = httpuri.Bind(r, &search)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = fmt.Fprintf(w, "search %q for %q\n", name, search.Text)
}

// A request handler that decodes exactly once.
func Example_handler() {
	handler := httpuri.Guard(http.HandlerFunc(serveNote))
	for _, target := range []string{"/notes/C++%20tips?q=a+b%2Bc", "/notes/100%2525", "/notes/%2E%2E", "//x/notes/a", "/notes/caf%E9"} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil))
		fmt.Print(response.Code, " ", response.Body)
	}
	// Output:
	// 200 search "C++ tips" for "a b+c"
	// 200 search "100%25" for ""
	// 400 uri: path: offset 7: a segment of "." or ".." cannot carry data
	// 400 uri: path: offset 1: a segment is empty
	// 400 uri: path: offset 10: decoded bytes are not valid UTF-8
}

func showTarget(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.RequestURI+"\n") }

// A gateway that strips a prefix, for a backend with "%2F" in its ids.
func Example_gateway() {
	server := httptest.NewServer(http.HandlerFunc(showTarget))
	defer server.Close()
	backend, err := url.Parse(server.URL + "/v2")
	if err != nil {
		log.Panic(err)
	}

	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		httpuri.SetURL(r, backend)
		r.SetXForwarded()
	}}
	gateway := httpuri.GuardAllowing(uri.AllowEscapedSlash, httpuri.StripPrefix("/api", proxy))

	for _, target := range []string{"/api/files/a%2Fb|c?ids[]=1;x", "/api/files/..%2Fadmin", "/apis"} {
		response := httptest.NewRecorder()
		gateway.ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil))
		fmt.Print(response.Code, " ", response.Body)
	}
	// Output:
	// 200 /v2/files/a%2Fb|c?ids[]=1;x
	// 400 uri: path: offset 11: a segment of "." or ".." cannot carry data
	// 404 404 page not found
}

// An API client whose path and query come from data.
func Example_client() {
	server := httptest.NewServer(http.HandlerFunc(showTarget))
	defer server.Close()
	api := uri.MustParse(server.URL).Edit().JoinPath("v4/projects")

	query, err := form.Marshal(struct {
		Search string   `form:"search"`
		Labels []string `form:"labels,comma"`
	}{"R&D", []string{"bug", "C++"}})
	if err != nil {
		log.Panic(err)
	}
	u, err := api.Segment("team/app").Segment("issues").EncodedQuery(uri.Query(query)).URI()
	if err != nil {
		log.Panic(err) // such as for a project named "" or ".."
	}
	request, err := httpuri.NewRequest(context.Background(), http.MethodGet, u.String(), nil)
	if err != nil {
		log.Panic(err)
	}
	response, err := server.Client().Do(request)
	if err != nil {
		log.Panic(err)
	}
	defer response.Body.Close()
	_, _ = io.Copy(os.Stdout, response.Body)
	// Output: /v4/projects/team%2Fapp/issues?search=R%26D&labels=bug,C%2B%2B
}

func ExampleLocalRedirect() {
	for next := range strings.FieldsSeq(`/cart?step=2 //evil.example /\evil.example`) {
		location, ok := httpuri.LocalRedirect(next)
		if !ok {
			location = "/"
		}
		fmt.Println(location)
	}
	// Output:
	// /cart?step=2
	// /
	// /
}
