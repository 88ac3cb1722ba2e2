package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// spareIndexes saves each of many small tests the making of one.
var spareIndexes [2]index

// scan reads text in blocks of about the given size, as the pipeline does, and
// calls each with the scanner at every row and the offset of its block.
func scan(t testing.TB, text string, options Options, size int, each func(s *Scanner, offset int)) error {
	t.Helper()
	input := []byte(text)
	var layout *Layout
	var head Head
	err := ErrShortHead
	for n := size; errors.Is(err, ErrShortHead); n += n/2 + 1 {
		if layout, head, err = Open(input[:min(n, len(input))], n > len(input), options); n > len(input) && errors.Is(err, ErrShortHead) {
			t.Fatalf("Open wants more than all of %q", text)
		}
	}
	if err != nil {
		return err
	}
	s := Scanner{index: &spareIndexes[0]}
	for start, end, l := head.Len, head.Len, layout; start < len(input); {
		block := input[start:]
		if end += size; end <= len(input) {
			block = block[:l.Cut(input[start:end:end])]
		}
		for s.Reset(l, slices.Clip(block)); s.Next(); {
			each(&s, start)
		}
		start, l = start+len(block), l.After(block)
	}
	return nil
}

// values returns each row's field, or "!", the line and the message of its error.
func values(t testing.TB, text string, options Options, size int) (got []string) {
	t.Helper()
	describe := func(err *Error, offset int) string {
		return fmt.Sprintf("!%d: %v", 1+strings.Count(text[:offset+err.Offset], "\n"), err)
	}
	err := scan(t, text, options, size, func(s *Scanner, offset int) {
		var value, base []byte
		if s.Err == nil {
			value, s.Err = s.Value()
		}
		if s.Err == nil && options.Base != "" {
			base, s.Err = s.BaseValue()
			value = slices.Concat(value, []byte(" on "), base)
		}
		if s.Err != nil {
			value = []byte(describe(s.Err, offset))
		}
		got = append(got, string(value))
	})
	if fault, ok := errors.AsType[*Error](err); ok {
		return []string{describe(fault, 0)}
	}
	return got
}

type example struct {
	name    string
	options Options
	text    string
	want    []string // of an error, its start is enough
}

func checkExamples(t *testing.T, examples []example) {
	t.Helper()
	matches := func(got, want string) bool {
		return got == want || strings.HasPrefix(want, "!") && strings.HasPrefix(got, want)
	}
	for _, e := range examples {
		for _, size := range []int{1, 7, 1 << 20} {
			if got := values(t, e.text, e.options, size); !slices.EqualFunc(got, e.want, matches) {
				t.Errorf("%s, in blocks of %d:\n got %q\nwant %q", e.name, size, got, e.want)
				break
			}
		}
	}
}

func want(values ...string) []string { return values }

func TestFormats(t *testing.T) {
	for _, name := range Names() {
		if f := Named(strings.ToUpper(name)); f.String() != name || f.IsLog() != (name == "combined" || name == "w3c" || name == "cloudfront") {
			t.Errorf("Named(%q) = %v, and IsLog is %v", name, f, f.IsLog())
		}
	}
	for name, want := range map[string]Format{"a.CSV": CSV, "a.b.tsv": TSV, "a.jsonl": JSONL, "a.ndjson": JSONL, "a.json": 0, "csv": 0} {
		if got := OfFile(name); got != want {
			t.Errorf("OfFile(%q) = %q, want %q", name, got, want)
		}
	}
}

// FuzzTable holds any input of a table's format to one law: the block borders change nothing.
func FuzzTable(f *testing.F) {
	f.Add("title\r\n\r\nn;url\r\n1;\"a\"\"\r\nb\"\r\n2;c\"d\r\n", byte(0), byte(3))
	f.Add("url,n\n\"a\nb,\"c\",1\n\"\",\"\n", byte(3), byte(5))
	f.Add("a\turl\n1\t\"\n", byte(1), byte(1))
	f.Add("{\"url\":\"a\\n\",\"n\":[1,{}]}\n", byte(2), byte(9))
	f.Fuzz(func(t *testing.T, text string, kind, size byte) {
		checkBorders(t, text, Options{Format: CSV + Format(kind%3), Field: []string{"url", "1", "2", ""}[kind/3%4], Header: kind >= 128}, size)
	})
}

func FuzzLog(f *testing.F) {
	f.Add(`h - "" [t] "GET /a\x22\\ HTTP/1.1" 200 5 "http://r/\"" "agent"`+"\n", byte(0), byte(3))
	f.Add("#Fields: a referrer target\n1 - /%2541\n#Fields: target\n/b\n", byte(1), byte(5))
	f.Add("#Fields: target referrer\n/%2541\t-\r\n", byte(5), byte(5))
	f.Fuzz(func(t *testing.T, text string, kind, size byte) {
		checkBorders(t, text, Options{Format: Combined + Format(kind%3), Field: []string{"target", "referrer"}[kind/3%2], Base: []string{"", "target"}[kind/6%2]}, size)
	})
}

func checkBorders(t *testing.T, text string, options Options, size byte) {
	t.Helper()
	if whole, cut := values(t, text, options, len(text)+1), values(t, text, options, 1+int(size)); !slices.Equal(whole, cut) {
		t.Fatalf("%+v on %q:\n   at once %q\nin blocks %q", options, text, whole, cut)
	}
	if options.Format == CSV || options.Format == TSV {
		checkRegularRows(t, text, options)
	}
	if options.Format == JSONL {
		checkJSONValidity(t, text)
	}
}
