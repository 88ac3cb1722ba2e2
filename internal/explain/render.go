package explain

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/render"
)

// AppendText appends the report as text for people, with no last newline.
func (r *Report) AppendText(dst []byte, style render.Style) []byte {
	p := page{out: dst, Style: style, width: max(cmp.Or(style.Width, 100), 40), input: r.Input + string(r.InputBase64)}
	p.tree(&r.Tree)
	p.line()
	p.summary(r)
	for i := range r.Findings {
		p.line()
		p.finding(&r.Findings[i])
	}
	if r.Fixed != "" {
		p.line()
		p.line(p.Paint("fixed", render.Green), indent, show(r.Fixed))
	}
	if len(r.Findings) == 0 {
		p.line()
		p.line(p.Paint("No findings.", render.Green))
	}
	return p.out[:len(p.out)-len("\n")]
}

type page struct {
	out []byte
	render.Style
	width int
	input string
}

func (p *page) line(parts ...string) {
	for _, part := range parts {
		p.out = append(p.out, part...)
	}
	p.out = append(p.out, '\n')
}

// usualRows is as many rows as most tables have, which then stay on the stack.
const usualRows = 24

// A row is a line of two aligned columns.
type row struct{ branch, label, value string }

// columns returns the width of the row's first column.
func (r row) columns() int { return utf8.RuneCountInString(r.branch) + len(r.label) }

func (p *page) rows(rows []row) {
	widest := 0
	for _, r := range rows {
		widest = max(widest, r.columns())
	}
	gaps := strings.Repeat(" ", widest+2)
	for _, r := range rows {
		gap := ""
		if r.value != "" {
			gap = gaps[r.columns():]
		}
		p.line(p.Paint(r.branch, render.Faint), p.Paint(r.label, render.Cyan), gap, r.value)
	}
}

func (p *page) tree(root *Node) {
	rows := append(make([]row, 0, usualRows), row{"", string(root.Kind), p.Paint(show(p.input), render.Bold)})
	if root.Kind == Text && root.Text != show(p.input) {
		rows = append(rows, row{"", "decoded", root.Text})
	}
	p.rows(p.branches(rows, root, ""))
}

func (p *page) branches(rows []row, n *Node, indent string) []row {
	for i := range n.Children {
		child, branch, below := &n.Children[i], "├─ ", "│  "
		if i == len(n.Children)-1 {
			branch, below = "└─ ", "   "
		}
		value := child.Text
		switch child.Kind {
		case Param, Field:
			value = p.pair(child.Name, child.Text)
		case Flag:
			value = p.Paint(child.Name, render.Magenta)
		default:
		}
		rows = p.branches(append(rows, row{indent + branch, string(child.Kind), value}), child, indent+below)
	}
	return rows
}

func (p *page) pair(key, value string) string {
	if value == "" {
		return p.Paint(key, render.Magenta) + " ="
	}
	return p.Paint(key, render.Magenta) + " = " + value
}

func (p *page) summary(r *Report) {
	rows := make([]row, 0, usualRows)
	add := func(label, value string) {
		if value != "" {
			rows = append(rows, row{"", label, value})
		}
	}
	if r.Browser != nil {
		add("browser", r.Browser.URL+r.Browser.Error)
	}
	if s := r.Server; s != nil {
		add("server host", s.Host)
		add("server target", s.Target)
		add("server path", s.Path)
		for _, param := range s.Params {
			add("server param", p.pair(param.Key, param.Value))
		}
	}
	add("size", r.Sizes.Input.String())
	if r.Sizes.Escapes > 0 {
		add("size decoded", r.Sizes.Decoded.String())
	}
	if sent := r.Sizes.Sent; sent.Bytes > 0 && sent != r.Sizes.Input {
		add("size sent", sent.String())
	}
	if r.Masked {
		add("note", "Passwords are masked; --show-secrets shows them.")
	}
	for _, note := range r.Notes {
		add("note", note)
	}
	p.rows(rows)
}

func (s Size) String() string {
	return count(s.Bytes, "byte") + ", " + count(s.Characters, "character")
}

func count(n int, unit string) string {
	if n != 1 {
		unit += "s"
	}
	return strconv.Itoa(n) + " " + unit
}

func (s Severity) color() render.Color {
	switch s {
	case Error:
		return render.Red
	case Warning:
		return render.Yellow
	default:
		return render.Blue
	}
}

const indent = "  "

func (p *page) finding(f *Finding) {
	color := f.Severity.color()
	p.line(p.Paint(string(f.Severity), color), " ", p.Paint(string(f.Code), render.Bold), fmt.Sprintf(" at column %d", f.Start+1))

	before, span, after := p.excerpt(f.Start, f.End, p.input[f.Start:f.End], p.width-len(indent))
	p.line(indent, before, p.Paint(span, color), after)
	p.line(indent, strings.Repeat(" ", render.Columns(before)), p.Paint(strings.Repeat("^", max(render.Columns(span), 1)), color))
	for _, line := range render.Wrap(f.Message, p.width-len(indent)) {
		p.line(indent, line)
	}

	for _, c := range f.Candidates {
		p.line(indent, p.Paint("if "+c.Charset+":", render.Green), " ", c.Text, ", which is ", c.Fix, " in UTF-8")
	}
	if f.FixMasked {
		p.line(indent, p.Paint("fix:", render.Green), " it holds a password; --show-secrets shows it")
	} else if f.Fix != nil {
		before, fix, after := p.fixed(f)
		p.line(indent, p.Paint("fix:", render.Green), " ", before, p.Paint(fix, render.Green), after)
	}
}

// fixed returns the input around a fix: all of it, to be copied, unless it is huge.
func (p *page) fixed(f *Finding) (before, fix, after string) {
	const copyable = 2048
	if len(p.input) > copyable {
		return p.excerpt(f.Start, f.End, *f.Fix, p.width-len(indent+"fix: "))
	}
	return show(p.input[:f.Start]), show(*f.Fix), show(p.input[f.End:])
}

// excerpt returns middle and the input on either side of a span, safe to show
// and cut to fit the width.
func (p *page) excerpt(start, end int, middle string, width int) (before, span, after string) {
	// No more than this can be shown, so no more is measured.
	most := width * utf8.UTFMax
	before, span, after = show(p.input[max(start-most, 0):start]), show(middle[:min(len(middle), most)]), show(p.input[end:min(end+most, len(p.input))])
	if render.Columns(before)+render.Columns(span)+render.Columns(after) <= width {
		return before, span, after
	}
	span = head(span, width*2/3)
	room := width - render.Columns(span)
	before = tail(before, max(room/2, room-render.Columns(after)))
	return before, span, head(after, room-render.Columns(before))
}

// head returns the start of s that fits the width, with an ellipsis if that is not all.
func head(s string, width int) string {
	if render.Columns(s) <= width {
		return s
	}
	for i, r := range s {
		if width -= render.RuneColumns(r); width < 1 {
			return s[:i] + "…"
		}
	}
	return s
}

// tail is head for the end of s.
func tail(s string, width int) string {
	excess := render.Columns(s) - width
	if excess <= 0 {
		return s
	}
	for i, r := range s {
		if excess < 0 {
			return "…" + s[i:]
		}
		excess -= render.RuneColumns(r)
	}
	return "…"
}
