package link_test

import (
	"fmt"

	"github.com/percent/percent/link"
)

func ExampleFix() {
	result, _ := link.Fix("https://example.com/Q3%2520report?a=1&amp;who=Ren%E9")
	fmt.Println(result.Link)
	fmt.Println(result.Applied, result.Left[0].Code)
	// Output:
	// https://example.com/Q3%20report?a=1&who=Ren%E9
	// [html-entity double-encoded] invalid-utf8
}

func ExampleRedact() {
	fmt.Println(link.Redact(`dial postgres://app:p@ss/1@db.example/shop: refused; Get "/v1?api_key=k9": timeout`))
	// Output: dial postgres://app:xxxxx@db.example/shop: refused; Get "/v1?api_key=xxxxx": timeout
}

func ExampleAppendRedact() {
	fmt.Printf("%s", link.AppendRedact([]byte("body: "), []byte(`{"user":"ann","password":"hunter2"}`)))
	// Output: body: {"user":"ann","password":"xxxxx"}
}
