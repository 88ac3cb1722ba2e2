package links

import (
	"path/filepath"
	"strings"
)

// A Format is a kind of document.
type Format string

// The formats.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	HTML     Format = "html"
	XML      Format = "xml"
	MDX      Format = "mdx"
	ASCIIDoc Format = "asciidoc"
)

// Formats returns the names of the formats.
func Formats() []string {
	return []string{string(Text), string(Markdown), string(HTML), string(XML), string(MDX), string(ASCIIDoc)}
}

// FormatOf returns the format that a file's name stands for, packed or not, and
// whether the name is a document's at all. Any other file is read as text.
func FormatOf(path string) (format Format, isDocument bool) {
	name := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".zst")
	switch filepath.Ext(name) {
	case ".md", ".markdown":
		return Markdown, true
	case ".mdx":
		return MDX, true
	case ".adoc":
		return ASCIIDoc, true
	case ".html", ".htm":
		return HTML, true
	case ".xml", ".xhtml", ".rss", ".atom", ".opml", ".svg":
		return XML, true
	case ".txt", ".text", ".rst", ".log":
		return Text, true
	}
	return Text, false
}
