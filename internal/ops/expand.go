package ops

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/percent/percent/internal/formjson"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/uritemplate"
)

type expandOptions struct {
	Var      []string `json:"var,omitempty" doc:"give a variable a value; repeat a name for a list" arg:"NAME=VALUE"`
	Vars     string   `json:"vars,omitempty" doc:"take the variables from a JSON object" arg:"JSON"`
	Strict   bool     `json:"strict,omitempty" doc:"refuse any plain {name} that is undefined or empty"`
	Template string   `json:"for_template,omitempty" doc:"fill in this one template for each record, which is then a JSON object of variables" arg:"TEMPLATE"`
}

func expandOp() *Op {
	return define(Op{
		Name:    "expand",
		Summary: "Fill in a URI template",
		Help: `Templates are those of RFC 6570, and each value is escaped for its place. A
variable without a value is left out, unless it is a whole segment of the path.
A value cannot make a segment of . or .., except through {+name}.`,
		InputName: "template",
		Examples: []Example{
			{Doc: "a path and a query", Options: expandOptions{Var: []string{"id=a/b", "tag=x", "tag=y z"}}, Input: "/users/{id}{?page,tag*}", Output: "/users/a%2Fb?tag=x&tag=y%20z"},
			{Doc: "values from JSON", Options: expandOptions{Vars: `{"dirs":["a b","c"],"filter":{"max":2.50}}`}, Input: "/files{/dirs*}{?filter*}", Output: "/files/a%20b/c?max=2.50"},
			{Doc: "a URL for each line of JSON", Options: expandOptions{Template: "/users/{id}{?q}"}, Input: `{"id":7,"q":"a b"}`, Output: "/users/7?q=a%20b"},
		},
	}, prepareExpand)
}

func prepareExpand(o expandOptions) (job.Job, error) {
	vars, size, err := o.variables()
	if err != nil {
		return nil, err
	}
	if o.Template != "" {
		return o.forEachObject(vars, size)
	}
	return job.Transform{Traits: takesFromLink, Apply: func(dst, src []byte) ([]byte, error) {
		template, err := parseTemplate(trim(src))
		if err != nil {
			return dst, syntaxFault(err, leadingSpace(src), "")
		}
		if dst, err = o.expand(dst, template, vars, len(src)+size); err != nil {
			fault := job.AsFault(err)
			fault.Offset += int64(leadingSpace(src))
			return dst, fault
		}
		return dst, o.checkUsed(template)
	}}, nil
}

// forEachObject prepares the job whose records are variables, which override the common ones.
func (o expandOptions) forEachObject(common map[string]any, size int) (job.Job, error) {
	template, err := parseTemplate(o.Template)
	if err != nil {
		return nil, inOption("{--for-template}", syntaxFault(err, 0, ""))
	}
	unused := o.checkUsed(template)
	return job.Transform{Traits: takesObject, Apply: func(dst, src []byte) ([]byte, error) {
		vars := make(map[string]any, 16)
		maps.Copy(vars, common)
		err := formjson.AddVariables(vars, src)
		if err != nil {
			return dst, syntaxFault(err, 0, objectHints[errors.Unwrap(err)])
		}
		if dst, err = o.expand(dst, template, vars, len(o.Template)+len(src)+size); err != nil {
			fault := job.AsFault(err)
			fault.Offset = 0 // the template is not in the record
			return dst, fault
		}
		return dst, unused
	}}, nil
}

// parseTemplate bounds a template's memory, which can be many times its text's.
func parseTemplate(text string) (*uritemplate.Template, error) {
	const maxParts = 10_000
	if len(text) > maxParts && strings.Count(text, "{")+strings.Count(text, ",") > maxParts {
		return nil, job.Faultf("a template can have at most 10,000 opening braces and commas")
	}
	return uritemplate.Parse(text)
}

func (o expandOptions) expand(dst []byte, template *uritemplate.Template, vars map[string]any, size int) ([]byte, error) {
	if template = template.Limit(3*size + formjson.MaxGrowth); o.Strict {
		template = template.Strict()
	}
	dst, err := template.AppendExpand(dst, vars)
	if bad, ok := errors.AsType[*uritemplate.VariableError](err); ok {
		return dst, &job.Fault{Offset: int64(bad.Offset), Problem: "variable " + bad.Name + ": " + bad.Err.Error(), Hint: expandHints[bad.Err]}
	}
	return dst, err
}

// checkUsed tells of a --var that the template lacks, as its name is probably mistyped.
func (o expandOptions) checkUsed(template *uritemplate.Template) error {
	for i, assignment := range o.Var[:min(len(o.Var), maxCheckedVars)] {
		if name, _, _ := strings.Cut(assignment, "="); !template.Has(name) {
			return &job.Fault{Problem: fmt.Sprintf("the template has no variable for {--var} number %d", i+1), Severity: job.Notice}
		}
	}
	return nil
}

// maxCheckedVars keeps the check's time linear in the input.
const maxCheckedVars = 32

var expandHints = map[error]string{
	uritemplate.ErrEmptySegment: "give it a value with {--var}, or write {/name} for an optional segment",
	uritemplate.ErrDotSegment:   "if the path is meant to move up, write {+name}",
}

// variables returns the variables, and how many bytes they were given in.
func (o expandOptions) variables() (vars map[string]any, size int, err error) {
	vars, size = map[string]any{}, len(o.Vars)
	if o.Vars != "" {
		if err = formjson.AddVariables(vars, []byte(o.Vars)); err != nil {
			return nil, 0, inOption("{--vars}", syntaxFault(err, 0, ""))
		}
	}
	lists := map[string][]string{}
	for _, assignment := range o.Var {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, 0, job.Faultf("{--var} takes NAME=VALUE")
		}
		lists[name], size = append(lists[name], value), size+len(assignment)
	}
	for name, values := range lists {
		if vars[name] = values; len(values) == 1 {
			vars[name] = values[0]
		}
	}
	return vars, size, nil
}
