// Command formloop is the peer of percent's form and expand commands: the loop
// that a Go programmer would write. Its argument is decode, encode or expand.
package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"net/url"
	"os"

	"github.com/yosida95/uritemplate/v3"
)

var jobs = map[string]func(line []byte) ([]byte, error){"decode": decode, "encode": encode, "expand": expand}

func decode(line []byte) ([]byte, error) {
	values, err := url.ParseQuery(string(line))
	if err != nil {
		return nil, err
	}
	return json.Marshal(values)
}

func encode(line []byte) ([]byte, error) {
	var object map[string]any
	err := json.Unmarshal(line, &object)
	values := make(url.Values, len(object))
	for key, value := range object {
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			text, isText := item.(string)
			if !isText {
				text = fmt.Sprint(item)
			}
			values.Add(key, text)
		}
	}
	return []byte(values.Encode()), err
}

var variables = uritemplate.Values{"id": uritemplate.String("a/b"), "q": uritemplate.String("green tea")}

func expand(line []byte) ([]byte, error) {
	template, err := uritemplate.New(string(line))
	if err != nil {
		return nil, err
	}
	text, err := template.Expand(variables)
	return []byte(text), err
}

func main() {
	job := jobs[os.Args[1]]
	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriterSize(os.Stdout, 64<<10)
	for in.Scan() {
		result, err := job(in.Bytes())
		if err != nil {
			log.Fatal(err)
		}
		_, _ = out.Write(result) // Flush reports a failure
		_ = out.WriteByte('\n')
	}
	if err := cmp.Or(in.Err(), out.Flush()); err != nil {
		log.Fatal(err)
	}
}
