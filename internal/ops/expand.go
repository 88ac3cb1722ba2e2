package ops

import (
	"errors"
	"strings"

	"github.com/percent/percent/internal/formjson"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/uritemplate"
)

type expandOptions struct {
	Var  []string `json:"var,omitempty" doc:"give a variable a value; repeat a name for a list" arg:"NAME=VALUE"`
	Vars string   `json:"vars,omitempty" doc:"take the variables from a JSON object" arg:"JSON"`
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
		},
	}, prepareExpand)
}

func prepareExpand(o expandOptions) (job.Job, error) {
	vars, size, err := o.variables()
	return job.Transform{Traits: takesFromLink, Apply: func(dst, src []byte) ([]byte, error) {
		template, err := uritemplate.Parse(trim(src))
		if err != nil {
			return dst, syntaxFault(err, leadingSpace(src), "")
		}
		dst, err = template.Limit(3*(len(src)+size)+formjson.MaxGrowth).AppendExpand(dst, vars)
		if bad, ok := errors.AsType[*uritemplate.VariableError](err); ok {
			return dst, &job.Fault{Offset: int64(leadingSpace(src) + bad.Offset), Problem: "variable " + bad.Name + ": " + bad.Err.Error(), Hint: expandHints[bad.Err]}
		}
		return dst, err
	}}, err
}

var expandHints = map[error]string{
	uritemplate.ErrEmptySegment: "give it a value with {--var}, or write {/name} for an optional segment",
	uritemplate.ErrDotSegment:   "if the path is meant to move up, write {+name}",
}

// variables returns the variables, and how many bytes they were given in.
func (o expandOptions) variables() (vars map[string]any, size int, err error) {
	vars, size = map[string]any{}, len(o.Vars)
	if o.Vars != "" {
		if vars, err = formjson.Variables([]byte(o.Vars)); err != nil {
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
