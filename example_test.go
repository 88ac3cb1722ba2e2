package percent_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/percent/percent"
)

func ExampleEncode() {
	fmt.Println(percent.Encode("C++ & café", percent.Component))
	fmt.Println(percent.Encode("C++ & café", percent.Form))
	fmt.Println(percent.Encode("docs/50% off", percent.Path))
	// Output:
	// C%2B%2B%20%26%20caf%C3%A9
	// C%2B%2B+%26+caf%C3%A9
	// docs/50%25%20off
}

func ExampleAppendEncode() {
	link := make([]byte, 0, 256)
	for _, query := range []string{"1+1", "a/b"} {
		link = append(link[:0], "/search?q="...)
		link = percent.AppendEncode(link, query, percent.Component)
		fmt.Printf("%s\n", link)
	}
	// Output:
	// /search?q=1%2B1
	// /search?q=a%2Fb
}

func ExampleDecode() {
	fmt.Println(percent.Decode("1+1%3D2", percent.Strict))
	fmt.Println(percent.Decode("1+1%3D2", percent.Plus))
	fmt.Println(percent.Decode("100% caf%C3%A9", percent.Lenient|percent.UTF8))
	// Output:
	// 1+1=2 <nil>
	// 1 1=2 <nil>
	// 100% café <nil>
}

func ExampleAppendDecode() {
	buf := []byte("in%20place")
	buf, err := percent.AppendDecode(buf[:0], buf, percent.Strict)
	fmt.Printf("%s %v\n", buf, err)
	// Output: in place <nil>
}

func ExampleSyntaxError() {
	_, err := percent.Decode("caf%E9", percent.UTF8)
	if syntax, ok := errors.AsType[*percent.SyntaxError](err); ok {
		fmt.Println(syntax.Offset, errors.Is(err, percent.ErrUTF8))
	}
	// Output: 3 true
}

func ExampleEncoded_Cut() {
	key, value, _ := percent.Encoded("a%3Db=c").Cut('=')
	fmt.Println(key, value)
	// Output: a%3Db c
}

func ExampleSet_Keep() {
	tags := percent.Component.Keep(":,").Escape(".")
	fmt.Println(percent.Encode("go:1.26,os:plan 9", tags))
	// Output: go:1%2E26,os:plan%209
}

func ExampleNormalize() {
	fmt.Println(percent.Normalize("%7euser%2fcaf%c3%a9"))
	// Output: ~user%2Fcaf%C3%A9 <nil>
}

func ExampleRepair() {
	fmt.Println(percent.Repair("/100% sure%21", percent.Path))
	// Output: /100%25%20sure%21
}

func ExampleNewEncoder() {
	if _, err := fmt.Fprintf(percent.NewEncoder(os.Stdout, percent.Component), "%d%% done", 80); err != nil {
		log.Fatal(err)
	}
	// Output: 80%25%20done
}

func ExampleNewDecoder() {
	if _, err := io.Copy(os.Stdout, percent.NewDecoder(strings.NewReader("80%25%20done"), percent.Strict)); err != nil {
		log.Fatal(err)
	}
	// Output: 80% done
}

func ExampleDecodeKeeping() {
	fmt.Println(percent.DecodeKeeping("AC%2FDC%20live/caf%C3%A9", percent.All.Keep("/%"), percent.Strict))
	// Output: AC%2FDC live/café <nil>
}
