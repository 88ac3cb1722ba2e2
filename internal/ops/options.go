package ops

import (
	"reflect"
	"strings"
)

// An Option is one field of an operation's options. The field is a bool, a
// string, a *string (where absent differs from empty) or a []string, and its
// zero value is its default. Its tags give the rest:
//
//	Keep string `json:"keep,omitempty" doc:"also keep these characters" arg:"CHARS"`
type Option struct {
	Name  string // in JSON; the flag has hyphens for its underscores
	Doc   string
	Arg   string // what the help calls the value
	Value any    // a pointer to the field

	sequence *sequence // if the options have one
}

// A sequence is embedded in options whose repeatable ones count in the order
// given. It has an option's name for each of their values.
type sequence struct{ names []string }

func (s *sequence) order() *sequence { return s }

// Repeats reports whether the option takes any number of values.
func (o Option) Repeats() bool {
	_, isList := o.Value.(*[]string)
	return isList
}

// Set gives a value to an option that is no switch, or adds one if it repeats.
func (o Option) Set(text string) {
	switch value := o.Value.(type) {
	case *string:
		*value = text
	case **string:
		*value = &text
	case *[]string:
		if *value = append(*value, text); o.sequence != nil {
			o.sequence.names = append(o.sequence.names, o.Name)
		}
	}
}

// Flag returns the option's name on the command line, without the dashes in front.
func (o Option) Flag() string { return strings.ReplaceAll(o.Name, "_", "-") }

// Options lists the fields of the struct that options points to, those of embedded structs too.
func Options(options any) []Option {
	var list []Option
	var given *sequence
	if ordered, ok := options.(interface{ order() *sequence }); ok {
		given = ordered.order()
	}
	value := reflect.ValueOf(options).Elem()
	for _, field := range reflect.VisibleFields(value.Type()) {
		if field.Anonymous || !field.IsExported() {
			continue
		}
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		list = append(list, Option{name, field.Tag.Get("doc"), field.Tag.Get("arg"), value.FieldByIndex(field.Index).Addr().Interface(), given})
	}
	return list
}

// ExampleOptions returns an example's options as NewOptions would.
func (op *Op) ExampleOptions(example Example) any {
	options := op.NewOptions()
	if example.Options != nil {
		reflect.ValueOf(options).Elem().Set(reflect.ValueOf(example.Options))
	}
	return options
}

// ExampleArgs returns the arguments of the percent command that run an example.
func (op *Op) ExampleArgs(example Example) []string {
	var input []byte
	if example.Input != "" {
		input = []byte(example.Input)
	}
	return op.Args(op.ExampleOptions(example), input)
}

// Args returns the arguments of the percent command that run op with the given
// options, on input unless that is nil.
func (op *Op) Args(options any, input []byte) []string {
	args := strings.Fields(op.Name)
	var operands []string
	if input != nil && op.Input != NoInput {
		operands = append(operands, string(input))
	}
	for _, option := range Options(options) {
		flag := "--" + option.Flag()
		if on, ok := option.Value.(*bool); ok && *on {
			args = append(args, flag)
		}
		values := option.values()
		if option.Name == op.SecondOperand {
			operands = append(operands, strings.Join(values, ""))
			continue
		}
		for _, value := range values {
			args = append(args, flag, value)
		}
	}
	for _, operand := range operands {
		if strings.HasPrefix(operand, "-") {
			args = append(args, "--")
			break
		}
	}
	return append(args, operands...)
}

// values returns the strings that the option holds, unless it is at its default.
func (o Option) values() []string {
	switch value := o.Value.(type) {
	case *string:
		if *value != "" {
			return []string{*value}
		}
	case **string:
		if *value != nil {
			return []string{**value}
		}
	case *[]string:
		return *value
	}
	return nil
}
