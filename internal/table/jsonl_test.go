package table

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestJSONRows(t *testing.T) {
	field := func(name string) Options { return Options{Format: JSONL, Field: name} }
	checkExamples(t, []example{
		{"escapes", field("url"), `{"u\u0072l" : "a\/\u00e9\ud83d\ude00"}`, want("a/é😀")},
		{"missing and null", field("url"), "{}\r\n\n{\"url\":null}\n{\"a\":{\"url\":\"b\"}}\n[1]\n", want("", "", "", "")},
		{"a pointer", field("/a~1b/1/~0"), `{"a/b":[{"~":"no"},{"~":"yes"}]}`, want("yes")},
		{"digits as a key", field("/01"), "{\"01\":\"a\"}\n[\"b\",\"c\"]", want("a", "")},
		{"a legacy charset elsewhere", field("url"), "{\"n\":\"\xE9\\n\",\"url\":\"a\"}", want("a")},
		{"half a pair", field("url"), `{"url":"\ud83d"}`, want("!1: the string has half")},
		{"no string", field("url"), "{\"url\":1}\n{\"url\":[]}", want("!1: the field is not a string", "!2: the field is not a string; reach")},
		{"a key twice", field("url"), `{"url":"a","n":1,"n":2,"url":"b"}`, want("!1: the row has the field's key twice")},
		{"broken after the field", field("url"), "{\"url\":\"a\"}\n{\"url\":\"b\",}\n{\"url\":\"c\n{} {}", want("a", "!2: the line is not valid JSON", "!3: the line ends inside", "!4: the line goes on")},
		{"too deep", field("url"), strings.Repeat("[", maxDepth+1), want("!1: the JSON is nested")},
		{"one key", field(""), `{"u":"a"}`, want("a")},
		{"strings", field(""), "\"a\"\nnull\n", want("a", "")},
		{"several keys", field(""), `{"u":"a","n":1}`, want(`!1: each row of this jsonl input has several fields; choose one with --field: "u", "n"`)},
		{"a base", Options{Format: JSONL, Field: "h", Base: "/p/u"}, `{"h":"a\n","p":{"u":"b\t"}}`, want("a\n on b\t")},
		{"the new key is there", Options{Format: JSONL, Field: "u", Added: []string{"n"}}, "{\"u\":\"a\",\"n\":1}\n{\"u\":\"b\",\"x\":{\"n\":1}}", want("!1: the row already has", "b")},
	})
}

func randomValue(rng *rand.Rand, depth int) any {
	switch kind := rng.IntN(7 - min(depth, 2)); kind {
	case 0:
		return []any{nil, true, false, 0, -1.5e-30, 1e21, 120}[rng.IntN(7)]
	case 5:
		return []any{randomValue(rng, depth+1), randomValue(rng, depth+1)}[:rng.IntN(3)]
	case 6:
		return map[string]any{"url": randomValue(rng, depth+1), randomText(rng, "k", `"`): randomValue(rng, depth+1)}
	}
	return randomText(rng, "abcdefgh", "é", `"`, `\`, "\n", "&", "😀", "}")
}

func TestAgreesWithEncodingJSON(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 3))
	for range 1000 {
		var text string
		var want []string
		for range rng.IntN(8) {
			value := randomText(rng, "http://a.example/", "é", `"`, `\`, "\n", "&")
			row, err := json.MarshalIndent(map[string]any{"a": randomValue(rng, 0), "url": value, "z": randomValue(rng, 0)}, "", " ")
			if err != nil {
				t.Fatal(err)
			}
			text += strings.ReplaceAll(string(row), "\n", []string{"", "\t"}[rng.IntN(2)]) + "\n"
			want = append(want, value)
		}
		if got := values(t, text, Options{Format: JSONL, Field: "url"}, 1+rng.IntN(500)); !slices.Equal(got, want) {
			t.Fatalf("%q:\n got %q\nwant %q", text, got, want)
		}
		if text != "" {
			damaged := []byte(text)
			for range 5 {
				const pieces = "\"\\{}[],:0-.eu \t\x00n"
				damaged[rng.IntN(len(damaged))] = pieces[rng.IntN(len(pieces))]
			}
			checkJSONValidity(t, string(damaged))
		}
	}
}

// checkJSONValidity checks that the lines refused are those that encoding/json refuses.
func checkJSONValidity(t *testing.T, text string) {
	t.Helper()
	_ = scan(t, text, Options{Format: JSONL, Field: "/no/such/\n"}, 1<<20, func(s *Scanner, _ int) {
		if line := s.text[s.Start:s.End]; json.Valid(line) != (s.Err == nil) {
			t.Fatalf("%q: the error is %v", line, s.Err)
		}
	})
}
