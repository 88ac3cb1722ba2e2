package httpuri_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
	"github.com/percent/percent/httpuri"
)

type search struct {
	Query string   `form:"q"`
	Page  int      `form:"page"`
	Tags  []string `form:"tag"`
}

const (
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data; boundary=b"
	multipartForm = "--b\r\nContent-Disposition: form-data; name=q\r\n\r\n5% & up\r\n--b--\r\n"
)

func post(target, mediaType string, body io.Reader) *http.Request {
	r := httptest.NewRequest(http.MethodPost, target, body)
	r.Header.Set("Content-Type", mediaType)
	return r
}

func TestBind(t *testing.T) {
	for _, c := range []struct{ target, mediaType, body, want string }{
		{"/?q=a+b;c&page=2", "", "", "{a b;c 2 []}"},
		{"/", formType, "q=%26", "{& 0 []}"},
		{"/?tag=1", "Application/X-WWW-Form-Urlencoded ; charset=UTF-8", "tag=2&page=3", "{ 3 [1 2]}"},
		{"/?q=/a&tag=1&page=2", formType, "page=2&tag=1&q=%2Fa", "{/a 2 [1 1]}"},
		{"/?page=1", formType, "\uFEFFq=a", "{a 1 []}"},
		{"/?page=1", "application/json", "q=x", "{ 1 []}"},
		{"/?tag=a;b", multipartType, multipartForm, "{5% & up 0 [a;b]}"},
	} {
		r := post(c.target, c.mediaType, strings.NewReader(c.body))
		for range 2 { // the body is still there the second time
			var got search
			if err := httpuri.Bind(r, &got); err != nil || fmt.Sprint(got) != c.want {
				t.Errorf("%q and %q gave %v, %v; want %s", c.target, c.body, got, err, c.want)
			}
		}
	}

	r := post("/?page=2", formType, strings.NewReader("q=a+b"))
	var got search
	if err := errors.Join(r.ParseForm(), httpuri.Bind(r, &got)); err != nil || got.Query != "a b" || got.Page != 2 {
		t.Errorf("after ParseForm: %v, %v", got, err)
	}
}

func TestBinder(t *testing.T) {
	binder := httpuri.Binder{Form: form.Options{Lenient: true}, MaxBodyLen: 6}
	var got search
	if err := binder.Bind(post("/?utm=100%", formType, strings.NewReader("q=5%")), &got); err != nil || got.Query != "5%" {
		t.Errorf("got %v, %v", got, err)
	}
	if err := binder.Bind(post("/", formType, strings.NewReader("q=seven")), &got); err == nil {
		t.Error("the limit did not hold")
	}
	upload := post("/", multipartType, strings.NewReader(multipartForm))
	if err := errors.Join(upload.ParseMultipartForm(1<<10), binder.Bind(upload, &got)); err != nil || got.Query != "5% & up" {
		t.Errorf("a body that the handler has parsed gave %v, %v", got, err)
	}
	var login struct {
		User string `form:"user,required"`
	}
	if err := httpuri.Bind(post("/", "application/json", strings.NewReader("{}")), &login); !strings.Contains(fmt.Sprint(err), "Content-Type") {
		t.Errorf("JSON gave %v", err)
	}
}

func TestBindFaults(t *testing.T) {
	for _, c := range []struct {
		target, body string
		err          error
		says         string
	}{
		{"/?q=hunter2%", "page=1", percent.ErrEscape, "offset 9"},
		{"/?page=1", "q=hunter2%", percent.ErrEscape, "in the body: percent: offset 9"},
		{"/?q=a", "q=hunter2", form.ErrRepeated, "in the body"},
		{"/", "page=hunter2", form.ErrValue, "page"},
	} {
		err := httpuri.Bind(post(c.target, formType, strings.NewReader(c.body)), new(search))
		if !errors.Is(err, c.err) || !strings.Contains(err.Error(), c.says) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q and %q: %v", c.target, c.body, err)
		}
	}
	if err := httpuri.Bind(post("/", multipartType, strings.NewReader("--b\r\nhunter2\r\n\r\n")), new(search)); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a broken multipart body: %v", err)
	}
	packed := post("/", formType, strings.NewReader("\x1f\x8b"))
	if packed.Header.Set("Content-Encoding", "gzip"); httpuri.Bind(packed, new(search)) == nil {
		t.Error("a compressed body was taken for a form")
	}
}

func TestBindLimit(t *testing.T) {
	atLimit := "q=" + strings.Repeat("a", httpuri.DefaultMaxBodyLen-2)
	if err := httpuri.Bind(post("/", formType, strings.NewReader(atLimit)), new(search)); err != nil {
		t.Errorf("a body at the limit: %v", err)
	}
	declared := post("/", formType, iotest.ErrReader(errors.New("the body was read")))
	declared.ContentLength = httpuri.DefaultMaxBodyLen + 1
	for name, r := range map[string]*http.Request{
		"declared":  declared,
		"chunked":   post("/", formType, io.MultiReader(strings.NewReader(atLimit+"a"))),
		"multipart": post("/", multipartType, io.MultiReader(strings.NewReader(strings.Replace(multipartForm, "up", atLimit, 1)))),
	} {
		err := httpuri.Bind(r, new(search))
		if _, ok := errors.AsType[*http.MaxBytesError](err); !ok {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBindAfterNetHTTPHasParsed(t *testing.T) {
	type order struct {
		Items []struct {
			Name string   `form:"name"`
			N    int      `form:"n"`
			Tags []string `form:"tags"`
		} `form:"items"`
		Colours []string `form:"c,comma"`
	}
	for body, isCertain := range map[string]bool{
		"items[][name]=tea&items[][n]=2&items[][name]=cup&items[][n]=3&c=red,blue": true,
		"items[][name]=tea&items[][tags][]=a&items[][tags][]=b":                    true,
		"items[][name]=tea&items[][name]=cup":                                      true,
		"items[][name]=tea&items[][name]=cup&items[][n]=3":                         false,
		"items[][name]=tea&items[][tags][]=a&items[][name]=cup&items[][tags][]=b":  false,
	} {
		var want, bound, fromMap order
		r := post("/", formType, strings.NewReader(body))
		if err := errors.Join(form.Unmarshal(body, &want), r.ParseForm()); err != nil {
			t.Fatal(err)
		}
		errs := map[*order]error{&bound: httpuri.Bind(r, &bound), &fromMap: form.Options{}.UnmarshalValues(form.FromURLValues(r.PostForm), &fromMap)}
		for got, err := range errs {
			if isCertain && (err != nil || fmt.Sprint(*got) != fmt.Sprint(want)) || !isCertain && !errors.Is(err, form.ErrOrder) {
				t.Errorf("%q gave %v, %v; sent was %v", body, *got, err, want)
			}
		}
	}
}
