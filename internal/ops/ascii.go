package ops

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/render"
)

type asciiOptions struct {
	Set string `json:"set,omitempty" doc:"the set to show (default component)" arg:"NAME"`
}

func asciiOp() *Op {
	return define(Op{
		Name:    "ascii",
		Summary: "Show how a set writes each ASCII character",
		Input:   NoInput,
		Examples: []Example{
			{Doc: "the default set"},
			{Doc: "what encodeURI does", Options: asciiOptions{Set: "js-uri"}},
		},
		Choices: map[string]func() []string{"set": setNames},
	}, func(o asciiOptions) (job.Job, error) {
		encoder, err := newEncoder(encodeOptions{Set: o.Set})
		return job.Report{Traits: describesData, Describe: func([]byte) (any, error) {
			all := make([]byte, utf8.RuneSelf)
			for c := range all {
				all[c] = byte(c)
			}
			rows, err := (&charTable{encode: encoder.Apply}).rows(all, len(all))
			return asciiReport{rows}, err
		}}, err
	})
}

type asciiReport struct {
	Characters []*charRow `json:"characters" doc:"the 128 characters, in order"`
}

func (r asciiReport) Render(dst []byte, style render.Style) []byte {
	const columns = 16
	header := []string{""}
	for low := range columns {
		header = append(header, fmt.Sprintf("_%X", low))
	}
	rows := [][]string{header}
	for line := range slices.Chunk(r.Characters, columns) {
		row := []string{line[0].UTF8[:1] + "_"}
		for _, char := range line {
			row = append(row, char.shown())
		}
		rows = append(rows, row)
	}
	return render.AppendTable(dst, rows, style)
}
