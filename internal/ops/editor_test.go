package ops

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent/internal/job"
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

// An edit of a link from HTML does what it does to the link itself, and one that finds nothing to do changes no byte.
func TestEntitiesAreSeparators(t *testing.T) {
	spellings := []string{"&", "&amp;", "&amp;amp;", "&#038;", "&#x26;"}
	undo := strings.NewReplacer("&amp;amp;", "&", "&amp;", "&", "&#038;", "&", "&#x26;", "&")
	rng := rand.New(rand.NewPCG(4, 4))
	edit := func(o editOptions, text string) string {
		edits, _ := o.builder()
		out, err := newEditor(o, edits).edit(nil, []byte(text))
		if err != nil {
			t.Fatalf("%+v on %q: %v", o, text, err)
		}
		return string(out)
	}
	for range 3000 {
		text := "https://h/?a=0"
		for range rng.IntN(6) {
			text += spellings[rng.IntN(len(spellings))] + []string{"a=1", "b=2", "c", "a", "b="}[rng.IntN(5)]
		}
		text += []string{"", "#top"}[rng.IntN(2)]
		o := editOptions{SortParams: rng.IntN(2) == 0}
		o.DropParam, o.SetParam = []string{"abcz"[rng.IntN(4):][:1]}, []string{"abcz"[rng.IntN(4):][:1] + "=9"}[:rng.IntN(2)]
		if got, want := edit(o, text), edit(o, undo.Replace(text)); undo.Replace(got) != want {
			t.Fatalf("%+v made %q of %q; want it to stand for %q", o, got, text, want)
		}
		if got := edit(editOptions{DropTracking: true}, text); got != text {
			t.Fatalf("%q became %q", text, got)
		}
	}
}

// Whatever the text, dropping a key that it lacks is refused or changes no byte.
func FuzzEdit(f *testing.F) {
	f.Add("https://h/?a=0&amp;b=1&#038;amp;a#top", false)
	f.Add(" ?a&&#x26;a=1;b ", true)
	f.Fuzz(func(t *testing.T, text string, isQuery bool) {
		o := editOptions{buildOptions: buildOptions{DropParam: []string{strings.Repeat("k", len(text)%1000+1)}}}
		if isQuery {
			o.As = asQuery
		}
		edits, _ := o.builder()
		if out, err := newEditor(o, edits).edit(nil, []byte(text)); len(text) < 1000 && job.Stands(err) && string(out) != text {
			t.Fatalf("%q became %q", text, out)
		}
	})
}
