package table

import "testing"

// rewrite returns text, which has one row of data, with value in its field or in a new one.
func rewrite(t *testing.T, text string, options Options, exact bool, value string) (got string) {
	t.Helper()
	err := scan(t, text, options, 1<<20, func(s *Scanner, offset int) {
		w := NewWriter(s.layout, exact)
		var out []byte
		var err *Error
		var resume int
		if options.Added != nil {
			resume = s.Tail
			out, err = w.AppendAdded([]byte(text[:offset+s.Tail]), &s.Row, 0, []byte(value))
		} else {
			resume = s.Field.End
			out, err = w.AppendField([]byte(text[:offset+s.Field.Start]), &s.Row, []byte(value))
		}
		if got = string(out) + text[offset+resume:]; err != nil {
			got = "error"
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestWriter(t *testing.T) {
	csv, tsv, jsonl := Options{Format: CSV, Field: "u"}, Options{Format: TSV, Field: "u"}, Options{Format: JSONL, Field: "u"}
	adding := func(o Options) Options { o.Added = []string{`"new"`}; return o }
	for _, c := range []struct {
		options           Options
		text, value, want string
	}{
		{csv, "u,n\na,1\n", "b;c", "u,n\nb;c,1\n"},
		{csv, "u;n\na;1\n", "b;c", "u;n\n\"b;c\";1\n"},
		{csv, "u,n\na,1\n", "\"\r", "u,n\n\"\"\"\r\",1\n"},
		{csv, "u,n\n \"a\" ,1\n", "b", "u,n\n \"b\" ,1\n"},
		{csv, "u,n\n\"a\",1\n", `b"`, "u,n\n\"b\"\"\",1\n"},
		{csv, "u,n\n\"\"\"\",1\n", `"`, "u,n\n\"\"\"\",1\n"},
		{csv, "u\na\n", "", "u\n\"\"\n"},
		{csv, "u,n\n\"a\",1\n", "=1,2", "u,n\n\"'=1,2\",1\n"},
		{csv, "u;n\na;1\n", "-1,5e3", "u;n\n-1,5e3;1\n"},
		{csv, "u,n\na,1\n", "-1-1", "u,n\n'-1-1,1\n"},
		{csv, "u,n\na,1\n", "+Inf", "u,n\n'+Inf,1\n"},
		{tsv, "u\tn\na\t1\n", `@"b"`, "u\tn\n'@\"b\"\t1\n"},
		{tsv, "u\tn\na\t1\n", "b\tc", "error"},
		{jsonl, `{"u":"a"}`, "=é\"\n<", `{"u":"=é\"\n<"}`},
		{jsonl, `{"u":"a"}`, "\xFF", "error"},
		{adding(csv), "u,n\r\na,\"1\"\r\n", "b,", "u,n\r\na,\"1\",\"b,\"\r\n"},
		{adding(csv), "u,n,x\na\n", "b", "u,n,x\na,,,b\n"},
		{adding(csv), "u,n\na,1,2\n", "b", "u,n\na,1,b,2\n"},
		{adding(jsonl), `{ "u": "a" } `, "b", `{ "u": "a","\"new\"":"b" } `},
	} {
		if got := rewrite(t, c.text, c.options, false, c.value); got != c.want {
			t.Errorf("%q into %q = %q, want %q", c.value, c.text, got, c.want)
		}
	}
	if got := rewrite(t, "u,n\na,1\n", csv, true, "=1"); got != "u,n\n=1,1\n" {
		t.Errorf("an exact writer gave %q", got)
	}
}
