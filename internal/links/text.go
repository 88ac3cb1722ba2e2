package links

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/percent/percent/internal/kernel"
)

// streamText reads plain text a block at a time. A block ends in white space,
// which no link spans.
func (s *scanner) streamText(src io.Reader, format Format) error {
	const blockSize = 128 << 10
	buf := make([]byte, 0, blockSize)
	for atStart := true; ; atStart = false {
		if len(buf) == cap(buf) {
			buf = slices.Grow(buf, len(buf))
		}
		held := len(buf)
		n, err := src.Read(buf[held:cap(buf)])
		buf = buf[:held+n]
		if atStart && isBinary(kernel.String(buf)) {
			return s.fail(0, errBinary)
		}
		end := len(buf)
		if !errors.Is(err, io.EOF) {
			end = blockEnd(buf, held)
		}
		s.text = withLineFeeds(kernel.String(buf[:end]))
		for url, offset := range bareLinks(s.text, format) {
			s.visit(Link{URL: url, offset: offset, places: &s.places})
		}
		s.finish()
		if end > 0 {
			buf = buf[:copy(buf, buf[end:])]
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return s.fail(0, err)
		case len(buf) > MaxSize:
			return s.fail(0, fmt.Errorf("over %d MiB of text has no white space", MaxSize>>20))
		}
	}
}

// blockEnd returns how much of buf can be read without what follows it. It looks
// for white space from the given offset on.
func blockEnd(buf []byte, from int) int {
	last := bytes.LastIndexAny(buf[from:], " \t\n")
	if last < 0 {
		return 0
	}
	end := from + last + 1
	// A link goes on over white space in angle brackets, and in a template's braces.
	for near := max(0, end-longestAside); end > near; {
		open := near + bytes.LastIndexAny(buf[near:end], "<>{}")
		if open < near || buf[open] == '>' || buf[open] == '}' {
			break
		}
		end = bytes.LastIndexAny(buf[:open], " \t\n") + 1
	}
	return end
}

// bareLinks yields each link in plain text, and its offset.
func bareLinks(text string, format Format) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for from := 0; ; {
			start, body, ok := nextScheme(text, from, len(text))
			if !ok {
				return
			}
			var end int
			end, from = linkEnd(text, start, body, format)
			if end > body && !yield(unescapeBare(text[start:end]), start) {
				return
			}
		}
	}
}

// unescapeBare takes out the escapes of [textEscapes], and the line breaks of a wrapped link.
func unescapeBare(url string) string {
	if kernel.Span(url, unescaped) == len(url) {
		return url
	}
	if strings.Contains(url, "\n") {
		url = strings.Join(strings.Fields(url), "")
	}
	if isWindowsPath := strings.HasPrefix(url, "file://"); isWindowsPath {
		return url
	}
	for _, pair := range textEscapes {
		url = strings.ReplaceAll(url, pair[0], pair[1])
	}
	return url
}

var unescaped = allBut("\\\n")
