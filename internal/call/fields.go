package call

import (
	"bytes"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent/internal/ops"
)

// The two ways to give the input. An operation's InputName is another name for the first.
const (
	InputField  = "input"
	Base64Field = "input_base64"
)

// maxValues bounds a repeatable option, each of whose values costs a hundred times its bytes in the request.
const maxValues = 100_000

func needsInput(op *ops.Op) bool { return op.Input != ops.OptionalInput && op.Input != ops.NoInput }

// InputFields lists the fields that can hold an operation's input.
func InputFields(op *ops.Op) []string {
	switch {
	case op.Input == ops.NoInput:
		return nil
	case op.InputName != "":
		return []string{InputField, op.InputName, Base64Field}
	}
	return []string{InputField, Base64Field}
}

// Fields lists all the fields that a request for an operation can have.
func Fields(op *ops.Op) []string {
	fields := InputFields(op)
	for _, option := range ops.Options(op.NewOptions()) {
		fields = append(fields, option.Name)
	}
	return fields
}

// ExampleRequest returns the fields of the request that runs one of an operation's examples.
func ExampleRequest(op *ops.Op, example ops.Example) map[string]any {
	fields := map[string]any{}
	if example.Input != "" {
		fields[InputField] = example.Input
	}
	for _, option := range ops.Options(op.ExampleOptions(example)) {
		if value := reflect.ValueOf(option.Value).Elem(); !value.IsZero() {
			fields[option.Name] = value.Interface()
		}
	}
	return fields
}

// reset keeps the options of the last request's operation, since listing them takes longer than most work.
func (c *Call) reset(op *ops.Op) {
	if c.input = nil; c.op == op {
		reflect.ValueOf(c.options).Elem().SetZero()
	} else {
		c.op, c.options, c.listed = op, op.NewOptions(), nil
	}
}

func (c *Call) setField(field string, value jsontext.Value) *Problem {
	if slices.Contains(InputFields(c.op), field) {
		return c.setInput(field, value)
	}
	if c.listed == nil {
		c.listed = ops.Options(c.options)
	}
	for _, option := range c.listed {
		if option.Name == field {
			return setOption(option, value)
		}
	}
	unknown := "unknown option"
	// Anything but a word may be a URL that was put in a name's place, with its password.
	if len(field) <= 24 && strings.Trim(field, "abcdefghijklmnopqrstuvwxyz_-") == "" {
		unknown += " " + strconv.Quote(field)
	}
	return unprocessable(unknown + "; " + c.op.Name + " takes " + strings.Join(Fields(c.op), ", "))
}

func setOption(option ops.Option, value jsontext.Value) *Problem {
	if option.Repeats() {
		return addValues(option, value)
	}
	if json.Unmarshal(value, option.Value) == nil {
		return nil
	}
	if _, isSwitch := option.Value.(*bool); isSwitch {
		return unprocessable(option.Name + " must be true or false")
	}
	return unprocessable(option.Name + " must be a string")
}

// addValues goes through Set, which keeps the order of the values across options.
func addValues(option ops.Option, value jsontext.Value) *Problem {
	if value.Kind() == '"' {
		value = slices.Concat([]byte("["), value, []byte("]"))
	}
	var values []string
	if json.Unmarshal(value, &values) != nil {
		return unprocessable(option.Name + " must be a string or an array of strings")
	}
	if len(values) > maxValues {
		return unprocessable(option.Name + " has over 100,000 values")
	}
	for _, text := range values {
		option.Set(text)
	}
	return nil
}

func (c *Call) setInput(field string, value jsontext.Value) *Problem {
	switch {
	case value.Kind() == 'n':
	case c.input != nil:
		return unprocessable("the input is given twice; leave out " + field)
	case value.Kind() != '"':
		return unprocessable(field + " must be a string")
	case field == Base64Field:
		if json.Unmarshal(value, &c.input) != nil {
			return unprocessable(field + " must be base64, with + and / and its padding")
		}
	case bytes.IndexByte(value, '\\') < 0:
		c.input = value[1 : len(value)-1]
	default:
		c.unquoted, _ = jsontext.AppendUnquote(c.unquoted[:0], value) // the decoder has checked it
		c.input = c.unquoted
	}
	return nil
}
