package ops

import (
	"fmt"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/charname"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/render"
	"github.com/percent/percent/sets"
)

// maxCharRows bounds a report that is a hundred times the size of its input.
const maxCharRows = 1000

func charsOp() *Op {
	return define(Op{
		Name:    "chars",
		Summary: "Show what encoding does to each character, and to the size",
		Help: `A character is a code point, or a byte that is not UTF-8. Its class is its role
in RFC 3986. The table stops after 1000 rows; the sizes count the whole text.`,
		Examples: []Example{
			{Doc: "what each character costs", Input: "é/1", Output: `CHAR  CODE POINT  UTF-8  ENCODED  CLASS       NAME
é     U+00E9      C3 A9  %C3%A9   non-ascii   LATIN SMALL LETTER E WITH ACUTE
/     U+002F      2F     %2F      gen-delim   SOLIDUS
1     U+0031      31     1        unreserved  DIGIT ONE

bytes: 4 in, 10 out (+150%); characters: 3 in, 10 out`},
			{Doc: "under another set", Options: encodeOptions{Set: "form"}, Input: "a b"},
		},
		Choices: encodeOp().Choices,
	}, func(o encodeOptions) (job.Job, error) {
		encoder, err := newEncoder(o)
		table := &charTable{encode: encoder.Apply}
		return job.Report{Traits: describesData, Describe: func(src []byte) (any, error) { return table.report(src) }}, err
	})
}

type charsReport struct {
	Input      textSize   `json:"input_size"`
	Output     textSize   `json:"output_size"`
	Growth     float64    `json:"growth" doc:"how many percent more bytes the output has"`
	Characters []*charRow `json:"characters"`
	Omitted    int        `json:"omitted" doc:"how many characters have no row"`
}

type textSize struct {
	Bytes      int `json:"bytes"`
	Characters int `json:"characters"`
}

type charRow struct {
	Char      string `json:"char" doc:"empty for one that leaves no ink"`
	CodePoint string `json:"code_point,omitzero" doc:"absent for a byte that is not UTF-8"`
	Name      string `json:"name,omitzero"`
	UTF8      string `json:"utf8" doc:"its bytes in hex"`
	Encoded   string `json:"encoded" doc:"what it becomes on its own"`
	Kept      bool   `json:"kept" doc:"whether it is written as itself"`
	Class     string `json:"class" enum:"unreserved,gen-delim,sub-delim,other,control,non-ascii,invalid"`
}

// A charTable describes characters under one encoder. It is safe for concurrent use.
type charTable struct {
	encode job.Func
	recent [1024]atomic.Pointer[knownChar] // by code point, since a text has few different ones
}

type knownChar struct {
	char string
	row  charRow
}

func (t *charTable) report(src []byte) (charsReport, error) {
	output, err := t.encode(nil, src)
	report := charsReport{
		Input:  textSize{len(src), utf8.RuneCount(src)},
		Output: textSize{len(output), utf8.RuneCount(output)},
		Growth: Growth(int64(len(src)), int64(len(output))),
	}
	if err == nil {
		report.Characters, err = t.rows(src, min(report.Input.Characters, maxCharRows))
	}
	report.Omitted = report.Input.Characters - len(report.Characters)
	return report, err
}

// rows describes the first n characters of src.
func (t *charTable) rows(src []byte, n int) ([]*charRow, error) {
	rows := make([]*charRow, n)
	for i := range rows {
		r, size := utf8.DecodeRune(src)
		char, slot := src[:size], &t.recent[int(r)%len(t.recent)]
		known := slot.Load()
		if known == nil || known.char != string(char) {
			encoded, err := t.encode(nil, char)
			if err != nil {
				return nil, err
			}
			known = &knownChar{string(char), describeChar(char, string(encoded))}
			slot.Store(known)
		}
		rows[i], src = &known.row, src[size:]
	}
	return rows, nil
}

func describeChar(char []byte, encoded string) charRow {
	row := charRow{UTF8: fmt.Sprintf("% X", char), Encoded: strings.ToValidUTF8(encoded, ""), Kept: encoded == string(char), Class: "invalid"}
	if r, _ := utf8.DecodeRune(char); utf8.Valid(char) {
		row.CodePoint, row.Name, row.Class = fmt.Sprintf("%U", r), charName(r), charClass(r)
		if escape.Printable(r) {
			row.Char = string(r)
		}
	}
	return row
}

// charName gives ASCII's controls, which Unicode does not name, their abbreviations.
func charName(r rune) string {
	const controls = "NUL SOH STX ETX EOT ENQ ACK BEL BS  HT  LF  VT  FF  CR  SO  SI  DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM  SUB ESC FS  GS  RS  US  "
	switch {
	case r < ' ':
		return strings.TrimSpace(controls[4*r:][:4])
	case r == unicode.MaxASCII:
		return "DEL"
	}
	return charname.Of(r)
}

func charClass(r rune) string {
	switch c := byte(r); {
	case unicode.IsControl(r):
		return "control"
	case r > unicode.MaxASCII:
		return "non-ascii"
	case percent.IsUnreserved(c):
		return "unreserved"
	case sets.RFC3986Host.Keeps(c): // reg-name is unreserved and sub-delims
		return "sub-delim"
	case percent.URI.Keeps(c):
		return "gen-delim"
	}
	return "other"
}

// shown returns the encoded character in a form that is safe on a terminal.
func (row *charRow) shown() string {
	switch {
	case row.Kept && strings.TrimSpace(row.Char) == "":
		return "(kept)"
	case strings.ContainsFunc(row.Encoded, unicode.IsControl):
		return string(render.AppendInert(nil, []byte(row.Encoded), ""))
	}
	return row.Encoded
}

func (r charsReport) Render(dst []byte, style render.Style) []byte {
	rows := [][]string{{"CHAR", "CODE POINT", "UTF-8", "ENCODED", "CLASS", "NAME"}}
	for _, row := range r.Characters {
		rows = append(rows, []string{row.Char, row.CodePoint, row.UTF8, row.shown(), row.Class, row.Name})
	}
	dst = render.AppendTable(dst, rows, style)
	if r.Omitted > 0 {
		dst = fmt.Appendf(dst, "\nand %d more", r.Omitted)
	}
	return fmt.Appendf(dst, "\n\nbytes: %d in, %d out (%+.0f%%); characters: %d in, %d out",
		r.Input.Bytes, r.Output.Bytes, r.Growth, r.Input.Characters, r.Output.Characters)
}
