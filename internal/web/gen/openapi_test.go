package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/ops"
)

func jsonType(value any) string {
	switch value := value.(type) {
	case bool:
		return "boolean"
	case string:
		return "string"
	case float64:
		if value == math.Trunc(value) {
			return "integer"
		}
		return "number"
	case []any:
		return "array"
	case object:
		return "object"
	}
	return "null"
}

// check returns the first way in which value does not fit s.
func (c components) check(s *schema, value any) error {
	if s.Ref != "" {
		return c.check(c[strings.TrimPrefix(s.Ref, refPrefix)], value)
	}
	if s.AnyOf != nil && !slices.ContainsFunc(s.AnyOf, func(one *schema) bool { return c.check(one, value) == nil }) {
		return fmt.Errorf("%.100v fits no alternative", value)
	}
	allowed := strings.Replace(fmt.Sprint(s.Type), "number", "number integer", 1)
	if s.Type != nil && !strings.Contains(allowed, jsonType(value)) || s.Enum != nil && !slices.Contains(s.Enum, fmt.Sprint(value)) {
		return fmt.Errorf("%.100v is no %v %v", value, s.Type, s.Enum)
	}
	items, _ := value.([]any)
	for _, item := range items {
		if s.Items == nil {
			break
		}
		if err := c.check(s.Items, item); err != nil {
			return err
		}
	}
	members, _ := value.(object)
	for _, name := range s.Required {
		if _, ok := members[name]; !ok {
			return fmt.Errorf("%s is missing", name)
		}
	}
	for name, member := range members {
		if property := s.Properties[name]; property != nil {
			if err := c.check(property, member); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		} else if s.Others == false {
			return fmt.Errorf("%s is not described", name)
		}
	}
	return nil
}

// Every example's request and answer must fit the schemas that describe them.
func TestDescriptionIsTrue(t *testing.T) {
	schemas := components{}
	for _, op := range ops.All() {
		fits := func(s *schema, text []byte) {
			var value any
			if err := json.Unmarshal(text, &value); err != nil {
				t.Fatalf("%s: %v", op.Name, err)
			}
			if err := schemas.check(s, value); err != nil {
				t.Errorf("%s: %.300s: %v", op.Name, text, err)
			}
		}
		for _, example := range op.Examples {
			request, _ := json.Marshal(call.ExampleRequest(op, example))
			reply, _ := new(call.Call).AppendReply(t.Context(), nil, op, request)
			fits(requestSchema(op, schemas), request)
			fits(resultSchema(op, schemas), reply)
		}
		if schemas.check(requestSchema(op, schemas), object{"no_such_option": true}) == nil {
			t.Errorf("%s is described as taking any option", op.Name)
		}
	}
}
