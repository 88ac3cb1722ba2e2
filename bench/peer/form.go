package peer

import (
	"encoding/json"
	"fmt"
	"net/url"

	"github.com/yosida95/uritemplate/v3"
)

func decodeForm(query string) (string, error) {
	values, err := url.ParseQuery(query)
	if err != nil {
		return "", err
	}
	text, err := json.Marshal(values)
	return string(text), err
}

func encodeForm(text string) (string, error) {
	var object map[string]any
	err := json.Unmarshal([]byte(text), &object)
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
	return values.Encode(), err
}

var variables = uritemplate.Values{"id": uritemplate.String("a/b"), "q": uritemplate.String("green tea")}

func expand(text string) (string, error) {
	template, err := uritemplate.New(text)
	if err != nil {
		return "", err
	}
	return template.Expand(variables)
}
