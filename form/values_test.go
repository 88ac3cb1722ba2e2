package form_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/form"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/testdata"
	"github.com/percent/percent/uri"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// flat lists each key and its value.
func flat(v form.Values) (texts []string) {
	for key, value := range v.All() {
		texts = append(texts, key, value)
	}
	return texts
}

func randomQuery(rng *rand.Rand) string {
	pieces := []string{"&", "&", "&", "=", "=", "a", "b", "key", "%26", "%3d", "%25", "%2B", "%FF", "+", "é", "?", strings.Repeat("x", 61), strings.Repeat("%41", 50)}
	if rng.IntN(8) == 0 {
		pieces = append(pieces, "%", "%4")
	}
	var query strings.Builder
	for range rng.IntN(1 + rng.IntN(200)) {
		query.WriteString(pieces[rng.IntN(len(pieces))])
	}
	return query.String()
}

// checkParse holds Parse against net/url, for a query with no ';'.
func checkParse(t *testing.T, query string) {
	t.Helper()
	want, wantErr := url.ParseQuery(query)
	body := []byte(query)
	fromBytes, _ := form.Parse(body)
	clear(body)
	got, err := form.Parse(uri.Query(query))
	if (err == nil) != (wantErr == nil) {
		t.Fatalf("Parse(%q) gave the error %v, and net/url %v", query, err, wantErr)
	}
	if syntax, ok := errors.AsType[*percent.SyntaxError](err); ok {
		if _, err := url.QueryUnescape(query[:syntax.Offset]); err != nil || query[syntax.Offset] != '%' || got.Len() != 0 {
			t.Fatalf("Parse(%q) gave %d pairs and %v", query, got.Len(), syntax)
		}
		return
	}
	if !reflect.DeepEqual(got.URLValues(), want) || !slices.Equal(flat(fromBytes), flat(got)) {
		t.Fatalf("Parse(%q) = %q, and from bytes %q; want %q", query, flat(got), flat(fromBytes), want)
	}
	for key, values := range want {
		if got.Get(key) != values[0] || !slices.Equal(got.GetAll(key), values) {
			t.Fatalf("in %q, %q has %q; want %q", query, key, got.GetAll(key), values)
		}
	}
	if again := must(form.Parse(got.Encode())); !slices.Equal(flat(again), flat(got)) {
		t.Fatalf("%q came back from Encode as %q", flat(got), flat(again))
	}
	if got.Sort(); got.Encode() != want.Encode() || form.FromURLValues(want).Encode() != want.Encode() {
		t.Fatalf("%q, sorted, is %q; want %q", query, got.Encode(), want.Encode())
	}
}

func TestParseAgreesWithNetURL(t *testing.T) {
	for _, tier := range kernel.Tiers() {
		t.Cleanup(kernel.Use(tier))
		rng := rand.New(rand.NewPCG(1, 1))
		for range 2000 {
			checkParse(t, randomQuery(rng))
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a=1&b=x+y%26&&c&=&d=%zz")
	f.Add(strings.Repeat("k%C3%A9y=%FF+v&", 20))
	f.Fuzz(func(t *testing.T, query string) {
		if strings.Count(query, "&") >= form.DefaultMaxPairs {
			t.Skip()
		}
		checkParse(t, strings.ReplaceAll(query, ";", ","))
		var want []string
		for piece := range strings.SplitSeq(query, "&") {
			if key, value, _ := percent.Encoded(piece).Cut('='); piece != "" {
				want = append(want, must(percent.Decode(key, percent.Plus|percent.Lenient)), must(percent.Decode(value, percent.Plus|percent.Lenient)))
			}
		}
		if got := flat(must(form.Options{Lenient: true}.Parse(query))); !slices.Equal(got, want) {
			t.Fatalf("the lenient reading of %q is %q, want %q", query, got, want)
		}
	})
}

func TestBrowserReadingPassesWebPlatformTests(t *testing.T) {
	var cases []struct {
		Input  string
		Output [][]string
	}
	if err := json.Unmarshal(testdata.Read(t, "wpt/urlencoded-parser-data.json"), &cases); err != nil || len(cases) == 0 {
		t.Fatal(len(cases), err)
	}
	for _, c := range cases {
		if got := flat(must(form.Options{Browser: true}.Parse(c.Input))); !slices.Equal(got, slices.Concat(c.Output...)) {
			t.Errorf("%q gave %q, want %q", c.Input, got, c.Output)
		}
	}
}

func TestParseOptions(t *testing.T) {
	cyrillic := must(charset.Lookup("windows-1251"))
	for _, c := range []struct {
		options form.Options
		query   string
		want    []string
		err     error
		offset  int64
	}{
		{query: "a=1;b=2&?c", want: []string{"a", "1;b=2", "?c", ""}},
		{query: "a=1&q=100%", err: percent.ErrEscape, offset: 9},
		{query: strings.Repeat("a&&", 10_000), want: slices.Repeat([]string{"a", ""}, 10_000)},
		{query: strings.Repeat("%41&", 10_001), err: form.ErrTooManyPairs, offset: 40_000},
		{options: form.Options{MaxPairs: 2}, query: "a&b&c", err: form.ErrTooManyPairs, offset: 4},
		{options: form.Options{Semicolons: true}, query: strings.Repeat("a=%3B;", 40), want: slices.Repeat([]string{"a", ";"}, 40)},
		{options: form.Options{Lenient: true}, query: "%=%41%&b=%FF", want: []string{"%", "A%", "b", "\xff"}},
		{options: form.Options{Browser: true}, query: "a=%F0%9F%98A%FF&%C3=%A9", want: []string{"a", "\uFFFDA\uFFFD", "\uFFFD", "\uFFFD"}},
		{options: form.Options{Charset: cyrillic}, query: "%EC=%E8+%F0&a", want: []string{"м", "и р", "a", ""}},
		{options: form.Options{Charset: cyrillic}, query: "a=1&b=%E8%", err: percent.ErrEscape, offset: 9},
	} {
		got, err := c.options.Parse(c.query)
		syntax, _ := errors.AsType[*percent.SyntaxError](err)
		if !errors.Is(err, c.err) || err != nil && syntax.Offset != c.offset || !slices.Equal(flat(got), c.want) {
			t.Errorf("%.40q gave %.40q, %v", c.query, got, err)
		}
	}
}

func TestEncodeOptions(t *testing.T) {
	values := must(form.Parse("м=a+~*"))
	for want, options := range map[string]form.Options{
		"%D0%BC=a+~%2A":   {},
		"%D0%BC=a+%7E*":   {Set: percent.Form},
		"%D0%BC=a%20~%2A": {Set: percent.Component},
		"%EC=a+~%2A":      {Charset: must(charset.Lookup("windows-1251"))},
	} {
		if got := must(options.Encode(values)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if _, err := (form.Options{Set: percent.URI}).Encode(values); err == nil {
		t.Error("a set that keeps '&' was taken")
	}
	if _, err := (form.Options{Charset: must(charset.Lookup("latin1"))}).Encode(values); !errors.Is(err, charset.ErrUnmappable) {
		t.Errorf("a character outside the charset gave %v", err)
	}
}

// Random edits of random copies must match the same edits of plain slices.
func TestCopiesAreIndependent(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		copies, models := []form.Values{{}, must(form.Parse("a=1&b=%32&a=3"))}, [][][]string{nil, {{"a", "1"}, {"b", "2"}, {"a", "3"}}}
		for step := range 60 {
			from, key, value := rng.IntN(len(copies)), string(rune('a'+rng.IntN(5))), strconv.Itoa(step)
			v, model := copies[from], slices.Clone(models[from])
			hasKey := func(pair []string) bool { return pair[0] == key }
			switch first := slices.IndexFunc(model, hasKey); rng.IntN(12) {
			case 0:
				v.Del(key)
				model = slices.DeleteFunc(model, hasKey)
			case 1:
				v.Sort()
				slices.SortStableFunc(model, func(a, b []string) int { return strings.Compare(a[0], b[0]) })
			case 2:
				v.Set(key, value)
				if first < 0 {
					first = len(model)
				}
				model = slices.Insert(slices.DeleteFunc(model, hasKey), first, []string{key, value})
			default:
				v.Add(key, value)
				model = append(model, []string{key, value})
			}
			copies, models = append(copies, v), append(models, model)
		}
		for i, v := range copies {
			if want := slices.Concat(models[i]...); !slices.Equal(flat(v), want) || v.Len() != len(models[i]) {
				t.Fatalf("copy %d is %q, want %q", i, flat(v), want)
			}
		}
	}
}

func TestCopiesCanGrowConcurrently(t *testing.T) {
	var base form.Values
	base.Add("a", "1")
	var wg sync.WaitGroup
	for _, value := range []string{"x", "y", "z"} {
		wg.Go(func() {
			v := base
			if v.Add("b", value); v.Encode() != "a=1&b="+value {
				t.Errorf("the copy with %q is %q", value, v)
			}
		})
	}
	wg.Wait()
}

func TestAbsentIsNotEmpty(t *testing.T) {
	v := must(form.Parse("a=&b"))
	for key, want := range map[string]bool{"a": true, "b": true, "c": false, "": false} {
		if value, found := v.Lookup(key); value != "" || found != want || v.Has(key) != want {
			t.Errorf("Lookup(%q) = %q, %v", key, value, found)
		}
	}
}

func TestAppendFormsWriteOnlyTheirResult(t *testing.T) {
	for _, tier := range kernel.Tiers() {
		t.Cleanup(kernel.Use(tier))
		for n := range 100 {
			fields := map[string]string{"a": strings.Repeat("é x", n)}
			values := must(form.Parse(must(form.Marshal(fields))))
			for _, appendTo := range []func([]byte) []byte{values.AppendEncode, func(dst []byte) []byte { return must(form.AppendMarshal(dst, fields)) }} {
				buf, want := bytes.Repeat([]byte("#"), 2000), "##"+values.Encode()
				if got := appendTo(buf[:2]); string(got) != want || strings.TrimRight(string(buf), "#") != want {
					t.Fatalf("%v: appending %q left %q", tier, want, buf)
				}
			}
		}
	}
}

func TestSecretsStayOutOfLogs(t *testing.T) {
	var v form.Values
	v.Add("user[password]", "Zq7 &;#x")
	v.Add("next", "https://a.example/?access_token=Kv9&b=1")
	v.Add("q", "tea")
	const want = "user%5Bpassword%5D=xxxxx&next=https%3A%2F%2Fa.example%2F%3Faccess_token%3Dxxxxx%26b%3D1&q=tea"
	var log strings.Builder
	slog.New(slog.NewTextHandler(&log, nil)).Info("login", "form", v)
	if v.Redacted() != want || !strings.Contains(log.String(), want) {
		t.Errorf("Redacted gave %q, and slog %q", v.Redacted(), log.String())
	}
}

func TestManyLookupsInALargeForm(t *testing.T) {
	var src strings.Builder
	for i := range 900 {
		fmt.Fprintf(&src, "rows[%d][id]=%d&", i%300, i)
	}
	parsed, err := form.Parse(src.String())
	if err != nil {
		t.Fatal(err)
	}
	longer := parsed
	longer.Add("rows[0][id]", "later")
	longer.Add("last", "1")
	sorted := form.FromURLValues(parsed.URLValues())
	sortedLonger := sorted
	sortedLonger.Add("rows[0][id]", "later")
	sortedLonger.Add("last", "1")
	var group sync.WaitGroup
	for _, v := range []form.Values{parsed, parsed, longer, sortedLonger, sorted} {
		group.Go(func() {
			for i := range 300 {
				if got := v.Get(fmt.Sprintf("rows[%d][id]", i)); got != strconv.Itoa(i) || v.Has("rows") || v.Has("last") != (v.Len() > 900) {
					t.Errorf("row %d of %d pairs is %q", i, v.Len(), got)
				}
				want := []string{strconv.Itoa(i % 2), strconv.Itoa(300 + i%2), strconv.Itoa(600 + i%2)}
				if i%2 == 0 && v.Len() > 900 {
					want = append(want, "later")
				}
				got := v.GetAll(fmt.Sprintf("rows[%d][id]", i%2))
				if !slices.Equal(got, want) || v.GetAll("rows") != nil {
					t.Errorf("row %d of %d pairs has %q", i%2, v.Len(), got)
				}
				clear(got) // which no later call may see
			}
		})
	}
	group.Wait()
}

func TestValuesAreTextInJSONAndInAForm(t *testing.T) {
	type saved struct{ Filter form.Values }
	const filter = "b=1&a=x+y&b=%26"
	original := saved{must(form.Parse(filter))}
	var fromJSON, fromForm saved
	if err := json.Unmarshal(must(json.Marshal(original)), &fromJSON); err != nil || fromJSON.Filter.Encode() != filter {
		t.Errorf("through JSON: %v, %v", fromJSON, err)
	}
	if err := form.Unmarshal(must(form.Marshal(original)), &fromForm); err != nil || fromForm.Filter.Encode() != filter {
		t.Errorf("through a form: %v, %v", fromForm, err)
	}
	if err := fromForm.Filter.UnmarshalText([]byte("a=%")); !errors.Is(err, percent.ErrEscape) || fromForm.Filter.Encode() != filter {
		t.Errorf("bad text left %v, %v", fromForm, err)
	}
}

func TestABareKeyStaysAFlag(t *testing.T) {
	for name, change := range map[string]func(*form.Values){
		"Set":  func(v *form.Values) { v.Set("q", "b") },
		"Del":  func(v *form.Values) { v.Del("q") },
		"Sort": (*form.Values).Sort,
		"text": func(v *form.Values) { _ = v.UnmarshalText(must(v.MarshalText())) },
	} {
		values := must(form.Parse("v&w=&q=a"))
		change(&values)
		var got struct{ V, W bool }
		if err := (form.Options{}).UnmarshalValues(values, &got); err != nil || !got.V || got.W {
			t.Errorf("after %s: %+v, %v", name, got, err)
		}
	}
}
