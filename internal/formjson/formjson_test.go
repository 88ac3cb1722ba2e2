package formjson

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
)

func TestDecode(t *testing.T) {
	var many, manyJSON strings.Builder
	for i := range 40 {
		fmt.Fprintf(&many, "k%d=1&", i)
		fmt.Fprintf(&manyJSON, `"k%d":["1","1"],`, i)
	}
	for _, c := range []struct{ src, flat, nested string }{
		{src: "", flat: `{}`},
		{src: "b=1&a=x+%22y&b=2&c&=&0=z", flat: `{"b":["1","2"],"a":"x \"y","c":"","":"","0":"z"}`},
		{src: "a.b=1&c[=2&[d]=3", flat: `{"a.b":"1","c[":"2","[d]":"3"}`},
		{src: many.String() + many.String(), flat: "{" + strings.TrimSuffix(manyJSON.String(), ",") + "}"},
		{"a[]=1", `{"a[]":"1"}`, `{"a":["1"]}`},
		{"a[]=1&a=2&a[]=3", `{"a[]":["1","3"],"a":"2"}`, `{"a":["1","2","3"]}`},
		{"a[2]=x&a[0][b]=y", `{"a[2]":"x","a[0][b]":"y"}`, `{"a":[{"b":"y"},null,"x"]}`},
		{"a[0]=x&a[b]=y&a[b]=z", `{"a[0]":"x","a[b]":["y","z"]}`, `{"a":{"0":"x","b":["y","z"]}}`},
		{"a[][i]=1&a[][n]=x&a[][i]=2", `{"a[][i]":["1","2"],"a[][n]":"x"}`, `{"a":[{"i":"1","n":"x"},{"i":"2"}]}`},
	} {
		if c.nested == "" {
			c.nested = c.flat
		}
		for decoder, want := range map[Decoder]string{{}: c.flat, {Nested: true}: c.nested} {
			if got, err := decoder.Append([]byte("#"), c.src); err != nil || string(got) != "#"+want {
				t.Errorf("%q gave %s, %v; want %s", c.src, got, err, want)
			}
		}
	}
}

func checkFault(t *testing.T, src string, got []byte, err error, want percent.SyntaxError) {
	t.Helper()
	if syntax, ok := errors.AsType[*percent.SyntaxError](err); !ok || !errors.Is(err, want.Err) || want.Offset >= 0 && syntax.Offset != want.Offset || len(got) > 0 {
		t.Errorf("%.40q gave %.40q, %v; want %v", src, got, err, &want)
	}
}

func TestDecodeErrors(t *testing.T) {
	for src, want := range map[string]percent.SyntaxError{
		"a=1&q=100%":                           {Offset: 9, Err: percent.ErrEscape},
		"a=%41&b=x%E9":                         {Offset: 9, Err: percent.ErrUTF8},
		"a=1&a[b]=2":                           {Offset: 4, Err: ErrConflict},
		"x&a[999999999][id]=1":                 {Offset: 2, Err: form.ErrIndex},
		"a[11]=&b[11]=":                        {Offset: 7, Err: form.ErrIndex},
		"a" + strings.Repeat("[a]", 32) + "=1": {Offset: 0, Err: form.ErrTooDeep},
	} {
		got, err := Decoder{Nested: true}.Append(nil, src)
		checkFault(t, src, got, err, want)
	}
}

func TestFindForm(t *testing.T) {
	for text, want := range map[string]string{
		"a=1#b":                       "a=1#b",
		"?a=1":                        "a=1",
		"why?=1":                      "why?=1",
		"u=https://a.example/?b=1":    "u=https://a.example/?b=1",
		"https://a.example/;x=1?a#?b": "a",
		"a.example?q=1":               "q=1",
		"search?q=1":                  "q=1",
		"/a=1":                        "/a=1",
		"/search?q=1":                 "q=1",
		"https://a.example/":          "",
	} {
		if got, offset := FindForm(text); got != want || !strings.HasPrefix(text[offset:], want) {
			t.Errorf("%q gave %q at %d, want %q", text, got, offset, want)
		}
	}
}

func TestEncode(t *testing.T) {
	for src, want := range map[string]string{
		` { } `: "",
		`{"z":2.50,"a b":"\u00e9\n&","z":1e+3,"t":true}`: "z=2.50&a+b=%C3%A9%0A%26&z=1e%2B3&t=true",
		`{"a":null,"b":[],"c":{},"d":[null,"null"]}`:     "d=&d=null",
		`{"a":{"b":[1,2]},"c":3}`:                        "a[b]=1&a[b]=2&c=3",
		`{"a":["x=",{"b":1},{},[2,3],null]}`:             "a[0]=x%3D&a[1][b]=1&a[2]=&a[3]=2&a[3]=3&a[4]=",
	} {
		want = "&" + strings.NewReplacer("[", "%5B", "]", "%5D").Replace(want)
		if got, err := (Encoder{}).Append([]byte("&"), []byte(src)); err != nil || string(got) != want {
			t.Errorf("%s gave %s, %v; want %s", src, got, err, want)
		}
	}
}

func TestEncodeErrors(t *testing.T) {
	for src, want := range map[string]percent.SyntaxError{
		``:                          {Offset: 0, Err: ErrCutShort},
		`{"a":[1`:                   {Offset: 7, Err: ErrCutShort},
		`{"a":x}`:                   {Offset: 5, Err: ErrJSON},
		`{1:2}`:                     {Offset: 1, Err: ErrJSON},
		"{\"a\":\"\xff\"}":          {Offset: 6, Err: ErrJSON},
		`[1]`:                       {Offset: 0, Err: ErrNotObject},
		`{}{}`:                      {Offset: 2, Err: ErrNotObject},
		`{"a":{"b][c":1}}`:          {Offset: 12, Err: ErrName},
		strings.Repeat(`{"a":`, 40): {Offset: -1, Err: form.ErrTooDeep},
		`{"` + strings.Repeat("k", 20_000) + `":[` + strings.Repeat("1,", 20_000) + `1]}`: {Offset: -1, Err: ErrTooLong},
	} {
		got, err := (Encoder{}).Append(nil, []byte(src))
		checkFault(t, src, got, err, want)
	}
}

func TestVariables(t *testing.T) {
	got := map[string]any{}
	err := AddVariables(got, []byte(`{"a":1.50,"b":[12345678901234567890,true],"c":{"d":null}}`))
	if want := (map[string]any{"a": "1.50", "b": []any{"12345678901234567890", "true"}, "c": map[string]any{"d": nil}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for src, want := range map[string]error{`[1]`: ErrNotObject, `null`: ErrNotObject, `{"a"`: ErrCutShort, `{a:1}`: ErrJSON, `{"a":[` + strings.Repeat("0,", 100_000) + `0]}`: ErrTooManyValues} {
		if err := AddVariables(got, []byte(src)); !errors.Is(err, want) {
			t.Errorf("%.40s gave %v, want %v", src, err, want)
		}
	}
}

// Whatever a form holds, its JSON is valid and holds the same pairs.
func FuzzRoundTrip(f *testing.F) {
	f.Add("a=1&b[c][]=x+%22&a=2&d[1][e]=%C3%A9&f[][g]=1")
	f.Add(`{"a":[1,{"b":null}],"c":"d"}`)
	f.Fuzz(func(t *testing.T, src string) {
		if err := AddVariables(map[string]any{}, []byte(src)); err == nil && !json.Valid([]byte(strings.TrimSpace(src))) {
			t.Fatalf("%q was taken for JSON", src)
		}
		if written, err := (Encoder{Brackets: true}).Append(nil, []byte(src)); err == nil {
			if _, err := (form.Options{MaxPairs: len(src)}).Parse(string(written)); err != nil {
				t.Fatalf("%q gave %q: %v", src, written, err)
			}
		}
		if nested, err := (Decoder{Nested: true}).Append(nil, src); err == nil && !json.Valid(nested) {
			t.Fatalf("%q gave %s", src, nested)
		}
		flat, err := Decoder{}.Append(nil, src)
		if err != nil {
			return
		}
		written, err := (Encoder{}).Append(nil, flat)
		before, _ := form.Parse(src)
		if after, _ := form.Parse(written); err != nil || !reflect.DeepEqual(before.URLValues(), after.URLValues()) {
			t.Fatalf("%q gave %s, and then %q, %v", src, flat, written, err)
		}
	})
}
