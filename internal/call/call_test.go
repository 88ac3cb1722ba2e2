package call

import (
	"context"
	"slices"
	"testing"

	"github.com/percent/percent/internal/ops"
)

func opNamed(name string) *ops.Op {
	all := ops.All()
	return all[slices.IndexFunc(all, func(op *ops.Op) bool { return op.Name == name })]
}

func TestEachFieldHasOneMeaning(t *testing.T) {
	for _, op := range ops.All() {
		fields := Fields(op)
		if slices.Sort(fields); len(slices.Compact(slices.Clone(fields))) != len(fields) {
			t.Errorf("%s has the fields %q", op.Name, fields)
		}
	}
}

func TestNoWorkForACallerWhoHasLeft(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	leave()
	reply, problem := new(Call).AppendReply(ctx, nil, opNamed("encode"), []byte(`{"input":"a b"}`))
	if len(reply) > 0 || problem == nil {
		t.Errorf("got %s, %v", reply, problem)
	}
}

func TestAppendsOnlyItsReply(t *testing.T) {
	const canary = "################################################################################################"
	buffer := []byte("> " + canary)
	reply, problem := new(Call).AppendReply(t.Context(), buffer[:2], opNamed("encode"), []byte(`{"input":"a b"}`))
	const want = `> {"output":"a%20b"}`
	if problem != nil || string(reply) != want || string(buffer[len(want):]) != canary[len(want)-2:] {
		t.Errorf("got %s, %v, in %s", reply, problem, buffer)
	}
}

func TestNoOptionOutlastsItsRequest(t *testing.T) {
	var c Call
	parse := opNamed("parse")
	for _, step := range []struct{ request, want string }{
		{`{"input":"//h?a=1+2","param":"a","get":"host","plus":true}`, `{"outputs":[{"name":"a","output":"1 2"},{"name":"host","output":"h"}]}`},
		{`{"input":"//h?a=1+2","get":"host","param":"a"}`, `{"outputs":[{"name":"host","output":"h"},{"name":"a","output":"1+2"}]}`},
	} {
		if reply, problem := c.AppendReply(t.Context(), nil, parse, []byte(step.request)); string(reply) != step.want {
			t.Errorf("%s: got %s, %v", step.request, reply, problem)
		}
	}
}
