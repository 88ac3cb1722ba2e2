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

// Walk yields the documents under a directory in the order of their names, and
// each directory that cannot be read with its error. It follows symbolic links to
// files only. It leaves out hidden files, the directories of version control and
// npm, and whatever matches an excluded pattern by its name or the end of its path.
func Walk(dir string, excluded []string) iter.Seq2[string, error] {
	excluded = append([]string{".git", ".hg", ".svn", "node_modules"}, excluded...)
	return func(yield func(string, error) bool) {
		root := dir + string(filepath.Separator)                                           // so that dir itself may be a symbolic link
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // yield has had the errors
			_, isDocument := FormatOf(path)
			switch isExcluded := path != root && matchesAny(excluded, path); {
			case err == nil && entry.IsDir() && isExcluded:
				return filepath.SkipDir
			case err != nil, isDocument && !isExcluded && entry.Name()[0] != '.' && !isSpecial(path):
				if !yield(filepath.Clean(path), err) {
					return filepath.SkipAll
				}
			}
			return nil
		})
	}
}

func matchesAny(patterns []string, path string) bool {
	names := strings.Split(filepath.ToSlash(path), "/")
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = filepath.Clean(pattern)
		last := names[max(0, len(names)-1-strings.Count(filepath.ToSlash(pattern), "/")):]
		matches, _ := filepath.Match(pattern, strings.Join(last, string(filepath.Separator))) // a bad pattern matches nothing
		return matches
	})
}

// isSpecial reports whether path leads to a directory, or to a pipe or a device,
// which could keep a reader waiting for ever.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}
