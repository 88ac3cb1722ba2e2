package form_test

import (
	"errors"
	"fmt"
	"log"
	"net/http"
	"strconv"
	"strings"

	"github.com/percent/percent/form"
)

// This example is the README's. It is compiled, and never run.
func Example() {
	type Search struct {
		Query string   `form:"q"`
		Tags  []string `form:"tag"`
		Page  int      `form:"page,omitempty"`
	}
	var search Search
	err := form.Unmarshal("q=caf%C3%A9+au+lait&tag=hot&tag=1%2B1", &search)
	if err != nil {
		log.Fatal(err) // names the field, never the value
	}
	search.Page = 2
	query, err := form.Marshal(search) // q=caf%C3%A9+au+lait&tag=hot&tag=1%2B1&page=2
	if err != nil {
		log.Fatal(err)
	}
	response, err := http.Get("https://example.com/search?" + query)
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
}

func ExampleParse() {
	values, err := form.Parse("tag=a&q=green+tea&tag=b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values.Get("q"), values.GetAll("tag"))
	values.Set("q", "R&D")
	fmt.Println(values.Encode())
	// Output:
	// green tea [a b]
	// tag=a&q=R%26D&tag=b
}

func ExampleUnmarshal() {
	var order struct {
		Gift  bool `form:"gift"`
		Items []struct {
			Name  string `form:"name,required"`
			Count int    `form:"count,default:1"`
		} `form:"items"`
	}
	fmt.Println(form.Unmarshal("gift=on&items[0][name]=tea&items[1][name]=cup&items[1][count]=2", &order), order)

	err := form.Unmarshal("items[0][name]=tea&items[0][count]=many", &order)
	fmt.Println(err, errors.Is(err, form.ErrValue))
	// Output:
	// <nil> {true [{tea 1} {cup 2}]}
	// form: field items[0][count]: offset 19: the value is not a whole number true
}

func ExampleConvert() {
	type colour uint64
	options := form.Options{Types: form.NewTypes(form.Convert(
		func(text string) (colour, error) {
			n, err := strconv.ParseUint(strings.TrimPrefix(text, "#"), 16, 24)
			return colour(n), err
		},
		func(c colour) (string, error) { return fmt.Sprintf("#%06x", uint64(c)), nil },
	))}
	var theme struct{ Text colour }
	fmt.Println(options.Unmarshal("Text=%23FF8800", &theme))
	fmt.Println(options.Marshal(theme))
	// Output:
	// <nil>
	// Text=%23ff8800 <nil>
}
