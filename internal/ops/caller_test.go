package ops

import (
	"testing"

	"github.com/percent/percent/internal/job"
)

func TestWorkStopsOnceTheCallerHasLeft(t *testing.T) {
	for _, c := range []struct {
		op      *Op
		options any
	}{
		{editOp(), &editOptions{buildOptions: buildOptions{DropParam: []string{"a"}}}},
		{editOp(), &editOptions{KeepParam: []string{"b"}}},
		{parseOp(), &parseOptions{Param: []string{"b"}}},
	} {
		left := make(chan struct{})
		StopWhen(c.options, left)
		prepared, err := c.op.Prepare(c.options)
		if err != nil {
			t.Fatal(err)
		}
		whole, _ := prepared.AppendText(nil, []byte("/?a=1&b=2"), new(job.State))
		close(left)
		if cut, _ := prepared.AppendText(nil, []byte("/?a=1&b=2"), new(job.State)); len(whole) == 0 || string(cut) == string(whole) {
			t.Errorf("%s gave %q while the caller waited, and %q afterwards", c.op.Name, whole, cut)
		}
	}
}
