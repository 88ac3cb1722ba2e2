package links

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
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
)

// Formats returns the names of the formats.
func Formats() []string { return []string{string(Text), string(Markdown), string(HTML), string(XML)} }

// FormatOf returns the format that a file's name stands for, packed or not, and
// whether the name is a document's at all. Any other file is read as text.
func FormatOf(path string) (format Format, isDocument bool) {
	name := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".zst")
	switch filepath.Ext(name) {
	case ".md", ".markdown", ".mdx":
		return Markdown, true
	case ".html", ".htm":
		return HTML, true
	case ".xml", ".xhtml", ".rss", ".atom", ".opml", ".svg":
		return XML, true
	case ".txt", ".text", ".rst", ".adoc", ".log":
		return Text, true
	}
	return Text, false
}

// Walk yields the documents under a directory in the order of their names, and
// each directory that cannot be read with its error. It stays out of version
// control's and npm's directories, and follows symbolic links to files only.
func Walk(dir string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		root := dir + string(filepath.Separator)                                           // so that dir itself may be a symbolic link
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // yield has had the errors
			switch _, isDocument := FormatOf(path); {
			case err == nil && entry.IsDir():
				if path != root && slices.Contains([]string{".git", ".hg", ".svn", "node_modules"}, entry.Name()) {
					return filepath.SkipDir
				}
			case err != nil, isDocument && !isSpecial(path):
				if !yield(filepath.Clean(path), err) {
					return filepath.SkipAll
				}
			}
			return nil
		})
	}
}

// isSpecial reports whether path leads to a directory, or to a pipe or a device,
// which could keep a reader waiting for ever.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}
