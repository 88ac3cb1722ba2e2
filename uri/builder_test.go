package uri_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/percent/percent/uri"
)

func TestBuilder(t *testing.T) {
	edit := func(s string) uri.Builder { return mustParse(t, s).Edit() }
	hasSpace := func(key string) bool { return strings.Contains(key, " ") }
	var empty uri.Builder
	for _, c := range []struct {
		builder uri.Builder
		want    string
	}{
		{empty, ""},
		{empty.Scheme("mysql").User("ci").Password("a#b@c/5%").Host("db").Port("3306").Path("t"), "mysql://ci:a%23b%40c%2F5%25@db:3306/t"},
		{empty.Scheme("redis").Password("pw").Host("::1"), "redis://:pw@[::1]"},
		{empty.Host("[fe80::1%en 0]"), "//[fe80::1%25en%200]"},
		{empty.Host("Ü.example").Scheme("https"), "https://xn--tda.example"},
		{empty.Scheme("postgres").Host("/run/pg"), "postgres://%2Frun%2Fpg"},
		{empty.Scheme("file").Host("").Path("/a b/%41"), "file:///a%20b/%2541"},
		{empty.Path("//a"), "/.//a"},
		{empty.Flag("a b").Param("", "").Fragment(""), "?a%20b&=#"},

		{edit("x://u%7e:old@h").Password("n:w"), "x://u%7e:n%3Aw@h"},
		{edit("x://u:p%7e@h").User(""), "x://:p%7e@h"},
		{edit("x://u:p@h:1/a").Drop(uri.PartUserinfo).Drop(uri.PartPort), "x://h/a"},
		{edit("x://u:p@h:1//a").Drop(uri.PartHost), "x:/.//a"},
		{edit("urn:a:b").Drop(uri.PartScheme), "./a:b"},
		{edit("/api/").Segment("a/b").Segment("c").JoinPath("/"), "/api/a%2Fb/c/"},
		{edit("//h/a%2Fb/").JoinPath("/c//d/", "", "/50%", "e f/"), "//h/a%2Fb/c/d/50%25/e%20f/"},
		{edit("//h?q").JoinPath("a"), "//h/a?q"},
		{edit("//h/a").JoinPath(""), "//h/a"},
		{edit("//h/x?y#z").EncodedPath("a%2Fb|c").EncodedQuery("k=%2f+[]#").EncodedFragment("%41 "), "//h/a%2Fb%7Cc?k=%2f+%5B%5D%23#%41%20"},
		{edit("/x?y#z").EncodedPath("").EncodedQuery("").EncodedFragment(""), ""},
		{empty.Params(maps.All(map[string]string{"a b": "&"})), "?a%20b=%26"},
		{edit("http://u@h:1/").HostPort("[::1]:2"), "http://u@[::1]:2/"},
		{edit("http://h:1/").HostPort("ü.example"), "http://xn--tda.example/"},
		{edit("http://h:1/").HostPort("::1"), "http://[::1]/"},
		{edit("http://h:1/").Host("g"), "http://g:1/"},
		{empty.Scheme("mailto").Path("ann+x@example.com").Param("subject", "a b"), "mailto:ann+x@example.com?subject=a%20b"},
		{empty.Path("+1-555-0100").Scheme("tel"), "tel:+1-555-0100"},
		{empty.Scheme("urn").Segment("isbn:1/2"), "urn:isbn:1%2F2"},
		{empty.Path("a:b"), "./a:b"},
		{empty.Path("a@b+c").Host("h"), "//h/a%40b%2Bc"},
		{edit("postgres://app:p@ss/Secret@db.example/shop").Drop(uri.PartUserinfo), "postgres://db.example/shop"},
		{edit("/a").Segment("b").Path("/c").Segment("d"), "/c/d"},

		{edit("?%63=old&n=%7e&c#top").SetParam("c", "#f0f&"), "?%63=%23f0f%26&n=%7e#top"},
		{edit("?c").SetParam("c", ""), "?c="},
		{edit("?a&&b&").SetParam("c", "1"), "?a&&b&c=1"},
		{edit("?").Param("a", "1").Param("a", "2"), "?a=1&a=2"},
		{edit("?a&&b=%2f&a=1").DropParam("a"), "?&b=%2f"},
		{edit("/p?a=1&#f").DropParam("a"), "/p#f"},
		{edit("/p?").DropParam("a"), "/p?"},
		{edit("?a").Param("b", "1").Drop(uri.PartQuery).Param("c", "2"), "?c=2"},
		{edit("?a").DropParam("a").Param("b", "1").SetParam("b", "2"), "?b=2"},
		{edit("?sort+by=a&c%2B%2B=1&c++").SetParam("sort by", "b").DropParam("c++"), "?sort+by=b"},
		{edit("?a+b&a%20b").Plus(uri.PlusLiteral).DropParam("a b"), "?a+b"},
		{edit("?a+b&a%2Bb").Plus(uri.PlusSpace).DropParam("a b"), "?a%2Bb"},
		{edit("?a+b&a%20b").Plus(uri.PlusLiteral).DropParamsFunc(hasSpace), "?a+b"},
		{edit("?a+b&c").DropParamsFunc(hasSpace), "?c"},
	} {
		if got, err := c.builder.URI(); err != nil || got.String() != c.want {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
	}
}

func TestBuilderFaults(t *testing.T) {
	var empty uri.Builder
	for name, c := range map[string]struct {
		builder uri.Builder
		want    uri.Error
	}{
		"scheme with a colon": {empty.Scheme("https:").Port("x"), uri.Error{uri.PartScheme, 5, uri.ErrScheme}},
		"empty scheme":        {empty.Scheme(""), uri.Error{uri.PartScheme, 0, uri.ErrScheme}},
		"port":                {empty.Host("h").Port("8/"), uri.Error{uri.PartPort, 1, uri.ErrPort}},
		"port in the host":    {empty.Host("h:80"), uri.Error{uri.PartHost, 0, uri.ErrIPLiteral}},
		"domain":              {empty.Scheme("http").Host("é/"), uri.Error{uri.PartHost, 0, uri.ErrDomain}},
		"user without a host": {empty.User("u"), uri.Error{uri.PartHost, 0, uri.ErrNoHost}},
		"empty host":          {empty.Scheme("HTTPS").Host(""), uri.Error{uri.PartHost, 0, uri.ErrNoHost}},
		"no host":             {empty.Scheme("https").Path("/a"), uri.Error{uri.PartHost, 0, uri.ErrNoHost}},
		"port after a host":   {empty.HostPort("h:8x"), uri.Error{uri.PartPort, 3, uri.ErrPort}},
		"empty segment":       {empty.Segment("users").Segment(""), uri.Error{uri.PartPath, 0, uri.ErrEmptySegment}},
		"dots in an element":  {empty.JoinPath("a", "b/../c"), uri.Error{uri.PartPath, 4, uri.ErrDotSegment}},
		"replaced later":      {empty.Path("..").Path("a"), uri.Error{uri.PartPath, 0, uri.ErrDotSegment}},
		"parent segment":      {empty.Segment("users").Segment(".."), uri.Error{uri.PartPath, 0, uri.ErrDotSegment}},
		"dot in a path":       {empty.Path("/.a/./b"), uri.Error{uri.PartPath, 4, uri.ErrDotSegment}},
	} {
		_, err := c.builder.URI()
		wantError(t, name, err, c.want)
	}
}

func TestBuildersShareNothing(t *testing.T) {
	base := mustParse(t, "/a").Edit().Segment("b").Param("k", "1")
	one, two := base.Segment("one").Param("k", "one"), base.Segment("two").SetParam("k", "two")
	for want, builder := range map[string]uri.Builder{"/a/b?k=1": base, "/a/b/one?k=1&k=one": one, "/a/b/two?k=two": two} {
		if got, _ := builder.URI(); got.String() != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
