package form_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/form"
)

type bounds struct{ low, high int }

func (b bounds) EncodeValues(key string, v *url.Values) error {
	v.Set(key+".low", strconv.Itoa(b.low))
	v.Set(key+".high", strconv.Itoa(b.high))
	return nil
}

// field returns a struct with one field.
func field(tag reflect.StructTag, value any) any {
	v := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "F", Type: reflect.TypeOf(value), Tag: tag}})).Elem()
	v.Field(0).Set(reflect.ValueOf(value))
	return v.Interface()
}

func TestMarshal(t *testing.T) {
	type hidden struct{ Name, Other string }
	type shadowing struct {
		hidden
		Name string
	}
	when := time.Date(2024, 2, 29, 10, 0, 0, 5e8, time.UTC)
	for _, c := range []struct {
		value any
		want  string
	}{
		{nil, ""},
		{(*item)(nil), ""},
		{&item{1, []string{"a b", ""}}, "id=1&tags=a+b&tags="},
		{shadowing{hidden{"a", "b"}, "c"}, "Other=b&Name=c"},
		{map[string]any{"b": []any{1, nil, "x"}, "a": map[int]bool{1: true}, "c": nil}, "a[1]=true&b=1&b=&b=x"},
		{url.Values{"b": {"1"}, "a": {"2", "3"}}, "a=2&a=3&b=1"},
		{must(form.Parse("b=1&a=2")), "b=1&a=2"},
		{field(`form:"a" url:"b" schema:"c"`, 1), "a=1"},
		{field(`url:"b" schema:"c"`, 1e21), "b=1000000000000000000000"},
		{field(`form:"a b&"`, float32(0.1)), "a+b%26=0.1"},
		{field(`form:",omitempty"`, time.Time{}.In(time.FixedZone("", 60))), ""},
		{field(`form:",omitempty"`, new(0)), "F=0"},
		{field(``, (*int)(nil)), ""},
		{field(``, when), "F=2024-02-29T10%3A00%3A00.5Z"},
		{field(`url:",unixmilli"`, &when), "F=1709200800500"},
		{field(`layout:"02.01.06"`, when), "F=29.02.24"},
		{field(`url:",int" del:"|"`, []bool{true, false}), "F=1%7C0"},
		{field(`form:",comma"`, []string{"a,b", "c"}), "F=a%2Cb,c"},
		{field(`url:",semicolon"`, []int{1, 2}), "F=1%3B2"},
		{field(`url:",brackets"`, []int{1, 2}), "F[]=1&F[]=2"},
		{field(`url:",numbered"`, []int{1, 2}), "F0=1&F1=2"},
		{field(`url:"m"`, time.May), "m=May"},
		{field(`form:"m"`, time.May), "m=5"},
		{field(``, []*item{{ID: 1}, nil}), "F[0][id]=1&F[1]="},
		{field(``, [][]int{{1}, nil}), "F[0][0]=1&F[1]="},
		{field(`url:"a"`, field(`url:"b"`, bounds{1, 2})), "a[b].high=2&a[b].low=1"},
	} {
		got, err := form.Marshal(c.value)
		if want := strings.NewReplacer("[", "%5B", "]", "%5D").Replace(c.want); err != nil || got != want {
			t.Errorf("Marshal(%#v) = %q, %v; want %q", c.value, got, err, want)
		}
	}
	options := form.Options{Set: percent.Component.Keep("[],"), Charset: must(charset.Lookup("windows-1251"))}
	if got, err := options.Marshal(field(`form:"м"`, field(`form:",comma"`, []string{"и, р", "b"}))); err != nil || got != "%EC[F]=%E8%2C%20%F0,b" {
		t.Errorf("with a set and a charset, got %q, %v", got, err)
	}
}

func TestMarshalErrors(t *testing.T) {
	cycle, loop, selfish := &order{}, map[string]any{}, new(any)
	cycle.Next, loop["a"], loop["b"], *selfish = cycle, loop, loop, selfish
	for _, c := range []struct {
		value any
		err   error
	}{
		{cycle, form.ErrTooDeep},
		{loop, form.ErrTooDeep},
		{field(``, selfish), form.ErrValue},
		{field(``, "Zq7\xff"), percent.ErrUTF8},
		{field(``, math.Inf(1)), form.ErrValue},
		{field(`url:",space"`, []string{"Zq7 x"}), form.ErrValue},
		{field(`url:",unixnano"`, time.Unix(1<<40, 0)), form.ErrValue},
		{field(``, map[string]int{"Zq7][": 1}), form.ErrValue},
		{map[string]item{"Zq7.x": {}}, form.ErrValue},
		{map[string]item{"": {}}, form.ErrValue},
		{map[string]any{"a": make(chan int)}, form.ErrType},
	} {
		got, err := form.AppendMarshal([]byte("x"), c.value)
		if _, ok := errors.AsType[*form.FieldError](err); !ok || !errors.Is(err, c.err) || string(got) != "x" || strings.Contains(err.Error(), "Zq7") {
			t.Errorf("a %T gave %q, %v; want %v", c.value, got, err, c.err)
		}
	}
}

type (
	pointerLoop *pointerLoop
	EmbedsSelf  struct{ *EmbedsSelf }
)

func TestUnusableTypes(t *testing.T) {
	for says, value := range map[string]any{
		"int is no struct or map":    1,
		"has no exported fields":     time.Time{},
		"field F: unusable type":     field(``, make(chan int)),
		"complex128 has no form":     field(``, []complex128(nil)),
		"strings.Builder has no":     field(``, (*strings.Builder)(nil)),
		"pointerLoop has no form":    field(``, pointerLoop(nil)),
		"embeds itself":              EmbedsSelf{},
		"cannot be a key":            field(``, map[[2]int]int(nil)),
		`unknown option "omitemtpy"`: field(`form:"a,omitemtpy"`, 1),
		"required and has a default": field(`schema:"a,required,default:1"`, 1),
	} {
		_, marshalErr := form.Marshal(value)
		for _, err := range []error{marshalErr, form.Unmarshal("", reflect.New(reflect.TypeOf(value)).Interface())} {
			if !errors.Is(err, form.ErrType) || !strings.Contains(err.Error(), says) {
				t.Errorf("a %T gave %v, want %q", value, err, says)
			}
		}
	}
	twice := &struct {
		A int `form:"a"`
		B int `url:"a"`
	}{}
	badDefault := &struct {
		A int `schema:"a,default:x"`
	}{}
	for _, target := range []any{nil, item{}, (*item)(nil), twice, badDefault} {
		if err := form.Unmarshal("", target); !errors.Is(err, form.ErrType) {
			t.Errorf("Unmarshal into a %T gave %v", target, err)
		}
	}
}

func TestConverters(t *testing.T) {
	type sum int
	options := form.Options{Types: form.NewTypes(
		form.Convert(
			func(text string) (b bounds, err error) {
				if _, err = fmt.Sscanf(text, "%d-%d", &b.low, &b.high); err != nil {
					err = fmt.Errorf("bad bounds %q", text)
				}
				return b, err
			},
			func(b bounds) (string, error) { return fmt.Sprintf("%d-%d", b.low, b.high), nil }),
		form.ConvertList(func(texts []string) (sum, error) { return sum(len(strings.Join(texts, ""))), nil }, nil),
	)}
	var got struct {
		A []*bounds
		B sum
	}
	if err := options.Unmarshal("A=1-2&A=&B=xx&B=y", &got); err != nil || must(options.Marshal(got)) != "A=1-2&A=&B=3" {
		t.Errorf("got %+v, %v", got, err)
	}
	if err := options.Unmarshal("A=Zq7", &got); !errors.Is(err, form.ErrValue) || strings.Contains(err.Error(), "Zq7") {
		t.Errorf("a bad value gave %v", err)
	}
}

type Numbers struct {
	Int8    int8
	Int64   int64
	Uint16  uint16
	Uint64  uint64
	Float32 float32
	Float64 *float64
}

type everything struct {
	Numbers
	Text     string
	Optional *string
	Bool     bool `url:"bool,int"`
	Bytes    []byte
	Time     time.Time
	Unix     time.Time `url:"unix,unixnano"`
	Duration time.Duration
	Addrs    []netip.Addr
	Big      *big.Int
	Strings  []string `form:"a.b,omitempty"`
	Commas   []string `form:"commas,comma"`
	Brackets []*int   `form:"c[d],brackets"`
	Numbered []item   `url:"n,numbered"`
	Array    [2]bool
	Grid     [][]string
	Items    []*item
	ByName   map[string]item
	ByNumber map[int][]string
	Maps     []map[string]string
	Children []everything
}

// fill gives v a random value. Its lists and maps are nil rather than empty, as they come back.
func fill(rng *rand.Rand, v reflect.Value, depth int) {
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Unix(0, rng.Int64()-rng.Int64()).UTC()
		return
	case *netip.Addr:
		*p = netip.AddrFrom4([4]byte{10, 0, 0, byte(rng.Uint32())})
		return
	case *big.Int:
		p.SetInt64(1 + rng.Int64N(1<<62))
		return
	}
	switch n := rng.IntN(4); {
	case v.Kind() == reflect.String:
		for range n {
			v.SetString(v.String() + []string{"a", " ", "+", "%41", "&", "=", ",", ";", "[x", ".x", "]x", "é", "\x00", "?"}[rng.IntN(14)])
		}
	case v.Kind() == reflect.Bool:
		v.SetBool(n < 2)
	case v.CanInt():
		v.SetInt(int64(rng.Uint64()) >> rng.IntN(64))
	case v.CanUint():
		v.SetUint(rng.Uint64() >> rng.IntN(64))
	case v.CanFloat():
		v.SetFloat(math.Ldexp(rng.NormFloat64(), rng.IntN(200)-100))
	case v.Kind() == reflect.Struct:
		for _, f := range v.Fields() {
			fill(rng, f, depth+1)
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			fill(rng, v.Index(i), depth+1)
		}
	case n == 0 || depth > 4:
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(rng, v.Elem(), depth+1)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(rng, v.Index(i), depth+1)
		}
	case v.Kind() == reflect.Map:
		key, elem := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(rng, key, depth)
		for fill(rng, elem, 4); elem.Kind() == reflect.Slice && elem.IsNil(); {
			fill(rng, elem, 4)
		}
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, elem)
	}
}

func TestUnmarshalUndoesMarshal(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i := range 600 {
		var want, got everything
		fill(rng, reflect.ValueOf(&want).Elem(), 0)
		options := form.Options{RefuseUnknown: true, Set: []*percent.Set{nil, percent.Form, percent.Component.Keep("[],")}[i%3]}
		written := must(options.Marshal(want))
		if err := options.Unmarshal(written, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s\ngave %v and\n%+v, want\n%+v", written, err, got, want)
		}
	}
}
