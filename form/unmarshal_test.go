package form_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
)

type item struct {
	ID   int      `form:"id"`
	Tags []string `form:"tags"`
}

type Paging struct {
	Page int `form:"page,omitempty"`
}

type order struct {
	*Paging
	Name     string            `form:"name"`
	Note     *string           `form:"note"`
	Count    *int8             `form:"count"`
	Price    float64           `form:"price"`
	Gift     bool              `form:"gift"`
	Raw      []byte            `form:"raw"`
	When     time.Time         `form:"when"`
	Wait     time.Duration     `form:"wait"`
	Addr     netip.Addr        `form:"addr"`
	IDs      []int             `form:"ids"`
	Words    []string          `form:"words,comma"`
	Sizes    []uint            `form:"sizes,comma"`
	Scope    []string          `url:"scope,space"`
	Steps    []string          `url:"step,numbered"`
	Pair     [2]int            `form:"pair"`
	Items    []item            `form:"items"`
	Main     *item             `form:"main"`
	Meta     map[string]string `form:"meta"`
	Extra    any               `form:"extra"`
	PageSize int               `url:"page[size]"`
	Labels   []string          `url:"labels[]"`
	City     string            `schema:"city"`
	Untagged string
	Skipped  string `form:"-"`
	Next     *order `form:"next"`
}

func TestUnmarshal(t *testing.T) {
	at := func(hour, offset int) time.Time {
		return must(time.Parse(time.RFC3339, time.Date(2024, 2, 29, hour, 0, 0, 0, time.FixedZone("", offset*3600)).Format(time.RFC3339)))
	}
	for query, want := range map[string]order{
		"":                                              {},
		"?name=a+b%26&other=1&Skipped=x&-=x":            {Name: "a b&"},
		"?&page=2":                                      {Paging: &Paging{2}},
		"note=&count=&price=&when=&main=&raw=":          {Note: new("")},
		"count=-128&price=1e3&raw=%FF":                  {Count: new(int8(-128)), Price: 1000, Raw: []byte{0xFF}},
		"gift=on":                                       {Gift: true},
		"gift=0&gift=1":                                 {Gift: true},
		"gift=true&gift=false":                          {Gift: true},
		"when=2024-02-29+10:00:00+%2B0100":              {When: at(10, 1)},
		"when=2024-02-29+10:00:00++0100":                {When: at(10, 1)},
		"when=2024-02-29+10:00:00+-0500":                {When: at(10, -5)},
		"when=2024-02-29+10:00:00+UTC":                  {When: at(10, 0)},
		"when=2024-02-29":                               {When: at(0, 0)},
		"when=2024-02-29T10%3A00":                       {When: at(10, 0)},
		"when=2024-02-29t10:00:00z":                     {When: at(10, 0)},
		"when=2024-02-29T10:00:00.000":                  {When: at(10, 0)},
		"when=2024-02-29T10:00:00-02:00":                {When: at(10, -2)},
		"when=2024-02-29T10:00:00+02:00":                {When: at(10, 2)},
		"wait=1m30s&addr=::1":                           {Wait: 90 * time.Second, Addr: netip.IPv6Loopback()},
		"ids=1&name=x&ids=&ids[]=3":                     {Name: "x", IDs: []int{1, 0, 3}},
		"ids[2]=3&ids=4&ids%5B0%5D=1":                   {IDs: []int{1, 0, 3, 4}},
		"words=a%2Cb,c+d,&words=e":                      {Words: []string{"a,b", "c d", "", "e"}},
		"sizes=1%2C2,3":                                 {Sizes: []uint{1, 2, 3}},
		"sizes=":                                        {},
		"scope=a+b%20c":                                 {Scope: []string{"a", "b", "c"}},
		"step1=b&step0=a&steps=c":                       {Steps: []string{"a", "b"}},
		"pair=1":                                        {Pair: [2]int{1, 0}},
		"items[1][id]=2&items.0.id=1&items[1].tags[]=x": {Items: []item{{ID: 1}, {2, []string{"x"}}}},
		"items[][id]=1&items[][tags][]=a&items[][tags][]=b&items[][id]=2": {Items: []item{{1, []string{"a", "b"}}, {ID: 2}}},
		"gift":                         {Gift: true},
		"gift=":                        {},
		"gift=ON":                      {Gift: true},
		"\uFEFFname=a":                 {Name: "a"},
		"why?=1&sizes=1,+2":            {Sizes: []uint{1, 2}},
		"when=2024-02-29+10:00:00":     {When: at(10, 0)},
		"when=2024-02-29T10:00%2B0200": {When: at(10, 2)},
		"main.id=1&main[tags]=x":       {Main: &item{1, []string{"x"}}},
		"meta[a.b]=1&meta.c=2&meta[d[0]]=3&meta[]=4":    {Meta: map[string]string{"a.b": "1", "c": "2", "d[0]": "3", "": "4"}},
		"extra[a]=1&extra[b][]=2&extra[c]=3&extra[c]=4": {Extra: map[string]any{"a": "1", "b": []any{"2"}, "c": []any{"3", "4"}}},
		"page[size]=5&labels[]=a&labels%5B%5D=b":        {PageSize: 5, Labels: []string{"a", "b"}},
		"next[page[size]]=5&next[step0]=a":              {Next: &order{PageSize: 5, Steps: []string{"a"}}},
		"CITY=Oslo&untagged=x&NAME=y&name.x=3":          {City: "Oslo", Untagged: "x"},
	} {
		var got order
		body := []byte(query)
		err := form.Unmarshal(body, &got)
		if clear(body); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", query, got, err)
		}
	}
}

func TestUnmarshalErrors(t *testing.T) {
	for _, c := range []struct {
		query  string
		err    error
		field  string
		offset int
	}{
		{"a=%41&count=Zq7", form.ErrValue, "count", 6},
		{"https://a.example/?name=Zq7", form.ErrURL, "", 0},
		{"when=2024-02-30", form.ErrValue, "when", 0},
		{"count=128", strconv.ErrRange, "count", 0},
		{"price=NaN", form.ErrValue, "price", 0},
		{"price=1_0", form.ErrValue, "price", 0},
		{"gift=1&gift=Zq7", form.ErrValue, "gift", 7},
		{"when=Zq7", form.ErrValue, "when", 0},
		{"wait=30", form.ErrValue, "wait", 0},
		{"addr=Zq7", form.ErrValue, "addr", 0},
		{"name=Zq7%FF", percent.ErrUTF8, "name", 0},
		{"name=Zq7&name=Zq7", form.ErrRepeated, "name", 9},
		{"name[Zq7]=1", form.ErrNesting, "name", 0},
		{"main=Zq7", form.ErrNesting, "main", 0},
		{"ids[][a]=1", form.ErrNesting, "ids", 0},
		{"ids[-1]=1", form.ErrNesting, "ids", 0},
		{"ids=1&ids=Zq7", form.ErrValue, "ids[1]", 6},
		{"sizes=1,-1", form.ErrValue, "sizes[1]", 0},
		{"sizes=" + strings.Repeat(",", 10_000), form.ErrTooManyPairs, "sizes", 0},
		{"items[0][id]=1&items[1][id]=Zq7", form.ErrValue, "items[1][id]", 15},
		{"meta[Zq7]=1&meta[Zq7]=2", form.ErrRepeated, "meta[*]", 12},
		{"pair=1&pair=2&pair=3", form.ErrIndex, "pair", 14},
		{"items[999999999][id]=1", form.ErrIndex, "items", 0},
		{"ids[99999999999999999999999]=1", form.ErrIndex, "ids", 0},
		{"ids[20]=1&items[20][id]=1", form.ErrIndex, "items", 10},
		{"next" + strings.Repeat("[next]", 100_000) + "=1", form.ErrTooDeep, "next" + strings.Repeat("[next]", 32), 0},
		{"extra" + strings.Repeat("[0]", 100_000) + "=1", form.ErrTooDeep, "extra" + strings.Repeat("[0]", 32), 0},
	} {
		err := form.Unmarshal(c.query, new(order))
		fieldErr, ok := errors.AsType[*form.FieldError](err)
		if !ok || !errors.Is(err, c.err) || fieldErr.Field != c.field || fieldErr.Offset != c.offset || strings.Contains(err.Error(), "Zq7") {
			t.Errorf("%.50q gave %v; want %v for %s at %d", c.query, err, c.err, c.field, c.offset)
		}
	}
}

func TestTwoSpellingsOfAMapKeyAreARepeat(t *testing.T) {
	var got struct{ Stock map[int]string }
	if err := form.Unmarshal("stock[1]=a&stock[2]=b&stock[01]=c", &got); !errors.Is(err, form.ErrRepeated) {
		t.Errorf("got %v, %v", got, err)
	}
	// A key that the map had before is no repeat.
	if err := form.Unmarshal("stock[01]=c&stock[2]=d", &got); err != nil || got.Stock[1] != "c" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRequiredAndDefault(t *testing.T) {
	type inner struct {
		Size int `schema:"size,default:20"`
	}
	type search struct {
		Query string   `schema:"q,required"`
		Sort  *string  `schema:"sort,default:name"`
		Kinds []string `schema:"kind,default:a|b"`
		Limit int      `schema:"limit,default:10"`
		Inner inner
	}
	for query, want := range map[string]search{
		"q=x&limit=": {"x", new("name"), []string{"a", "b"}, 10, inner{20}},
		"q=x&sort=&kind=c&limit=0&inner[size]=30": {"x", new(""), []string{"c"}, 0, inner{30}},
	} {
		var got search
		if err := form.Unmarshal(query, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", query, got, err)
		}
	}
	for _, query := range []string{"", "q=", "limit=1"} {
		if err := form.Unmarshal(query, new(search)); !errors.Is(err, form.ErrRequired) || !strings.Contains(err.Error(), "field q") {
			t.Errorf("%q gave %v", query, err)
		}
	}
}

func TestUnmarshalKeepsWhatIsAbsent(t *testing.T) {
	shared, count := []int{7, 8}, int8(1)
	got := order{Name: "kept", IDs: shared, Count: &count, Meta: map[string]string{"a": "1"}}
	err := form.Unmarshal("ids=1&count=2&meta[b]=2", &got)
	want := order{Name: "kept", IDs: []int{1}, Count: new(int8(2)), Meta: map[string]string{"a": "1", "b": "2"}}
	if err != nil || !reflect.DeepEqual(got, want) || shared[0] != 7 || count != 1 {
		t.Errorf("got %+v, %v; the earlier values are now %v and %v", got, err, shared, count)
	}
}

func TestUnexportedEmbeddedStructs(t *testing.T) {
	var named struct {
		item `form:"a"`
	}
	for _, query := range []string{"a[id]=1", "a="} {
		if err := form.Unmarshal(query, &named); err != nil || named.ID != 1 {
			t.Errorf("%q gave %+v, %v", query, named, err)
		}
	}
	if err := form.Unmarshal("id=1", new(struct{ *item })); !errors.Is(err, form.ErrType) {
		t.Errorf("a nil pointer that cannot be set gave %v", err)
	}
}

func TestUnmarshalFillsThePointerInAnInterface(t *testing.T) {
	var got item
	var target any = &got
	if err := form.Unmarshal("id=1", &target); err != nil || got.ID != 1 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUnmarshalIntoMaps(t *testing.T) {
	for query, want := range map[string]any{
		"a.b=1&c[d]=2":       map[string]string{"a.b": "1", "c[d]": "2"},
		"a[]=1&a[]=2&=":      url.Values{"a[]": {"1", "2"}, "": {""}},
		"1[id]=2&3.id=4":     map[int]item{1: {ID: 2}, 3: {ID: 4}},
		"a.b=1&c[d]=2&e[=3&": map[string]any{"a.b": "1", "c": map[string]any{"d": "2"}, "e[": "3"},
	} {
		got := reflect.New(reflect.TypeOf(want))
		if err := form.Unmarshal(query, got.Interface()); err != nil || !reflect.DeepEqual(got.Elem().Interface(), want) {
			t.Errorf("%q gave %v, %v", query, got.Elem(), err)
		}
	}
}

func TestUnmarshalOptions(t *testing.T) {
	strict := form.Options{RefuseUnknown: true}
	if err := strict.Unmarshal("name=a&main[Zq7]=1", new(order)); !errors.Is(err, form.ErrUnknownKey) || err.Error() != "form: field main: offset 7: unknown key" {
		t.Errorf("an unknown key gave %v", err)
	} else if fieldErr, _ := errors.AsType[*form.FieldError](err); fieldErr.Key != "main[Zq7]" {
		t.Errorf("the unknown key is given as %q", fieldErr.Key)
	}
	if err := strict.Unmarshal("price=x&zz=1&yy=2&gift=k", new(order)); !strings.HasSuffix(fmt.Sprint(err), "unknown key (and 3 more)") {
		t.Errorf("unknown keys beside bad values gave %v", err)
	}
	skipping := order{Name: "kept"}
	if err := (form.Options{SkipEmpty: true}).Unmarshal("name=&ids[]=&ids[]=3&sizes=1,", &skipping); err != nil || !reflect.DeepEqual(skipping, order{Name: "kept", IDs: []int{3}, Sizes: []uint{1}}) {
		t.Errorf("skipping empty values gave %+v, %v", skipping, err)
	}
	if err := (form.Options{MaxDepth: 1}).Unmarshal("main[id]=1", new(order)); !errors.Is(err, form.ErrTooDeep) {
		t.Errorf("two levels gave %v", err)
	}
	var got order
	zone := time.FixedZone("", 3600)
	err := form.Options{Location: zone, Lenient: true, Semicolons: true}.Unmarshal("when=2024-01-01;words=5%,%2C", &got)
	if want := (order{When: time.Date(2024, 1, 1, 0, 0, 0, 0, zone), Words: []string{"5%", ","}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	got = order{}
	err = strict.UnmarshalValues(form.FromURLValues(url.Values{"name": {"5% +&"}, "words": {"a,b"}}), &got)
	if want := (order{Name: "5% +&", Words: []string{"a", "b"}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add("name=a&items[1][id]=2&items.0.tags[]=x&meta[a]=1&words=a%2Cb,c&step0=1&next[page[size]]=5")
	f.Add("extra[a][0][b]=1&when=2024-02-29T10:00&gift=on&pair[1]=2&sizes=1,2&scope=a+b&raw=%FF&count=&wait=1s&price=1.5")
	f.Fuzz(checkUnmarshal)
}

func TestRandomKeys(t *testing.T) {
	names := strings.Fields("name note count gift raw when ids words sizes scope step step0 pair items main meta extra next id tags page labels 0 1 2 7")
	values := strings.Fields("= = =1 =1 =0 =a,b =%2C =a+b =2024-02-29 =%FF &")
	rng := rand.New(rand.NewPCG(4, 4))
	for range 5000 {
		var query strings.Builder
		for range 1 + rng.IntN(3) {
			query.WriteString(names[rng.IntN(len(names))])
			for range rng.IntN(1 + rng.IntN(4)) {
				name := names[rng.IntN(len(names))]
				query.WriteString([]string{"[" + name + "]", "[" + name + "]", "." + name, "[]", "[0]", "[", "]", "."}[rng.IntN(8)])
			}
			query.WriteString(values[rng.IntN(len(values))] + "&")
		}
		checkUnmarshal(t, query.String())
	}
}

// checkUnmarshal wants a clear error, or else a value that can be written and read again.
func checkUnmarshal(t *testing.T, query string) {
	_ = form.Unmarshal(query, new(any))
	var first, second order
	if err := form.Unmarshal(query, &first); err != nil {
		_, isField := errors.AsType[*form.FieldError](err)
		if _, isSyntax := errors.AsType[*percent.SyntaxError](err); !isField && !isSyntax || errors.Is(err, form.ErrType) {
			t.Fatalf("%q gave %v", query, err)
		}
		return
	}
	for o := &first; o != nil; o = o.Next {
		o.Extra = nil // a list of one item comes back into an interface as that item
	}
	written, err := form.Marshal(first)
	if err != nil {
		return
	}
	if err := (form.Options{RefuseUnknown: true, MaxPairs: 1 << 20}).Unmarshal(written, &second); err != nil {
		t.Fatalf("%q was written as %q, which gave %v", query, written, err)
	}
	if again := must(form.Marshal(second)); again != written {
		t.Fatalf("%q was written as %q, and then as %q", query, written, again)
	}
}

func TestUnmarshalValuesHasNoOffsets(t *testing.T) {
	err := form.Options{}.UnmarshalValues(must(form.Parse("name=a&price=x&sizes=1,y")), new(order))
	if e, ok := errors.AsType[*form.FieldError](err); !ok || e.Offset != -1 || len(e.Others) != 1 || e.Others[0].Offset != -1 {
		t.Errorf("got %#v", err)
	}
}

func TestUnmarshalValuesIntoValues(t *testing.T) {
	var direct, held form.Values
	for got, target := range map[*form.Values]any{&direct: &direct, &held: new(any(&held))} {
		if err := (form.Options{}).UnmarshalValues(must(form.Parse("a=1")), target); err != nil || got.Encode() != "a=1" {
			t.Errorf("into a %T: %v, %v", target, got, err)
		}
	}
}
