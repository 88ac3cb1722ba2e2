// Package render makes text for people: colour, widths, tables, text that a
// terminal will not act on, and lines for a shell.
package render

// A Style describes where text is shown. The zero Style is for a pipe or a file.
type Style struct {
	Terminal bool
	Color    bool
	Width    int // of the terminal, or 0 if there is none
}

// A Color is a parameter of the terminal's SGR sequence (ECMA-48 section 8.3.117).
type Color string

// The colours in use.
const (
	Bold    Color = "1"
	Faint   Color = "2"
	Red     Color = "31"
	Green   Color = "32"
	Yellow  Color = "33"
	Blue    Color = "34"
	Magenta Color = "35"
	Cyan    Color = "36"
)

// Paint returns text in a colour, if the style has colour.
func (s Style) Paint(text string, color Color) string {
	if !s.Color || text == "" {
		return text
	}
	return "\x1b[" + string(color) + "m" + text + "\x1b[0m"
}
