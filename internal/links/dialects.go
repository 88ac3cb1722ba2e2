package links

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/percent/percent/internal/kernel"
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

// hiddenBlocks are the code blocks of Jekyll and Hugo, and the comments of MDX.
var hiddenBlocks = [...]struct{ opener, closer string }{
	{"{% highlight", "{% endhighlight"},
	{"{{< highlight", "{{< /highlight"},
	{"{/*", "*/}"},
}

// withoutHiddenText returns a document with spaces for each hidden block that starts a line.
func withoutHiddenText(document string) string {
	var blanked []byte
	for _, block := range hiddenBlocks {
		for end := 0; ; {
			i := strings.Index(document[end:], block.opener)
			if i < 0 {
				break
			}
			start := end + i
			end = start + len(block.opener)
			if start > 0 && document[start-1] != '\n' {
				continue
			}
			n := strings.Index(document[end:], block.closer)
			if n < 0 {
				break
			}
			end += n
			if blanked == nil {
				blanked = []byte(document)
			}
			copy(blanked[start:], bytes.Repeat([]byte{' '}, end-start))
		}
	}
	if blanked == nil {
		return document
	}
	return kernel.String(blanked)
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

// wrapsProse reports whether a block of HTML starts with a tag whose content
// kramdown and MkDocs read as Markdown.
func wrapsProse(block string) bool {
	for name := range attributes(spelling{rest: strings.TrimLeft(block[:lineEnd(block, 0)], space)}) {
		if name == "markdown" {
			return true
		}
	}
	return false
}

// unindent moves the indent of each line to the end of the line before it. Then no
// line is indented code, as in MDX, and every other byte keeps its offset.
func unindent(text []byte) {
	for start := 0; start < len(text); {
		indent := len(text[start:]) - len(bytes.TrimLeft(text[start:], " \t"))
		if indent > 0 {
			if start > 0 {
				text[start-1] = ' '
			}
			text[start+indent-1] = '\n'
		}
		start = lineEnd(kernel.String(text), start+indent)
	}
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
