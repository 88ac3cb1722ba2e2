package uritemplate_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
	"github.com/percent/percent/internal/testdata"
	"github.com/percent/percent/uritemplate"
)

func expand(template string, vars any) (string, error) {
	t, err := uritemplate.Parse(template)
	if err != nil {
		return "", err
	}
	return t.Expand(vars)
}

func TestPublicSuite(t *testing.T) {
	count := 0
	for _, file := range []string{"spec-examples", "spec-examples-by-section", "negative-tests"} {
		var groups map[string]struct {
			Variables map[string]any
			Testcases [][2]any
		}
		if err := json.Unmarshal(testdata.Read(t, "uritemplate/"+file+".json"), &groups); err != nil {
			t.Fatal(err)
		}
		for _, group := range groups {
			for _, c := range group.Testcases {
				template, _ := c[0].(string)
				right, isList := c[1].([]any)
				if !isList {
					right = c[1:]
				}
				got, err := expand(template, group.Variables)
				if count++; err != nil && right[0] != false || err == nil && !slices.Contains(right, any(got)) {
					t.Errorf("%s gave %q, %v; want %v", template, got, err, c[1])
				}
			}
		}
	}
	if count < 200 {
		t.Errorf("only %d cases ran", count)
	}
}

var sample = map[string]any{
	"a": "x/y z", "e": "", "n": 42, "dot": ".", "dots": "..", "up": "../k", "half": "a b%2F5%", "word": "%C3%A9тé",
	"list": []string{"p", "", "q,r"}, "mixed": []any{1.5, nil, true}, "none": []int{}, "null": (*int)(nil),
	"map": map[string]string{"z": "", "k 1": "v="}, "climb": []string{"a", ".."}, "deep": [][]int{{1}},
	"wait": time.Minute, "chan": make(chan int), "a.b%20": "1", "page[size]": 5,
}

func TestExpand(t *testing.T) {
	for template, want := range map[string]string{
		"":                          "",
		"/é%2f'{a}":                 "/%C3%A9%2f'x%2Fy%20z",
		"{a,e,u,n}":                 "x%2Fy%20z,,42",
		"{+a}{#a,e}":                "x/y%20z#x/y%20z,",
		"x{.n,e}{/n,e}{;n,e}":       "x.42./42/;n=42;e",
		"{?u,e,n}{&none,null,wait}": "?e=&n=42&wait=1m0s",
		"{?u,none*}":                "",
		"{+half}/{half}":            "a%20b%2F5%25/a%20b%252F5%25",
		"{+word:2}/{word:2}/{n:1}":  "%C3%A9%D1%82/%25C/4",
		"{+half:5}":                 "a%20b%2F5",
		"{list}{/list*}":            "p,,q%2Cr/p//q%2Cr",
		"{;list}{;list*}{?list*}":   ";list=p,,q%2Cr;list=p;list;list=q%2Cr?list=p&list=&list=q%2Cr",
		"{map}/{map*}":              "k%201,v%3D,z,/k%201=v%3D,z=",
		"{;map*}{?map}{&map*}":      ";k%201=v%3D;z?map=k%201,v%3D,z,&k%201=v%3D&z=",
		"{?page%5Bsize%5D}":         "?page%5Bsize%5D=5",
		"{mixed}{?a.b%20}":          "1.5,true?a.b%20=1",
		"/a/../{n}/..{/n}/.{?n}":    "/a/../42/../42/.?n=42",
		"/a/{+up}/{+dots}{e}":       "/a/../k/..",
		"/a{/u}/{e}.json?{e}/{dot}": "/a/.json?/.",
		"/{dots}{dot}/{up}#/{dots}": "/.../..%2Fk#/..",
	} {
		if got, err := expand(template, sample); err != nil || got != want {
			t.Errorf("%s gave %q, %v; want %q", template, got, err, want)
		}
	}
}

func TestExpandErrors(t *testing.T) {
	for wanted, templates := range map[error][]string{
		uritemplate.ErrEmptySegment: {"/users/{u}", "/users/{e}/keys", "/a/{none}?x", "/a/{null}{?n}", "{e}/keys", "//{u}/a"},
		uritemplate.ErrDotSegment:   {"/a/{dots}/b", "{dot}", "/a{/dots}", "/a{/climb*}", "/a/{dot}{dot}", "/a/{e}.{e}", "/a/{.dot}", "/a/%2e{dot}?x", "/{up:2}", "{+a}/{dots}", "{?u}/{dots}"},
		uritemplate.ErrPrefix:       {"{list:1}", "{?map:1}"},
		uritemplate.ErrNested:       {"{deep}"},
		uritemplate.ErrType:         {"{chan}"},
	} {
		for _, template := range templates {
			got, err := uritemplate.MustParse(template).AppendExpand([]byte("x"), sample)
			if v, ok := errors.AsType[*uritemplate.VariableError](err); !ok || !errors.Is(err, wanted) || !strings.HasPrefix(template[v.Offset:], v.Name) || string(got) != "x" {
				t.Errorf("%s gave %q, %v; want %v", template, got, err, wanted)
			}
		}
	}
	for _, vars := range []any{1, []string{"a"}, map[int]string{}} {
		if _, err := expand("{a}", vars); !errors.Is(err, uritemplate.ErrType) {
			t.Errorf("a %T gave %v", vars, err)
		}
	}
	if _, err := uritemplate.MustParse("{/u}{+u}/{e}.json").Strict().Expand(sample); !errors.Is(err, uritemplate.ErrEmpty) || !strings.Contains(err.Error(), "variable e") {
		t.Errorf("an empty variable in a strict template gave %v", err)
	}
	if _, err := uritemplate.MustParse("{n}{n}{n}").Limit(5).Expand(sample); !errors.Is(err, uritemplate.ErrTooLong) {
		t.Errorf("six bytes under a limit of five gave %v", err)
	}
}

func TestParseErrors(t *testing.T) {
	for template, want := range map[string]percent.SyntaxError{
		"/a b":      {Offset: 2, Err: uritemplate.ErrLiteral},
		"/a}":       {Offset: 2, Err: uritemplate.ErrLiteral},
		"é\xff":     {Offset: 2, Err: uritemplate.ErrLiteral},
		"/5%{a}":    {Offset: 2, Err: percent.ErrEscape},
		"{a}/{b":    {Offset: 4, Err: uritemplate.ErrUnclosed},
		"{}":        {Offset: 1, Err: uritemplate.ErrName},
		"{=a}":      {Offset: 1, Err: uritemplate.ErrName},
		"{a-b}":     {Offset: 2, Err: uritemplate.ErrName},
		"{a..b}":    {Offset: 3, Err: uritemplate.ErrName},
		"{a,}":      {Offset: 3, Err: uritemplate.ErrName},
		"{a:01}":    {Offset: 3, Err: uritemplate.ErrLength},
		"{a:10000}": {Offset: 7, Err: uritemplate.ErrLength},
		"{a:1*}":    {Offset: 4, Err: uritemplate.ErrLength},
	} {
		_, err := uritemplate.Parse(template)
		if got, ok := errors.AsType[*percent.SyntaxError](err); !ok || *got != want {
			t.Errorf("%q gave %v, want %v", template, err, &want)
		}
	}
}

func TestStructsAndOtherMaps(t *testing.T) {
	type Paging struct {
		Page int `url:"page,omitempty"`
	}
	type request struct {
		*Paging
		ID     int
		Since  time.Time `form:"since,unix"`
		Filter struct {
			State string  `schema:"state"`
			Owner *string `form:"owner"`
		} `form:"filter"`
		Hidden string `form:"-"`
	}
	r := request{ID: 7, Since: time.Unix(60, 0), Hidden: "x"}
	r.Filter.State = "open"
	template := uritemplate.MustParse("/{id}{?page,since,filter*,Hidden,id}")
	for want, vars := range map[string]any{
		"/7?since=60&state=open&id=7":    r,
		"/0?page=2&since=60&state=&id=0": &request{Paging: &Paging{2}, Since: r.Since},
		"/a,b?id=a,b":                    url.Values{"id": {"a", "b"}},
		"/a?page=&id=a":                  map[string]string{"id": "a", "page": ""},
	} {
		if got, err := template.Expand(vars); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	if got := template.Variables(); !slices.Equal(got, []string{"id", "page", "since", "filter", "Hidden"}) {
		t.Errorf("the variables are %q", got)
	}
}

func TestTemplateInJSON(t *testing.T) {
	var config struct{ Link uritemplate.Template }
	err := json.Unmarshal([]byte(`{"Link":"/a{/n}"}`), &config)
	link, _ := config.Link.Expand(sample)
	if written, _ := json.Marshal(config); err != nil || link != "/a/42" || string(written) != `{"Link":"/a{/n}"}` {
		t.Errorf("got %q and %s, %v", link, written, err)
	}
}

func TestAppendExpandWritesOnlyItsResult(t *testing.T) {
	buf := bytes.Repeat([]byte("#"), 500)
	got, err := uritemplate.MustParse("{dots}{a}").AppendExpand(buf[:2], sample)
	if want := "##..x%2Fy%20z"; err != nil || string(got) != want || strings.TrimRight(string(buf), "#") != want {
		t.Errorf("got %q, %v, in %q", got, err, buf)
	}
}

func FuzzExpand(f *testing.F) {
	f.Add("/é/{a}{/l*,b:2}{.a}{;m*}{?l,m}{&b}", "a b", "..")
	f.Add("{+a:3}/x{#m*,b}", "%C3%A9%", ".")
	f.Fuzz(func(t *testing.T, text, a, b string) {
		template, err := uritemplate.Parse(text)
		if err != nil {
			if syntax, ok := errors.AsType[*percent.SyntaxError](err); !ok || syntax.Offset >= int64(len(text)) {
				t.Fatalf("%q gave %v", text, err)
			}
			return
		}
		got, err := template.Expand(map[string]any{"a": a, "b": b, "l": []string{a, b}, "m": map[string]string{a: b}})
		if err != nil {
			return
		}
		if repaired := percent.Repair(percent.Encoded(got), percent.URI); string(repaired) != got {
			t.Fatalf("%q gave %q, which is not encoded", text, got)
		}
		if strings.ContainsAny(text, "+.%") {
			return
		}
		path, _, _ := strings.Cut(strings.ReplaceAll(got, "#", "?"), "?")
		if segments := strings.Split(path, "/"); slices.Contains(segments, ".") || slices.Contains(segments, "..") {
			t.Fatalf("%q gave %q, which has a dot segment", text, got)
		}
	})
}

func TestAFormIsAListOfPairs(t *testing.T) {
	pairs, _ := form.Parse("b=1&a=x+y&b=2")
	for _, vars := range []any{map[string]any{"p": pairs}, struct{ P *form.Values }{&pairs}} {
		if got, err := uritemplate.MustParse("/s{?p*}").Expand(vars); got != "/s?b=1&a=x%20y&b=2" {
			t.Errorf("as a variable in %T: %q, %v", vars, got, err)
		}
	}
	if got, err := uritemplate.MustParse("/{a}{?b*}").Expand(pairs); got != "/x%20y?b=1&b=2" {
		t.Errorf("as the variables: %q, %v", got, err)
	}
}

func TestAnEmbeddedFormHidesNoField(t *testing.T) {
	vars := struct {
		form.Values
		ID int
	}{ID: 7}
	if got, err := uritemplate.MustParse("/s{?ID}").Expand(vars); err == nil && got != "/s?ID=7" {
		t.Errorf("got %q and no error", got)
	}
}
