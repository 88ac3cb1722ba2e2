package main

import (
	"cmp"
	"path"
	"reflect"
	"strings"
)

// A schema is the part of JSON Schema that the API needs. The zero value allows anything.
type schema struct {
	Ref             string             `json:"$ref,omitzero"`
	Type            any                `json:"type,omitzero"` // a name, or a list of names
	Description     string             `json:"description,omitzero"`
	ContentEncoding string             `json:"contentEncoding,omitzero"`
	Enum            []string           `json:"enum,omitzero"`
	Examples        []string           `json:"examples,omitzero"`
	Items           *schema            `json:"items,omitzero"`
	Properties      map[string]*schema `json:"properties,omitzero"`
	Required        []string           `json:"required,omitzero"`
	Others          any                `json:"additionalProperties,omitzero"` // false, or a schema
	AnyOf           []*schema          `json:"anyOf,omitzero"`
}

const refPrefix = "#/components/schemas/"

// components holds the schema of each named struct, so that one can refer to itself.
type components map[string]*schema

// of returns the schema of the JSON that a value of type t becomes.
func (c components) of(t reflect.Type) *schema {
	switch t.Kind() {
	case reflect.Pointer:
		return c.of(t.Elem())
	case reflect.Bool:
		return &schema{Type: "boolean"}
	case reflect.String:
		return &schema{Type: "string"}
	case reflect.Int, reflect.Int64:
		return &schema{Type: "integer"}
	case reflect.Float64:
		return &schema{Type: "number"}
	case reflect.Map:
		return &schema{Type: "object", Others: c.of(t.Elem())}
	case reflect.Slice:
		if t == reflect.TypeFor[[]byte]() {
			return &schema{Type: "string", ContentEncoding: "base64"}
		} else if t.Elem().Kind() != reflect.Uint8 { // other bytes are raw JSON
			return &schema{Type: "array", Items: c.of(t.Elem())}
		}
	case reflect.Struct:
		if t.Name() == "" {
			return c.ofFields(t)
		}
		name := componentName(t)
		if c[name] == nil {
			c[name] = new(schema) // for a field of this same type to find
			c[name] = c.ofFields(t)
		}
		return &schema{Ref: refPrefix + name}
	}
	return new(schema)
}

// componentName keeps apart the types of one name that different packages have.
func componentName(t reflect.Type) string {
	name := strings.ToUpper(t.Name()[:1]) + t.Name()[1:]
	if from := path.Base(t.PkgPath()); from != "ops" && from != "call" && from != "gen" && from != "main" {
		return from + "." + name
	}
	return name
}

func (c components) ofFields(t reflect.Type) *schema {
	object := &schema{Type: "object", Properties: map[string]*schema{}, Others: false}
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous || !field.IsExported() || name == "-" {
			continue
		}
		name = cmp.Or(name, field.Name)
		property := c.of(field.Type)
		property.Description = field.Tag.Get("doc")
		if values := field.Tag.Get("enum"); values != "" {
			property.Enum = strings.Split(values, ",")
		}
		if field.Type.Kind() == reflect.Pointer && property.Type != nil {
			property.Type = []any{property.Type, "null"}
		}
		if !strings.Contains(options, "omit") && field.Tag.Get("required") != "false" {
			object.Required = append(object.Required, name)
		}
		object.Properties[name] = property
	}
	return object
}
