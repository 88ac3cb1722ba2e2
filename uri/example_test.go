package uri_test

import (
	"fmt"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/uri"
	"github.com/percent/percent/whatwg"
)

func ExampleParse() {
	u, err := uri.Parse("https://example.com/a%2Fb/c?q=1%262&flag")
	if err != nil {
		fmt.Println(err)
		return
	}
	for segment := range u.Path().Segments() {
		name, _ := percent.Decode(segment, percent.Strict)
		fmt.Println("segment", name)
	}
	for param := range u.Query().Params() {
		fmt.Printf("param %s %q %v\n", param.Key, param.Value, param.HasValue)
	}

	_, err = uri.Parse("https://example.com/100%")
	fmt.Println(err)
	// Output:
	// segment a/b
	// segment c
	// param q "1%262" true
	// param flag "" false
	// uri: path: offset 23: '%' is not followed by two hex digits
}

func ExampleSanitize() {
	fmt.Println(uri.Sanitize("https://münchen.example/50% off/caf%C3%A9"))
	// Output: https://xn--mnchen-3ya.example/50%25%20off/caf%C3%A9 <nil>
}

func ExampleSanitizer() {
	listItem := uri.ParamSanitizer.Escape(",")
	fmt.Println(listItem.Sanitize("R&D,%20Berlin"))
	// Output: R%26D%2C%20Berlin
}

func ExampleSplit() {
	const text = "https://example.com/not valid?q=100%"
	fmt.Println(uri.Split(text).Span(uri.PartPath))
	// Output: {19 29} true
}

func ExampleURI_Normalize() {
	u, _ := uri.Parse("HTTP://Example.com:80/a/../%7eme/x%2fy?b&a")
	fmt.Println(u.Normalize(uri.BySyntax))
	fmt.Println(u.Normalize(uri.ByScheme))
	// Output:
	// http://example.com:80/~me/x%2Fy?b&a
	// http://example.com/~me/x%2Fy?b&a
}

func ExampleURI_Diff() {
	a, _ := uri.Parse("https://example.com/?q=a+b")
	b, _ := uri.Parse("https://EXAMPLE.com?q=a%20b")
	if part, differ := a.Diff(b, uri.PlusLiteral); differ {
		fmt.Println("they differ in the", part)
	}
	if _, differ := a.Diff(b, uri.PlusSpace); !differ {
		fmt.Println("but not as forms")
	}
	// Output:
	// they differ in the query
	// but not as forms
}

func ExampleURI_Resolve() {
	base, _ := uri.Parse("https://example.com/docs/v2/intro")
	link, _ := uri.Parse("../img/a%2Fb.png")
	fmt.Println(base.Resolve(link))
	// Output: https://example.com/docs/img/a%2Fb.png <nil>
}

func ExampleURI_IRI() {
	u, _ := uri.Parse("https://example.com/caf%C3%A9%2F%E2%80%AE")
	fmt.Println(u.IRI())
	// Output: https://example.com/café%2F%E2%80%AE
}

func ExampleURI_Redacted() {
	u, _ := uri.Parse("postgres://app:hunter2@db.example/shop")
	fmt.Println(u.Redacted())
	// Output: postgres://app:xxxxx@db.example/shop
}

func ExampleURI_Edit() {
	u, _ := uri.Parse("https://example.com/?z=1+2&utm_source=x&page=1&a=%2f")
	isTracker := func(key string) bool { return strings.HasPrefix(key, "utm_") }
	fmt.Println(u.Edit().DropParamsFunc(isTracker).SetParam("page", "2").URI())
	// Output: https://example.com/?z=1+2&page=2&a=%2f <nil>
}

func ExampleBuilder() {
	api := uri.Builder{}.Scheme("https").Host("example.com").Path("/v1/branches")
	fmt.Println(api.Segment("fix/#12").Param("q", "a&b").URI())

	_, err := api.Segment("..").URI()
	fmt.Println(err)
	// Output:
	// https://example.com/v1/branches/fix%2F%2312?q=a%26b <nil>
	// uri: path: offset 0: a segment of "." or ".." cannot carry data
}

func ExampleQuery_Lookup() {
	body := uri.Query("full+name=Ada+L%2E&ok")
	if param, ok := body.Lookup("full name", uri.PlusSpace); ok {
		fmt.Println(percent.Decode(param.Value, percent.Plus|percent.UTF8))
	}
	// Output: Ada L. <nil>
}

func ExampleParseTarget() {
	for _, text := range []string{"/api/a|b?ids[]=1", "/api/%2e%2e/admin"} {
		target, _ := uri.ParseTarget(text)
		rest, _ := target.CutPrefix("/api")
		fmt.Println(rest, target.Check())
	}
	// Output:
	// /a|b?ids[]=1 <nil>
	// /%2e%2e/admin uri: path: offset 5: a segment of "." or ".." cannot carry data
}

// A crawler's frontier holds each page once, however its links are spelled.
func Example_frontier() {
	page := whatwg.MustParse("https://example.com/docs/intro")
	isTracker := func(key string) bool { return strings.HasPrefix(key, "utm_") }
	follow := func(href string) (uri.URI, error) {
		target, err := page.Parse(href) // an href means what it means to a browser
		if err != nil {
			return uri.URI{}, err
		}
		link, err := target.URI()
		if err != nil {
			return uri.URI{}, err
		}
		return link.Edit().Drop(uri.PartFragment).DropParamsFunc(isTracker).URI()
	}

	seen := map[uri.URI]bool{uri.MustParse(page.String()): true}
	for _, href := range []string{"#top", "faq?b=1+2&a&utm_id=7", "HTTPS://Example.com:443/docs/%66aq?b=1+2&a#q3", ` ..\a%2Fb c`, "//h:99999"} {
		link, err := follow(href)
		if err != nil {
			fmt.Println("skip", href)
		} else if key := link.Normalize(uri.ByScheme); !seen[key] {
			seen[key] = true
			fmt.Println("fetch", link)
		}
	}
	// Output:
	// fetch https://example.com/docs/faq?b=1+2&a
	// fetch https://example.com/a%2Fb%20c
	// skip //h:99999
}
