package ops

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTheShortWayToEditAQueryChangesNothing(t *testing.T) {
	pieces := strings.Split("/|?|?|#|&|&|&amp;|;|=|a|a=1|b=2|%61| |https://|é|\u3000|@", "|")
	rng := rand.New(rand.NewPCG(3, 3))
	for _, o := range []editOptions{
		{buildOptions: buildOptions{DropParam: []string{"a"}}},
		{buildOptions: buildOptions{SetParam: []string{"a=x y"}}, Semicolon: true},
		{buildOptions: buildOptions{Param: []string{""}}},
		{buildOptions: buildOptions{Param: []string{"c"}}, KeepParam: []string{"b"}, SortParams: true},
	} {
		edits, err := o.builder()
		if err != nil {
			t.Fatal(err)
		}
		short, long := newEditor(o, edits), newEditor(o, edits)
		long.onlyParams = false
		for range 5000 {
			text := "https://h"
			for range rng.IntN(8) {
				text += pieces[rng.IntN(len(pieces))]
			}
			got, err := short.edit([]byte("?"), []byte(text))
			want, wantErr := long.edit([]byte("?"), []byte(text))
			if string(got) != string(want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("%+v made %q, %v of %q; want %q, %v", o, got, err, text, want, wantErr)
			}
		}
	}
}
