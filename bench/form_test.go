package main

import (
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"testing"
	"time"

	playground "github.com/go-playground/form/v4"
	"github.com/google/go-querystring/query"
	"github.com/gorilla/schema"

	"github.com/percent/percent/form"
)

// These tests hold the tables of docs/forms.md against the three libraries.

type priceRange struct{ low, high int }

func (r priceRange) EncodeValues(key string, v *url.Values) error { //nolint:unparam // go-querystring asks for this signature
	v.Set(key, fmt.Sprint(r.low, "..", r.high))
	return nil
}

type ListOptions struct {
	Page int `url:"page,omitempty" form:"page,omitempty" schema:"page,omitempty"`
}

var noon = time.Date(2024, 2, 29, 12, 0, 0, 0, time.UTC)

// withField returns a pointer to a struct with one field.
func withField(tag reflect.StructTag, value any) any {
	v := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "F", Type: reflect.TypeOf(value), Tag: tag}}))
	v.Elem().Field(0).Set(reflect.ValueOf(value))
	return v.Interface()
}

var peerEncoders = map[string]func(v any) (url.Values, error){
	"url":  query.Values,
	"form": playground.NewEncoder().Encode,
	"schema": func(v any) (url.Values, error) {
		values := url.Values{}
		return values, schema.NewEncoder().Encode(v, values)
	},
}

func written(t *testing.T, tagName string, v any) (ours, peers string) {
	t.Helper()
	unescape := func(values url.Values) string { return must(url.QueryUnescape(values.Encode())) }
	return unescape(must(url.ParseQuery(must(form.Marshal(v))))), unescape(must(peerEncoders[tagName](v)))
}

func TestMarshalGivesThePeersPairs(t *testing.T) {
	check := func(tagName string, v any) {
		if ours, peers := written(t, tagName, v); ours != peers {
			t.Errorf("%+v gave %q, and the peer for %s tags %q", v, ours, tagName, peers)
		}
	}
	for tagName := range peerEncoders {
		check(tagName, struct{ ListOptions }{ListOptions{2}})
		for _, tag := range []string{"", "-", "f", "f[]", "f.g", ",omitempty", "f,omitempty"} {
			for _, value := range []any{"", "a b&é", 0, -7, uint8(200), true, false, new("x"), new(0), []string(nil), []string{"a", ""}, []int{1, 2}} {
				check(tagName, withField(reflect.StructTag(fmt.Sprintf("%s:%q", tagName, tag)), value))
			}
		}
	}
	for _, value := range []any{noon, &noon, 2.5, float32(0.1), [2]int{1, 2}} {
		check("url", withField(`url:"f"`, value))
		check("form", withField(`form:"f"`, value))
	}
	check("form", withField(`form:"f"`, map[string]int{"a": 1, "b": 2}))
	check("form", withField(`form:"f"`, [][]int{{1}, {2, 3}}))
	for tag, value := range map[reflect.StructTag]any{
		`url:"f,comma"`:               []string{"a", "b c"},
		`url:"f,space"`:               []int{1, 2},
		`url:"f,semicolon"`:           []string{"a", "b"},
		`url:"f,brackets"`:            []string{"a", "b"},
		`url:"f,numbered"`:            []string{"a", "b"},
		`url:"f,int" del:"!"`:         []bool{true, false},
		`url:"f,unix"`:                noon,
		`url:"f,unixmilli"`:           []time.Time{noon},
		`url:"f,unixnano"`:            &noon,
		`url:"f" layout:"2006-01-02"`: noon,
		`url:"f,omitempty"`:           time.Time{},
		`url:"month"`:                 time.May,
		`url:"wait"`:                  time.Minute,
		`url:"price"`:                 priceRange{1, 5},
		`url:"user"`:                  withField(`url:"address"`, withField(`url:"lines,brackets"`, []string{"a", "b"})),
	} {
		check("url", withField(tag, value))
	}
}

func TestMarshalDiffersWhereTheDocsSay(t *testing.T) {
	for _, c := range []struct {
		tagName     string
		value       any
		ours, peers string
	}{
		{"url", (*int)(nil), "", "F="},
		{"url", noon.Add(time.Second / 2), "F=2024-02-29T12:00:00.5Z", "F=2024-02-29T12:00:00Z"},
		{"url", 1e6, "F=1000000", "F=1e+06"},
		{"url", []byte("ab"), "F=ab", "F=97&F=98"},
		{"url", map[string]int{"a": 1}, "F[a]=1", "F=map[a:1]"},
		{"url", []ListOptions{{1}}, "F[0][page]=1", "F={1}"},
		{"schema", (*int)(nil), "", "F=null"},
		{"schema", 2.5, "F=2.5", "F=2.500000"},
		{"schema", []byte("ab"), "F=ab", "F=97&F=98"},
		{"schema", time.Second, "F=1s", "F=1000000000"},
		{"schema", ListOptions{1}, "F[page]=1", "page=1"},
		{"form", ListOptions{1}, "F[page]=1", "F.page=1"},
		{"form", []*int{new(1)}, "F=1", "F[0]=1"},
		{"form", []time.Time{noon.Add(time.Second / 2)}, "F=2024-02-29T12:00:00.5Z", "F[0]=2024-02-29T12:00:00Z"},
		{"form", map[string][]int{"a": {1}}, "F[a]=1", "F[a][0]=1"},
		{"form", []byte("ab"), "F=ab", "F=97&F=98"},
		{"form", time.Second, "F=1s", "F=1000000000"},
	} {
		if ours, peers := written(t, c.tagName, withField("", c.value)); ours != c.ours || peers != c.peers {
			t.Errorf("a %T gave %q, and the peer for %s tags %q", c.value, ours, c.tagName, peers)
		}
	}
}

type signUp struct {
	ListOptions
	Name   string `form:"name" schema:"name"`
	Age    *int   `form:"age" schema:"age"`
	Agreed bool   `form:"agreed" schema:"agreed"`
	IDs    []int  `form:"id" schema:"id"`
	Home   struct{ City string }
	Phones []struct{ Number string }
	Notes  map[string]string
}

var peerDecoders = map[string]func(v any, values url.Values) error{
	"form":   playground.NewDecoder().Decode,
	"schema": func(v any, values url.Values) error { return schema.NewDecoder().Decode(v, values) },
}

func TestUnmarshalGivesThePeersStruct(t *testing.T) {
	const common = "page=2&name=A+B&age=30&agreed=on&id=1&id=2&Home.City=Oslo&"
	for tagName, text := range map[string]string{
		"form":   common + "Phones[1].Number=5&Notes[a]=b",
		"schema": common + "phones.1.number=5",
	} {
		var ours, peers signUp
		err := errors.Join(form.Unmarshal(text, &ours), peerDecoders[tagName](&peers, must(url.ParseQuery(text))))
		if err != nil || !reflect.DeepEqual(ours, peers) || len(ours.Phones) != 2 {
			t.Errorf("%q gave %+v, and the peer %+v; %v", text, ours, peers, err)
		}
	}
}

func TestUnmarshalDiffersWhereTheDocsSay(t *testing.T) {
	describe := func(v *signUp, err error) string {
		if err != nil {
			return "error"
		}
		return fmt.Sprintf("%d %q %v", v.Page, v.Name, v.IDs)
	}
	for _, c := range []struct{ tagName, text, ours, peers string }{
		{"schema", "other=1", `0 "" []`, "error"},
		{"schema", "name=a&name=b", "error", `0 "b" []`},
		{"schema", "id=&id=2", `0 "" [0 2]`, `0 "" [2]`},
		{"schema", "id=1,2", "error", `0 "" [1 2]`},
		{"schema", "ListOptions.page=1", `0 "" []`, `1 "" []`},
		{"form", "name=a&name=b", "error", `0 "a" []`},
		{"form", "id[50]=1&page=1", "error", `1 "" ` + fmt.Sprint(append(make([]int, 50), 1))},
		{"form", "ListOptions.page=1", `0 "" []`, `1 "" []`},
	} {
		var ours, peers signUp
		oursErr, peersErr := form.Unmarshal(c.text, &ours), peerDecoders[c.tagName](&peers, must(url.ParseQuery(c.text)))
		if describe(&ours, oursErr) != c.ours || describe(&peers, peersErr) != c.peers {
			t.Errorf("%q gave %s, and the peer for %s tags %s", c.text, describe(&ours, oursErr), c.tagName, describe(&peers, peersErr))
		}
	}
}
