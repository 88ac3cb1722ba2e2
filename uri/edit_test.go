package uri_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/uri"
)

func TestEditAnyText(t *testing.T) {
	var b uri.Builder
	tracking := b.DropParamsFunc(func(key string) bool { return strings.HasPrefix(key, "utm_") })
	for _, c := range []struct {
		builder    uri.Builder
		text, want string
	}{
		{tracking, "https://é.example/a b?c={id}&ids[]=é&utm_source=x&e=5%#[", "https://é.example/a b?c={id}&ids[]=é&e=5%#["},
		{tracking, "2001: a?%75tm_%=1#x", "2001: a#x"},
		{tracking, "?a=1;utm_id=2", "?a=1;utm_id=2"},
		{tracking.Semicolons(), "?a=1;utm_id=2&b;c", "?a=1&b;c"},
		{b.Semicolons().SetParam("a", ";").Param("c", ""), "?b;a=1;", "?b;a=%3B;c="},
		{b.SortParams(), "?b=2&&%61=9&a+b&a=1&a!&B", "?B&&%61=9&a=1&a+b&a!&b=2"},
		{b.SortParams(), "?utm_term&utm_source=2&utm_sou&utm_%73ource=1&a%00&a", "?a&a%00&utm_sou&utm_source=2&utm_%73ource=1&utm_term"},
		{b.Plus(uri.PlusLiteral).SortParams().Semicolons(), "?a+b;a!&a", "?a;a!&a+b"},
		{b.KeepParamsFunc(func(key string) bool { return key == "a b" }), "?x&a+b&a%2Bb&a%20b", "?a+b&a%20b"},
		{b.IgnoreCase().SetParam("é k", "1").DropParam("ID"), "?id&%C3%89+K=0&Id=2&ids", "?%C3%89+K=1&ids"},
		{b.Host("new").Password("p@"), "jdbc:mysql://u:old@h:3306/db", "jdbc:mysql://u:p%40@new:3306/db"},
		{b.Scheme("https").Drop(uri.PartFragment), "http://h:x/{p}#f", "https://h:x/{p}"},
		{b.Drop(uri.PartUserinfo), "postgres://app:p@ss/Secret@db.example/shop", "postgres://db.example/shop"},
		{b.Drop(uri.PartUserinfo), "jdbc:postgresql://app:Secret@db.example/shop", "jdbc:postgresql://db.example/shop"},
		{b.Drop(uri.PartUserinfo), "postgres://app:pw@db.example/s?user=me@example.com", "postgres://db.example/s?user=me@example.com"},
		{b.Drop(uri.PartUserinfo), "mailto:ann@example.com", "mailto:ann@example.com"},
		{b.Drop(uri.PartUserinfo), "jdbc:sqlserver://db:1433;user=ann@corp;encrypt=true", "jdbc:sqlserver://db:1433;user=ann@corp;encrypt=true"},
		{b.Drop(uri.PartUserinfo), "imap://ann;AUTH=*@mail.example/", "imap://mail.example/"},
		{b.Drop(uri.PartUserinfo), "app:pw@tcp(db:3306)/shop", "tcp(db:3306)/shop"},
		{tracking.Drop(uri.PartUserinfo), "{base}:x/a?utm_id=1", "{base}:x/a"},
		{b.Password("new").DropParam("x"), "postgres://app:a?b#c@db.example/s?x&y", "postgres://app:new@db.example/s?y"},
	} {
		if got, err := c.builder.AppendEditText(nil, c.text); string(got) != c.want {
			t.Errorf("%q became %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func TestLongChains(t *testing.T) {
	const n = 50_000 // a quadratic Builder would take minutes
	var b uri.Builder
	var path, query strings.Builder
	for i := range n {
		b = b.Segment("s").Param(strconv.Itoa(i), "old")
		path.WriteString("/s")
		fmt.Fprintf(&query, "&%d=new", i)
	}
	for i := range n {
		b = b.SetParam(strconv.Itoa(i), "new")
	}
	if got, err := b.URI(); err != nil || string(got.Path()) != path.String() || string(got.Query()) != query.String()[1:] {
		t.Errorf("got %d bytes, %v", len(got.String()), err)
	}
}

// A slowQuery makes each edit in turn, on a list of the parameters' texts.
type slowQuery []string

func keyOf(piece string, mode percent.Mode) string {
	key, _, _ := percent.Encoded(piece).Cut('=')
	data, _ := percent.Decode(key, mode|percent.Lenient)
	return data
}

func (q slowQuery) set(key, value string, mode percent.Mode) (result slowQuery) {
	found := false
	for _, piece := range q {
		if keyOf(piece, mode) != key {
			result = append(result, piece)
		} else if !found {
			spelling, _, _ := strings.Cut(piece, "=")
			result, found = append(result, spelling+"="+value), true
		}
	}
	if !found {
		result = append(result, string(percent.Encode(key, nil))+"="+value)
	}
	return result
}

// checkScript reads each byte of script as an edit, and compares the Builder with a slowQuery.
func checkScript(t *testing.T, query string, script []byte) {
	keys := []string{"a", "b", "a b", "a+b", "é", "%", "", "k&="}
	split := func(q string) slowQuery { return strings.FieldsFunc(q, func(r rune) bool { return r == '&' }) }
	b, mode, want, sorts := uri.Builder{}.Plus(uri.PlusLiteral), percent.Strict, split(query), false
	if len(script)%2 == 1 {
		b, mode = b.Plus(uri.PlusSpace), percent.Plus
	}
	for i, op := range script {
		key, value := keys[op%8], strconv.Itoa(i)
		hasKey := func(piece string) bool { return keyOf(piece, mode) == key }
		switch op /= 8; {
		case op < 10:
			b, want = b.Param(key, value), append(want, string(percent.Encode(key, nil))+"="+value)
		case op < 22:
			b, want = b.SetParam(key, value), want.set(key, value, mode)
		case op < 26:
			b, want = b.DropParam(key), slices.DeleteFunc(want, hasKey)
		case op < 30:
			b, want = b.DropParamsFunc(func(k string) bool { return k == key }), slices.DeleteFunc(want, hasKey)
		case op == 30:
			b, sorts = b.SortParams(), true
		default:
			b, want = b.EncodedQuery("b=x y&a"), slowQuery{"b=x%20y", "a"}
		}
	}
	if sorts {
		slices.SortStableFunc(want, func(x, y string) int { return strings.Compare(keyOf(x, mode), keyOf(y, mode)) })
	}
	var emptied bool
	got := appended(t, func(dst []byte) (out []byte) {
		out, emptied = b.AppendEditQuery(dst, uri.Query(query))
		return out
	})
	if !slices.Equal(split(got), want) || emptied && got != "" || !emptied && len(want) == 0 && len(split(query)) > 0 {
		t.Fatalf("the script %v made %q, %v of %q; want %q", script, got, emptied, query, want)
	}
}

func TestEditsActInTurn(t *testing.T) {
	r := rand.New(rand.NewPCG(3986, 3))
	parts := strings.Fields(`& & & & = =1 a %61 b a+b a%20b a%2Bb é %C3%A9 % %25 k%26%3D ; {`)
	for range rounds {
		var query string
		for range r.IntN(14) {
			query += parts[r.IntN(len(parts))]
		}
		script := make([]byte, r.IntN(2+r.IntN(30)))
		for i := range script {
			script[i] = byte(r.Uint32())
		}
		checkScript(t, query, script)
	}
}

func FuzzBuilder(f *testing.F) {
	f.Add("a=1&&%61&a+b=é&%", []byte{0, 80, 178, 211, 240, 255, 90})
	f.Fuzz(checkScript)
}

// appended returns what an Append form adds to a buffer, having checked that it writes nothing else.
func appended(t *testing.T, form func(dst []byte) []byte) string {
	t.Helper()
	const canary = "\xAA"
	want := string(form(nil))
	buffer := []byte("<&" + strings.Repeat(canary, len(want)+200))
	got := form(buffer[:2])
	if string(got) != "<&"+want || string(buffer) != string(got)+strings.Repeat(canary, 200) {
		t.Fatalf("appending %q left the buffer as %q", want, buffer)
	}
	return want
}

func TestDroppingNoLoginChangesNothing(t *testing.T) {
	for _, text := range []string{
		"users/ann@example.com", "/npm/@scope/pkg@1.2", "https://example.com:8443/@ann", "https://localhost:3000/u/ann@example.com",
		"https://example.com/?to=a:b@example.org", "redis://cache:6379/0?client=a@b", "x://[::1]:1/a@b", "urn:a:b@c",
	} {
		if got, err := mustParse(t, text).Edit().Drop(uri.PartUserinfo).URI(); got.String() != text {
			t.Errorf("%q became %q, %v", text, got, err)
		}
	}
}
