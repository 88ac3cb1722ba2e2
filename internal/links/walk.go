package links

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Walk yields the documents under a directory in the order of their names, and
// each directory that cannot be read with its error. It follows symbolic links to
// files only. It leaves out hidden files, the directories of version control and
// npm, and whatever matches an excluded pattern by its name or the end of its path.
func Walk(dir string, excluded []string) iter.Seq2[string, error] {
	excluded = append([]string{".git", ".hg", ".svn", "node_modules"}, excluded...)
	return func(yield func(string, error) bool) {
		// The separator lets dir itself be a symbolic link.
		root := dir + string(filepath.Separator)
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // yield has had the errors
			isExcluded := path != root && matchesAny(excluded, path)
			if err == nil && entry.IsDir() && isExcluded {
				return filepath.SkipDir
			}
			if err == nil && (isExcluded || !isDocumentFile(path)) {
				return nil
			}
			if !yield(filepath.Clean(path), err) {
				return filepath.SkipAll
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

// isDocumentFile reports whether path is named as a document and is not hidden. It
// must not lead to a directory, or to a pipe or a device, which could keep a reader
// waiting for ever. A broken link counts, so that it is reported.
func isDocumentFile(path string) bool {
	if _, isDocument := FormatOf(path); !isDocument || strings.HasPrefix(filepath.Base(path), ".") {
		return false
	}
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}
