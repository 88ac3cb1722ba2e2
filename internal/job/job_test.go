package job

import (
	"io"
	"strings"
	"testing"
)

func TestEachFrontEndSpellsAnOption(t *testing.T) {
	fault := &Fault{Problem: "{--as} is bad in {id}", Hint: "use {--raw} or {--as}"}
	if got, want := fault.Error(), "--as is bad in {id}; use --raw or --as"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	withoutRaw := func(flag string) (string, bool) { return "<" + flag + ">", flag != "raw" }
	if got, want := fault.Message(withoutRaw), "<as> is bad in {id}"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFieldIsTheSameInPieces(t *testing.T) {
	for want, pieces := range map[string][]string{`"a":"é\"\n"`: {"é", "", "\"\n"}, `"a_base64":"/2FiYw=="`: {"\xFFa", "bc"}} {
		var got strings.Builder
		err := WriteField(&got, "a", !strings.Contains(want, "base64"), func(w io.Writer) {
			for _, piece := range pieces {
				_, _ = io.WriteString(w, piece)
			}
		})
		if whole := AppendField(nil, "a", strings.Join(pieces, "")); got.String() != want || string(whole) != want || err != nil {
			t.Errorf("got %s in pieces and %s at once, %v; want %s", &got, whole, err, want)
		}
	}
}
