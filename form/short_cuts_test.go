package form_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/percent/percent/form"
	"github.com/percent/percent/sets"
)

type word string

// randomStruct makes a type with up to 80 fields, and returns their names too.
func randomStruct(rng *rand.Rand) (reflect.Type, []string) {
	types := []any{"", "", "", word(""), 0, uint8(0), true, 1.5, time.Second, []byte{}, []string{}, []int{}, new(string), struct{ A, B, C string }{}}
	types = types[:1+rng.IntN(len(types))]
	fields := make([]reflect.StructField, 1+rng.IntN([]int{4, 12, 80}[rng.IntN(3)]))
	names := make([]string, len(fields))
	for i := range fields {
		names[i] = fmt.Sprint(strings.Repeat([]string{"k", "k", "é"}[rng.IntN(3)], rng.IntN(1+rng.IntN(20))), i)
		option := ""
		if rng.IntN(5) == 0 {
			option = []string{",omitempty", ",omitempty", ",omitempty", ",required"}[rng.IntN(4)]
		}
		fields[i] = reflect.StructField{
			Name: fmt.Sprint("F", i), Type: reflect.TypeOf(types[rng.IntN(len(types))]), Tag: reflect.StructTag(`form:"` + names[i] + option + `"`),
		}
	}
	return reflect.StructOf(fields), names
}

func randomForm(rng *rand.Rand, names []string) string {
	values := []string{"=1", "=0", "=1", "=", "=1s", "=a+b%26", "=%C3%A9", "", "[]=1", "[A]=x", "x=1", "%3D", "=%FF", "=" + strings.Repeat("%2F", 2000)}
	values = values[:1+rng.IntN(len(values))]
	var pairs []string
	for _, i := range rng.Perm(len(names))[rng.IntN(len(names)):] {
		for more := true; more; more = rng.IntN(4*len(names)) == 0 {
			pairs = append(pairs, names[i]+values[rng.IntN(len(values))])
		}
	}
	return strings.Join(pairs, "&")
}

// A pointer to a pointer is bound with no short cut, and a set that is named is written with none.
func TestShortCutsChangeNothing(t *testing.T) {
	rng, bound := rand.New(rand.NewPCG(7, 7)), 0
	for range 300 {
		typ, names := randomStruct(rng)
		for range 20 {
			src, quick, slow := randomForm(rng, names), reflect.New(typ), reflect.New(reflect.PointerTo(typ))
			err, wantErr := form.Unmarshal(src, quick.Interface()), form.Unmarshal(src, slow.Interface())
			if fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && !reflect.DeepEqual(quick.Interface(), slow.Elem().Interface()) {
				t.Fatalf("Unmarshal(%.500q) = %.500v, %v; want %.500v, %v", src, quick, err, slow.Elem(), wantErr)
			}
			if err == nil {
				bound++
			}
			if field := quick.Elem().Field(rng.IntN(len(names))); field.Kind() == reflect.String && rng.IntN(4) == 0 {
				field.SetString("not UTF-8: \xFF")
			}
			want, wantErr := form.Options{Set: sets.GoQuery}.Marshal(quick.Interface())
			for _, v := range []any{quick.Interface(), quick.Elem().Interface()} {
				if got, err := form.Marshal(v); got != want || fmt.Sprint(err) != fmt.Sprint(wantErr) {
					t.Fatalf("Marshal(%.500v) = %.500q, %v; want %.500q, %v", v, got, err, want, wantErr)
				}
			}
		}
	}
	if bound < 2000 {
		t.Errorf("only %d forms were bound without an error", bound)
	}
}

func TestUnmarshalValuesBindsAsUnmarshalDoes(t *testing.T) {
	rng, strict := rand.New(rand.NewPCG(8, 8)), form.Options{RefuseUnknown: true}
	describe := func(err error) string {
		if fieldErr, ok := errors.AsType[*form.FieldError](err); ok {
			return fmt.Sprint(fieldErr.Field, fieldErr.Key, fieldErr.Err, len(fieldErr.Others))
		}
		return fmt.Sprint(err)
	}
	for range 2000 {
		typ, names := randomStruct(rng)
		src := randomForm(rng, names)
		values := must(form.Parse(src))
		for key, value := range must(form.Parse(randomForm(rng, names[:1+rng.IntN(min(2, len(names)))]))).All() {
			values.Add(key, value)
			src += "&" + url.QueryEscape(key) + "=" + url.QueryEscape(value)
		}
		got, want := reflect.New(typ), reflect.New(typ)
		err, wantErr := strict.UnmarshalValues(values, got.Interface()), strict.Unmarshal(src, want.Interface())
		if describe(err) != describe(wantErr) || err == nil && !reflect.DeepEqual(got.Interface(), want.Interface()) {
			t.Fatalf("the pairs of %.500q gave %.500v, %v; want %.500v, %v", src, got, err, want, wantErr)
		}
	}
}
