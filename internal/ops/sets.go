package ops

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/render"
	"github.com/percent/percent/sets"
)

// maxSetsText bounds an input that is encoded once for every set.
const maxSetsText = 1 << 20

func setsOp() *Op {
	return define(Op{
		Name:    "sets",
		Summary: "List the sets, or encode one text with each of them",
		Help: `A set is the characters that an encoder keeps. One that keeps % is not
reversible: decoding its output may not give the data back.`,
		Input: OptionalInput,
		Examples: []Example{
			{Doc: "what each set keeps"},
			{Doc: "one text under every set", Input: "a b/é~*"},
		},
	}, func(noOptions) (job.Job, error) { return job.Report{Traits: describesData, Describe: reportSets}, nil })
}

// A setsReport encodes its text as it is written, since all outputs together can be a hundred times its size.
type setsReport struct {
	Sets []setRow `json:"sets"`
	text []byte   // nil for the listing
}

type setRow struct {
	Name       string `json:"name"`
	Alias      string `json:"alias,omitempty"`
	Source     string `json:"source"`
	Keeps      string `json:"keeps" doc:"the printable ASCII that is kept, besides letters and digits"`
	Reversible bool   `json:"reversible"`

	Output       *string  `json:"output,omitzero"`
	OutputBase64 []byte   `json:"output_base64,omitzero"`
	Bytes        *int     `json:"bytes,omitzero" doc:"the length of the output"`
	Growth       *float64 `json:"growth,omitzero" doc:"how much longer the output is than the input, in percent"`

	set *percent.Set
}

// jsEscapeSet names an encoder that works on characters, and so is no [percent.Set].
const jsEscapeSet = "js-escape"

// namedSets adds js-escape to the sets, with a Set that only says what it keeps.
func namedSets() []sets.Named {
	list := sets.List()
	after := slices.IndexFunc(list, func(named sets.Named) bool { return named.Name == "js-component" })
	return slices.Insert(list, after+1, sets.Named{Name: jsEscapeSet, Source: "JavaScript escape", Set: charset.EscapeSet()})
}

func reportSets(src []byte) (any, error) {
	if len(src) > maxSetsText {
		return nil, &job.Fault{Offset: maxSetsText, Problem: "the text is over 1 MiB", Hint: "use encode with {--stats}"}
	}
	report := setsReport{text: src}
	var output []byte
	for _, named := range namedSets() {
		row := setRow{Name: named.Name, Alias: named.Alias, Source: named.Source, Keeps: keptMarks(named.Set), Reversible: named.Set.Reversible(), set: named.Set}
		if row.Name == jsEscapeSet && !utf8.Valid(src) {
			continue // it has no way to write bytes that are not text
		}
		if src != nil {
			output = row.appendOutput(output[:0], src)
			row.Bytes, row.Growth = new(len(output)), new(Growth(int64(len(src)), int64(len(output))))
		}
		report.Sets = append(report.Sets, row)
	}
	return report, nil
}

func (row setRow) appendOutput(dst, text []byte) []byte {
	if row.Name == jsEscapeSet {
		dst, _ = charset.AppendEscape(dst, text) // the text is UTF-8
		return dst
	}
	return percent.AppendEncode(dst, text, row.set)
}

// AppendJSON measures the rows before it writes them, so that dst grows only once.
func (r setsReport) AppendJSON(dst []byte) []byte {
	var output, scratch []byte
	appendRow := func(dst []byte, row setRow) []byte {
		dst, _ = job.AppendReport(dst, row) // its strings are our own
		if r.text != nil {
			dst[len(dst)-1] = ','
			output = row.appendOutput(output[:0], r.text)
			dst = append(job.AppendField(dst, job.OutputField, output), '}')
		}
		return append(dst, ',')
	}
	size := 64 // for the brackets, and what a front end puts after them
	for _, row := range r.Sets {
		scratch = appendRow(scratch[:0], row)
		size += len(scratch)
	}
	dst = append(slices.Grow(dst, size), `{"sets":[`...)
	for _, row := range r.Sets {
		dst = appendRow(dst, row)
	}
	return append(job.CloseArray(dst), '}')
}

// Growth returns by how many percent the output is longer than the input.
func Growth(in, out int64) float64 { return 100 * float64(out-in) / float64(max(in, 1)) }

func keptMarks(set *percent.Set) string {
	var kept strings.Builder
	for _, c := range []byte(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~") {
		if set.Keeps(c) {
			kept.WriteByte(c)
		}
	}
	return kept.String()
}

func (r setsReport) Render(dst []byte, style render.Style) []byte {
	listing := r.text == nil
	rows := [][]string{{"SET", "BYTES", "GROWTH", "ENCODED"}}
	if listing {
		rows[0] = []string{"SET", "KEEPS, WITH A-Z a-z 0-9", "SOURCE"}
	}
	for _, set := range r.Sets {
		if listing {
			rows = append(rows, set.listingRow())
			continue
		}
		output := set.appendOutput(nil, r.text)
		rows = append(rows, []string{set.Name, strconv.Itoa(*set.Bytes), fmt.Sprintf("%+.0f%%", *set.Growth), string(render.AppendInert(nil, output, ""))})
	}
	return render.AppendTable(dst, rows, style)
}

func (row setRow) listingRow() []string {
	source, keeps := row.Source, strings.Replace(row.Keeps, " ", "space ", 1)
	if keeps == "" {
		keeps = "(not even those)"
	}
	if row.Alias != "" {
		source += " (alias " + row.Alias + ")"
	}
	if !row.Reversible {
		source += " (not reversible)"
	}
	return []string{row.Name, keeps, source}
}
