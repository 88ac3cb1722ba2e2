package job

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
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

func TestStringIsWrittenAsJSONTextWritesIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(8259, 7))
	pieces := []string{"a", strings.Repeat("b", 255), "é", "\u2028", "😀", `"`, `\`, "/", "<", "\x7f"}
	for range 5000 {
		text := ""
		for range rng.IntN(6) {
			text += pieces[rng.IntN(len(pieces))] + string([]byte{byte(rng.IntN(132))})[:rng.IntN(2)]
		}
		want, err := jsontext.AppendQuote([]byte("x"), text)
		if err != nil {
			want = []byte("x")
		}
		if got, isText := AppendString([]byte("x"), text); string(got) != string(want) || isText != (err == nil) {
			t.Fatalf("%q gives %s, %v; want %s, %v", text, got, isText, want, err)
		}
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
