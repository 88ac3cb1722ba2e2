package uri_test

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
	"github.com/percent/percent/sets"
	"github.com/percent/percent/uri"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tableRows returns the cells of the table under a heading of the page on net/url.
func tableRows(t *testing.T, heading string) (rows [][]string) {
	_, section, _ := strings.Cut(string(must(os.ReadFile("../docs/uri.md"))), "### "+heading)
	section, _, _ = strings.Cut(section, "\n#")
	for line := range strings.Lines(section) {
		if cells, ok := strings.CutPrefix(strings.TrimSpace(line), "| "); ok {
			rows = append(rows, strings.Split(strings.TrimSuffix(cells, " |"), " | "))
		}
	}
	if len(rows) < 2 {
		t.Fatalf("no table under %q", heading)
	}
	return rows[1:]
}

// sameResults returns what both sides of each row give, by the row's first cell.
func sameResults(text string) map[string][2]any {
	list := fmt.Sprintln
	theirs, ours := must(url.Parse(text)), uri.MustParse(text)
	theirQuery, ourQuery := theirs.Query(), must(form.Parse(ours.Query()))
	password, hasPassword := theirs.User.Password()
	ourUser, ourPassword, ourHasPassword := ours.Userinfo().Cut(':')
	const target, ref = "//a%2Fb/c?d", "../x%2Fy/./z?k#f"
	results := map[string][2]any{
		"`url.QueryEscape(s)`":             {url.QueryEscape(text + " é"), percent.Encode(text+" é", sets.GoQuery)},
		"`url.PathEscape(s)`":              {url.PathEscape(text + " é"), percent.Encode(text+" é", sets.GoPath)},
		"`url.QueryUnescape(s)`":           {must(url.QueryUnescape(text)), must(percent.Decode(percent.Encoded(text), percent.Plus))},
		"`url.PathUnescape(s)`":            {must(url.PathUnescape(text)), must(percent.Decode(percent.Encoded(text), percent.Strict))},
		"`url.Parse(s)`":                   {theirs, ours},
		"`url.ParseRequestURI(s)`":         {must(url.ParseRequestURI(target)).EscapedPath(), must(uri.ParseTarget(target)).Path()},
		"`u.Scheme`":                       {theirs.Scheme, strings.ToLower(ours.Scheme())},
		"`u.IsAbs()`":                      {theirs.IsAbs(), ours.Has(uri.PartScheme)},
		"`u.User`":                         {list(theirs.User.Username(), password, hasPassword), list(decode(ourUser), decode(ourPassword), ourHasPassword)},
		"`u.Hostname()`":                   {theirs.Hostname(), ours.NetHost()},
		"`u.Port()`":                       {theirs.Port(), ours.Port()},
		"`u.EscapedPath()`, or `u.Opaque`": {theirs.EscapedPath() + theirs.Opaque, ours.Path()},
		"`u.RawQuery`":                     {theirs.RawQuery, ours.Query()},
		"`u.Fragment`":                     {theirs.Fragment, must(percent.Decode(ours.Fragment(), percent.Strict))},
		"`url.ParseQuery(s)`, `u.Query()`": {list(theirQuery), list(ourQuery.URLValues())},
		"`q.Get(k)`, `q.Has(k)`, `q[k]`":   {list(theirQuery.Get("a b"), theirQuery.Has("z"), theirQuery["a b"]), list(ourQuery.Get("a b"), ourQuery.Has("z"), ourQuery.GetAll("a b"))},
		"`u.JoinPath(a, b)`":               {theirs.JoinPath("v1//x/", "/a.b/"), must(ours.Edit().JoinPath("v1//x/", "/a.b/").URI())},
		"`u.ResolveReference(ref)`":        {theirs.ResolveReference(must(url.Parse(ref))), must(ours.Resolve(uri.MustParse(ref)))},
		"`u.Redacted()`":                   {theirs.Redacted(), ours.Redacted()},
	}
	for _, q := range []interface {
		Set(key, value string)
		Add(key, value string)
		Del(key string)
	}{theirQuery, &ourQuery} {
		q.Set("a b", "~ *")
		q.Add("c", "&")
		q.Del("z")
	}
	results["`q.Set(k, v)`, `q.Add(k, v)`, `q.Del(k)`"] = [2]any{theirQuery, ourQuery.URLValues()}
	ourQuery.Sort()
	results["`q.Encode()`"] = [2]any{theirQuery.Encode(), ourQuery.Encode()}
	requeried, moved := *theirs, *theirs
	requeried.RawQuery, moved.Host = theirQuery.Encode(), "new.example"
	results["`u.RawQuery = q.Encode()`"] = [2]any{&requeried, must(ours.Edit().EncodedQuery(uri.Query(ourQuery.Encode())).URI())}
	results["`u.Host = h`"] = [2]any{&moved, must(ours.Edit().HostPort("new.example").URI())}
	return results
}

func TestNetURLPageSameResults(t *testing.T) {
	for _, text := range []string{"https://example.com", "postgres://u%40:p%2F@[fe80::1%25en0]:5432/a%2Fb/c/?z=1&a+b=2&a%20b=%2B&c#f%20g"} {
		results := sameResults(text)
		for _, row := range tableRows(t, "The same results") {
			if both, tested := results[row[0]]; !tested || fmt.Sprint(both[0]) != fmt.Sprint(both[1]) {
				t.Errorf("%s of %q: net/url gives %v, and percent %v", row[0], text, both[0], both[1])
			}
		}
	}
}

// TestNetURLPageDifferences looks for each side's result among the code spans of its cell.
func TestNetURLPageDifferences(t *testing.T) {
	theirs := func(s string) *url.URL { return must(url.Parse(s)) }
	edit := func(s string) uri.Builder { return uri.MustParse(s).Edit() }
	cause := func(_ uri.URI, err error) string {
		return map[error]string{uri.ErrDotSegment: "ErrDotSegment", uri.ErrRelative: "ErrRelative"}[errors.Unwrap(err)]
	}
	find := func(pattern string, err error) string { return regexp.MustCompile(pattern).FindString(err.Error()) }
	_, theirPortErr := url.Parse("x://u:secret@h:port") //nolint:staticcheck // it is meant to be invalid
	_, ourPortErr := uri.Parse("x://u:secret@h:port")
	_, strayErr := form.Parse("q=100%")
	query := theirs("?b=1&a").Query()
	query.Set("b", "2")

	results := [][2]any{
		{theirs("/a%2Fb").Path, decodedSegments("/a%2Fb")[0]},
		{theirs("/a%2Fb c"), must(uri.Sanitize("/a%2Fb c"))},
		{theirs("/p#"), uri.MustParse("/p#")},
		{theirs("https://ü.example/"), must(uri.Sanitize("https://ü.example/"))},
		{find("secret", theirPortErr), find("secret|offset", ourPortErr)},
		{"?" + query.Encode(), must(edit("?b=1&a").SetParam("b", "2").URI())},
		{`"` + theirs("?s=a;b").Query().Get("s") + `"`, must(form.Parse("s=a;b")).Get("s")},
		{`"` + theirs("?q=100%").Query().Get("q") + `"`, find(`offset \d+`, strayErr)},
		{theirs("/users/7").JoinPath(".."), cause(edit("/users/7").JoinPath("..").URI())},
		{theirs("/files").JoinPath("a%2Fb"), must(edit("/files").JoinPath("a%2Fb").URI())},
		{theirs("/a%2Fb").JoinPath("c d"), must(edit("/a%2Fb").JoinPath("c d").URI())},
		{theirs("//h/x//y").JoinPath("a+b"), must(edit("//h/x//y").JoinPath("a+b").URI())},
		{theirs("/dir/a").ResolveReference(theirs("b")), cause(uri.MustParse("/dir/a").Resolve(uri.MustParse("b")))},
		{theirs("http://h/p#f").ResolveReference(theirs("")), must(uri.MustParse("http://h/p#f").Resolve(uri.URI{}))},
		{theirs("/cb?access_token=abc").Redacted(), uri.MustParse("/cb?access_token=abc").Redacted()},
	}
	rows := tableRows(t, "Where the results differ")
	if len(rows) != len(results) {
		t.Fatalf("the table has %d rows, and the test %d", len(rows), len(results))
	}
	for i, row := range rows {
		for side, result := range results[i] {
			if got := fmt.Sprint(result); got == "" || !slices.Contains(strings.Split(row[1+side], "`"), got) {
				t.Errorf("%s: got %q, but the page says: %s", row[0], got, row[1+side])
			}
		}
	}
}
