package main

import (
	"reflect"
	"slices"
	"strings"

	"github.com/percent/percent/internal/call"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/ops"
)

type object = map[string]any

// transformed describes the answer of a transform.
type transformed struct {
	Output       *string `json:"output" required:"false" doc:"null for a part that is absent"`
	OutputBase64 []byte  `json:"output_base64,omitzero" doc:"in place of output, if that is not UTF-8"`
	Warning      string  `json:"warning,omitzero" doc:"what the command would say on standard error"`
}

// extracted has the fields of an answer with several values.
type extracted struct {
	Outputs []namedOutput `json:"outputs" doc:"in the order asked for"`
}

type namedOutput struct {
	Name string `json:"name"`
	transformed
}

// describeAPI returns the OpenAPI document.
func describeAPI() object {
	schemas, paths := components{}, object{}
	for _, section := range ops.Sections() {
		for _, op := range section.Ops {
			paths["/api/v1/"+call.Path(op)] = object{"post": describe(op, section.Title, schemas)}
		}
	}
	return object{
		"openapi": "3.1.0",
		"info": object{
			"title":       "percent",
			"version":     "1",
			"description": "Each command of percent, with its flags as JSON fields. A body is at most 8 MiB.",
		},
		"paths":      paths,
		"components": object{"schemas": schemas},
	}
}

func describe(op *ops.Op, section string, schemas components) object {
	examples := object{}
	for _, example := range op.Examples {
		examples[example.Doc] = object{"value": call.ExampleRequest(op, example)}
	}
	return object{
		"operationId": strings.ReplaceAll(op.Name, " ", "-"),
		"tags":        []string{section},
		"summary":     op.Summary,
		"description": op.Help,
		"parameters": []object{{
			"name": "envelope", "in": "query", "schema": schema{Type: "boolean"},
			"description": `If true, the answer is 200 with "command", the command line that does the same, and "result" or "problem".`,
		}},
		"requestBody": object{
			"required": true,
			"content":  object{"application/json": object{"schema": requestSchema(op, schemas), "examples": examples}},
		},
		"responses": object{
			"200":     response("What the command prints with --json", "application/json", resultSchema(op, schemas)),
			"default": response("An RFC 9457 problem", "application/problem+json", schemas.of(reflect.TypeFor[call.Problem]())),
		},
	}
}

func response(description, mediaType string, body *schema) object {
	return object{"description": description, "content": object{mediaType: object{"schema": body}}}
}

func requestSchema(op *ops.Op, schemas components) *schema {
	fields := map[string]*schema{}
	for _, name := range call.InputFields(op) {
		field := &schema{Type: "string", Description: "another name for " + call.InputField}
		switch name {
		case call.InputField:
			field.Description = "one value, whatever line breaks it holds"
		case call.Base64Field:
			field.Description, field.ContentEncoding = "in place of "+call.InputField+", for bytes that are not UTF-8", "base64"
		}
		fields[name] = field
	}
	for _, option := range ops.Options(op.NewOptions()) {
		field := schemas.of(reflect.TypeOf(option.Value))
		field.Description = option.Doc
		if field.Items != nil {
			field.Type = []any{"array", "string"}
		}
		// Choices are no enum, since aliases are taken too.
		if choices := op.Choices[option.Name]; choices != nil {
			field.Examples = choices()
		}
		fields[option.Name] = field
	}
	return &schema{Type: "object", Properties: fields, Others: false}
}

// resultSchema learns what an operation returns by running its examples. Options
// can choose between a transform and a report, so there may be several answers.
func resultSchema(op *ops.Op, schemas components) *schema {
	var types []reflect.Type
	var answers []*schema
	for _, example := range op.Examples {
		if t, err := resultType(op, example); err == nil && !slices.Contains(types, t) {
			types, answers = append(types, t), append(answers, schemas.of(t))
		}
	}
	if len(answers) == 1 {
		return answers[0]
	}
	return &schema{AnyOf: answers}
}

func resultType(op *ops.Op, example ops.Example) (reflect.Type, error) {
	prepared, err := op.Prepare(op.ExampleOptions(example))
	var result any = transformed{}
	switch prepared := prepared.(type) {
	case job.Report:
		result, err = prepared.Describe([]byte(example.Input))
	case job.Detailed:
		result, err = prepared.Details([]byte(example.Input))
	case job.Extract:
		if len(prepared.Names) > 1 {
			result = extracted{}
		}
	}
	if shaped, ok := result.(job.Shaped); ok {
		result = shaped.Shape()
	}
	return reflect.TypeOf(result), err
}
