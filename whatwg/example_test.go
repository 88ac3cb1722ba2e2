package whatwg_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/percent/percent/whatwg"
)

func ExampleParse() {
	// To RFC 3986 the host is example.org. A browser ends it at the backslash.
	u, err := whatwg.Parse(`HTTPS://Example.com:443\@example.org/a/../b c`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(u)
	fmt.Println(u.Origin())

	_, err = whatwg.Parse("https://example.com:99999/")
	fmt.Println(err)
	// Output:
	// https://example.com/@example.org/b%20c
	// https://example.com
	// whatwg: the port is above 65535 (port-out-of-range) at offset 20
}

// Check a redirect as the browser that follows it will read it.
func ExampleURL_Parse() {
	site, err := whatwg.Parse("https://example.com/login")
	if err != nil {
		log.Fatal(err)
	}
	for _, next := range []string{"/account", `/\example.org`} {
		u, err := site.Parse(next)
		fmt.Println(u, err == nil && u.Origin() == site.Origin())
	}
	// Output:
	// https://example.com/account true
	// https://example.org/ false
}

func ExampleURL_URI() {
	u, err := whatwg.Parse("https://example.com/a|b?off=5%")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(u)
	fmt.Println(u.URI())
	// Output:
	// https://example.com/a|b?off=5%
	// https://example.com/a%7Cb?off=5%25 <nil>
}

func ExampleURL_WithHost() {
	u, err := whatwg.MustParse("https://a.example/b").WithHost("c.example:8080/d")
	fmt.Println(u, errors.Is(err, whatwg.ErrIgnored))
	// Output: https://c.example:8080/b true
}

// A crawler drops what does not change the page, and keeps every other byte.
func ExampleURL_WithoutParam() {
	page := whatwg.MustParse("https://example.com/docs/a")
	link, err := page.Parse("../b c?utm_source=x&ids[]=1#top")
	if err != nil {
		log.Fatal(err)
	}
	link, _ = link.WithHash("")
	fmt.Println(link.WithoutParam("utm_source"))
	// Output: https://example.com/b%20c?ids[]=1
}
