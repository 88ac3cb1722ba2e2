package links

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

// This file has what the generators of sites add to CommonMark.

// frontMatterLen returns the length of the YAML or TOML that a document starts with, or 0.
func frontMatterLen(document string) int {
	first := lineEnd(document, 0)
	fence := strings.TrimRight(document[:first], space)
	if fence != "---" && fence != "+++" {
		return 0
	}
	// After a rule, a blank line is usual. In front matter it is not.
	body, _, closed := strings.Cut(document[first:], "\n"+fence)
	if !closed || strings.Trim(body[:lineEnd(body, 0)], space) == "" {
		return 0
	}
	return lineEnd(document, first+len(body)+len("\n"))
}

// withoutHiddenText returns a document with spaces for the code blocks of Jekyll and
// Hugo, and for the comments of MDX. Each of them starts its line.
func withoutHiddenText(document string) string {
	var blanked []byte
	for _, marks := range [...][2]string{{"{% highlight", "{% endhighlight"}, {"{{< highlight", "{{< /highlight"}, {"{/*", "*/}"}} {
		for end := 0; ; {
			i := strings.Index(document[end:], marks[0])
			if i < 0 {
				break
			}
			start := end + i
			if end = start + len(marks[0]); start > 0 && document[start-1] != '\n' {
				continue
			}
			n := strings.Index(document[end:], marks[1])
			if n < 0 {
				break
			}
			if end += n; blanked == nil {
				blanked = []byte(document)
			}
			copy(blanked[start:], bytes.Repeat([]byte{' '}, end-start))
		}
	}
	if blanked == nil {
		return document
	}
	return string(blanked)
}

// opensIndentedProse reports whether the indented lines after a block belong to
// it, as after a footnote, or an admonition or a tab of MkDocs.
func opensIndentedProse(block ast.Node, document string) bool {
	if block == nil || block.Pos() < 0 {
		return false
	}
	return slices.ContainsFunc([]string{"!!! ", "??? ", "???+ ", `=== "`, "[^"}, func(opener string) bool {
		return strings.HasPrefix(document[block.Pos():], opener)
	})
}

// wrapsProse matches a tag whose content kramdown and MkDocs read as Markdown.
var wrapsProse = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*<[^>]*\smarkdown[\s=>]`) })

// A flatText is lines of Markdown in which neither an indent nor a tag starts a
// literal block, as in MDX.
type flatText struct {
	text  []byte
	moves []move // where the distance to the document changes
}

type move struct{ from, by int }

// add appends the line that lies at a span of the document.
func (f *flatText) add(document string, span text.Index) {
	line := strings.TrimLeft(document[span.Start:span.Stop], " \t")
	if strings.HasPrefix(line, "<") && !strings.HasPrefix(line, "<!--") {
		f.text = append(f.text, '.') // so that the tag is part of a paragraph
	}
	if by := span.Stop - len(line) - len(f.text); len(f.moves) == 0 || f.moves[len(f.moves)-1].by != by {
		f.moves = append(f.moves, move{len(f.text), by})
	}
	f.text = append(f.text, line...)
}

// read finds the links, and gives found their offsets in the document.
func (f *flatText) read(marks int, found func(url string, offset int)) {
	w := markdownWalk{marks: marks, isFlat: true}
	w.readAll(string(f.text), func(url string, offset int) {
		i, isFirst := slices.BinarySearchFunc(f.moves, offset, func(m move, offset int) int { return cmp.Compare(m.from, offset) })
		if !isFirst {
			i = max(i-1, 0)
		}
		found(url, offset+f.moves[i].by)
	})
}

// spacedDestination returns what text starts with, up to a closing parenthesis, if
// that is meant as a link though it has a space. A template is such, and so is the
// common fault "[a](My File.pdf)", of which CommonMark makes plain text.
func spacedDestination(text string) (url string, n int) {
	for depth := 0; depth >= 0; n++ {
		switch {
		case n == len(text) || text[n] == '\n' || text[n] == ']':
			return "", 0
		case text[n] == '(':
			depth++
		case text[n] == ')':
			depth--
		}
	}
	url = strings.Trim(text[:n-len(")")], space)
	if strings.HasSuffix(url, `"`) {
		url, _, _ = strings.Cut(url, ` "`) // the title
	}
	if !strings.Contains(url, " ") || !looksLikeLink(url) && !isDestination().MatchString(url) {
		return "", 0
	}
	return url, n
}

var isDestination = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\{[{%]|\.\.?/|#\w)|(?i)\.(mdx?|html?|pdf|png|jpe?g|gif|svg|webp|txt|zip|docx?|xlsx?|pptx?)(#.*)?$`)
})
