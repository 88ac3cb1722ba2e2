package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/ops"
)

var handler = sync.OnceValue(func() http.Handler { return NewHandler(Config{Hosts: []string{"tools.test"}}) })

func send(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	handler().ServeHTTP(w, r)
	return w
}

func newPost(path string, body io.Reader) *http.Request {
	return httptest.NewRequest(http.MethodPost, "http://localhost:8080/api/v1/"+path, body)
}

func post(path, body string) *httptest.ResponseRecorder {
	return send(newPost(path, strings.NewReader(body)))
}

func wantProblem(t *testing.T, w *httptest.ResponseRecorder, status int, says string) call.Problem {
	t.Helper()
	var got call.Problem
	if err := json.Unmarshal(w.Body.Bytes(), &got); err != nil || w.Header().Get("Content-Type") != problemType {
		t.Fatalf("not a problem: %d %v %.200s", w.Code, w.Header(), w.Body)
	}
	if w.Code != status || got.Status != status || !strings.Contains(got.Detail, says) {
		t.Errorf("got %d %+v, want %d and %q", w.Code, got, status, says)
	}
	return got
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct{ path, body, want string }{
		{"encode", `{"input":"a b\n\u00e9\ud83d\ude00"}`, `{"output":"a%20b%0A%C3%A9%F0%9F%98%80"}`},
		{"encode", ` { "input" : "a b" , "set" : "form" } `, `{"output":"a+b"}`},
		{"encode", `{"input":""}`, `{"output":""}`},
		{"encode", `{"input_base64":""}`, `{"output":""}`},
		{"encode", `{"input":null,"input_base64":"AP8=","set":null}`, `{"output":"%00%FF"}`},
		{"decode", `{"input":"%FF"}`, `{"output_base64":"/w=="}`},
		{"token/normalize", `{"token":"%7e"}`, `{"normalized":"~","decoded":true}`},
		{"encode", "\uFEFF" + `{"input":"a b"}`, `{"output":"a%20b"}`},
		{"encode?unrelated=1", `{"input":"a b"}`, `{"output":"a%20b"}`},
		{"build", `{"param":"a=b c"}`, `{"output":"?a=b%20c"}`},
		{"token/triplet", `{"token":""}`, `{"valid":false}`},
		{"equal", `{"input":"/a","other":"/b"}`, `{"equal":false,"part":"path"}`},

		{"encode?envelope=true", `{"input":"it's $(x)"}`, `{"command":"percent encode 'it'\\''s $(x)'","result":{"output":"it%27s%20%24%28x%29"}}`},
		{"encode?envelope=true", `{"input":"\u0000"}`, `{"command":"percent encode --raw -f input.txt","result":{"output":"%00"}}`},
		{"equal?envelope=true", `{"input":"\u0000","other":"%00"}`, `{"result":{"equal":true}}`},
		{"encode?envelope=true", `[]`, `{"problem":{"title":"Bad Request","status":400,"detail":"the body must be a JSON object"}}`},
		{
			"token/unreserved?envelope=true", `{"token":"ab"}`,
			`{"command":"percent token unreserved ab","problem":{"title":"Unprocessable Entity","status":422,` +
				`"detail":"the token is not one ASCII character; give one, such as ~","offset":0}}`,
		},
	} {
		w := post(c.path, c.body)
		if w.Code != http.StatusOK || w.Body.String() != c.want+"\n" || w.Header().Get("Content-Type") != jsonType {
			t.Errorf("%s %s:\n got %d %s\nwant 200 %s", c.path, c.body, w.Code, w.Body, c.want)
		}
	}
}

func TestBadRequests(t *testing.T) {
	for _, c := range []struct {
		name, path, body string
		status           int
		says             string
	}{
		{"empty", "encode", ``, 400, "empty"},
		{"cut short", "encode", `{"input":"a`, 400, "not valid JSON at byte 11"},
		{"trailing comma", "encode", `{"input":"a",}`, 400, "not valid JSON"},
		{"no object", "encode", `"a"`, 400, "must be a JSON object"},
		{"two objects", "encode", `{"input":"a"}{}`, 400, "nothing after it"},
		{"lone surrogate", "encode", `{"input":"a\ud800b"}`, 400, "surrogate"},
		{"lone surrogate in an option", "encode", `{"input":"a","keep":"\udc00"}`, 400, "surrogate"},
		{"invalid UTF-8", "encode", "{\"input\":\"\xff\"}", 400, "UTF-8"},
		{"repeated name", "encode", `{"input":"a","set":"uri","set":"all"}`, 400, "duplicate"},
		{"deep nesting", "encode", `{"set":` + strings.Repeat("[", 1e5), 400, "not valid JSON"},
		{"unknown option", "encode", `{"input":"a","sett":"form"}`, 422, `unknown option "sett"; encode takes input, input_base64, set,`},
		{"a flag that reads files", "encode", `{"file":"notes.txt"}`, 422, "unknown option"},
		{"unknown set", "encode", `{"input":"a","set":"from"}`, 422, "did you mean form?"},
		{"wrong type", "decode", `{"input":"a","plus":"yes"}`, 422, "plus must be true or false"},
		{"input of the wrong type", "encode", `{"input":1}`, 422, "input must be a string"},
		{"no input", "encode", `{}`, 422, "there is no input"},
		{"input where none is taken", "ascii", `{"input":"a"}`, 422, "unknown option"},
		{"two inputs", "encode", `{"input":"","input_base64":"YQ=="}`, 422, "given twice"},
		{"bad base64", "encode", `{"input_base64":"!"}`, 422, "must be base64"},
		{"long token", "token/triplet", `{"token":"` + strings.Repeat("a", 8193) + `"}`, 422, "8192"},
		{"no second operand", "equal", `{"input":"/a","other":null}`, 422, "give other"},
		{"an option in the URL", "encode?set=form", `{"input":"a b"}`, 422, "set is in the URL"},
		{"too many values", "build", `{"param":[""` + strings.Repeat(`,""`, 100_000) + `]}`, 422, "over 100,000 values"},
		{"UTF-16", "encode", "\xff\xfe{\x00}\x00", 400, "UTF-16"},
		{"gzip", "encode", "\x1f\x8b\x08\x00", 400, "gzip"},
		{"a raw line break", "encode", "{\"input\":\"a\nb\"}", 400, "byte 11: a raw control"},
		{"a Windows path after a mark", "encode", "\uFEFF" + `{"input":"C:\dir"}`, 400, "byte 15: an unknown escape"},
		{"unknown operation", "unravel", `{}`, 404, "/openapi.json"},
	} {
		t.Run(c.name, func(t *testing.T) { wantProblem(t, post(c.path, c.body), c.status, c.says) })
	}
}

func TestFaultHasOffsetAndNoInput(t *testing.T) {
	w := post("decode", `{"input":"é secret%"}`)
	got := wantProblem(t, w, 422, `"lenient"`)
	if !slices.Equal(got.Options, []string{"lenient"}) || got.Offset == nil || *got.Offset != 9 || strings.Contains(w.Body.String(), "secret") {
		t.Errorf("got %s, want the option, offset 9 and none of the input", w.Body)
	}
}

func TestBodyLimit(t *testing.T) {
	body := func(size int) io.Reader {
		return strings.NewReader(`{"input":"` + strings.Repeat("a", size-len(`{"input":""}`)) + `"}`)
	}
	if w := send(newPost("encode", body(call.MaxRequest))); w.Code != http.StatusOK || w.Body.Len() != call.MaxRequest+len("t\n") {
		t.Errorf("at the limit: %d, %d bytes", w.Code, w.Body.Len())
	}
	wantProblem(t, send(newPost("encode", body(call.MaxRequest+1))), 413, "8 MiB")

	ofUnknownLength := io.MultiReader(body(call.MaxRequest + 1))
	wantProblem(t, send(newPost("encode", ofUnknownLength)), 413, "8 MiB")
}

// Calls share buffers through a pool, so one's bytes could leak into another's answer.
func TestConcurrentCallsStayApart(t *testing.T) {
	var group sync.WaitGroup
	for _, letter := range []string{"a", "b", "c", "d"} {
		group.Go(func() {
			for n := range 200 {
				got := post("encode", `{"input":"`+strings.Repeat(letter+`\t`, n)+`"}`).Body.String()
				if want := `{"output":"` + strings.Repeat(letter+"%09", n) + "\"}\n"; got != want {
					t.Errorf("got %s, want %s", got, want)
					return
				}
			}
		})
	}
	group.Wait()
}

// FuzzRequest sends any body to any operation. The answer is JSON and no 5xx,
// only valid JSON succeeds, and encode sees the input that a plain Unmarshal does.
func FuzzRequest(f *testing.F) {
	all := ops.All()
	for i, op := range all {
		for _, example := range op.Examples {
			body, _ := json.Marshal(call.ExampleRequest(op, example))
			f.Add(uint8(i), i%2 == 0, body)
		}
	}
	f.Add(uint8(0), false, []byte(`{"input":"\ud83d\ude00\\\"\/"}`))
	f.Add(uint8(0), true, []byte(`{"input_base64":"/w==","keep":"\u0000"}`))

	f.Fuzz(func(t *testing.T, index uint8, envelope bool, body []byte) {
		name := call.Path(all[int(index)%len(all)])
		if envelope {
			name += "?envelope=true"
		}
		w := post(name, string(body))
		var answer struct {
			Output  percent.Encoded `json:"output"`
			Problem call.Problem    `json:"problem"`
		}
		if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil || max(w.Code, answer.Problem.Status) >= 500 {
			t.Fatalf("%s: %d %s: %v", name, w.Code, w.Body, err)
		}
		succeeded := w.Code == http.StatusOK && answer.Problem.Status == 0
		if succeeded && !jsontext.Value(strings.TrimPrefix(string(body), "\uFEFF")).IsValid() {
			t.Fatalf("%s took invalid JSON", name)
		}

		var plain struct {
			Input *string `json:"input"`
		}
		if name == "encode" && json.Unmarshal(body, &plain, json.RejectUnknownMembers(true)) == nil && plain.Input != nil {
			if want := percent.Encode(*plain.Input, percent.Component); !succeeded || answer.Output != want {
				t.Fatalf("got %d %s, want %s", w.Code, w.Body, want)
			}
		}
	})
}
