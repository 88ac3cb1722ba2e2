package links

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// streamText reads plain text a block at a time. A block ends in white space,
// which no link spans.
func (s *scanner) streamText(src io.Reader, format Format) error {
	const blockSize = 128 << 10
	buf := make([]byte, 0, blockSize)
	for isFirst := true; ; isFirst = false {
		if len(buf) == cap(buf) {
			buf = slices.Grow(buf, len(buf))
		}
		held := len(buf)
		n, err := src.Read(buf[held:cap(buf)])
		buf = buf[:held+n]
		if isFirst && isBinary(kernel.String(buf)) {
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
			if end, from = linkEnd(text, start, body, format); end > body && !yield(unescapeBare(text[start:end]), start) {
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

// nextScheme finds the first link that starts at or after from and has its colon
// before limit. The body is what follows the scheme's ":" or "://".
func nextScheme(text string, from, limit int) (start, body int, ok bool) {
	for next := from; next < limit; {
		i := strings.IndexByte(text[next:limit], ':')
		if i < 0 {
			break
		}
		colon := next + i
		before, after := text[from:colon], text[colon+1:]
		if strings.HasPrefix(after, "//") {
			if n := schemeLen(before); n > 0 {
				return colon - n, colon + len("://"), true
			}
		} else if strings.HasPrefix(after, `\/\/`) {
			if n := schemeLen(before); n > 0 {
				return colon - n, colon + len(`:\/\/`), true
			}
		} else if n := hostlessSchemeLen(before, after); n > 0 {
			return colon - n, colon + len(":"), true
		}
		next = colon + 1
	}
	return 0, 0, false
}

// schemeLen returns the length of the scheme that text ends in, or 0.
func schemeLen(text string) int {
	// Whatever is stuck to the front of "http" is no part of it, but for "git+".
	for _, usual := range [...]string{"https", "http"} {
		if before, ok := cutSuffixFold(text, usual); ok && !strings.HasSuffix(before, "+") {
			return len(usual)
		}
	}
	const longest = 64
	n := 0
	for i := len(text) - 1; i >= max(0, len(text)-longest) && isSchemeByte(text[i]); i-- {
		if escape.IsLetter(text[i]) {
			n = len(text) - i
		}
	}
	return n
}

func isSchemeByte(c byte) bool {
	return escape.IsLetter(c) || escape.IsDigit(c) || c == '+' || c == '-' || c == '.'
}

// hostlessSchemeLen is schemeLen for the few links without "//" that can be told
// from a word before a colon, by what follows them.
func hostlessSchemeLen(before, after string) int {
	if before == "" || after == "" || !escape.IsLetter(before[len(before)-1]) || after[0] <= ' ' {
		return 0
	}
	word := len(before)
	for word > max(0, len(before)-len(" mailto")) && escape.IsLetter(before[word-1]) {
		word--
	}
	var fits bool
	switch scheme := before[word:]; {
	case strings.EqualFold(scheme, "mailto"):
		fits = true
	case scheme == "tel", scheme == "sms":
		fits = after[0] == '+' || after[0] == '*' || escape.IsDigit(after[0])
	case scheme == "magnet":
		fits = after[0] == '?'
	}
	if !fits {
		return 0
	}
	return len(before) - word
}

// cutSuffixFold takes a suffix of small letters.
func cutSuffixFold(text, suffix string) (before string, found bool) {
	start := len(text) - len(suffix)
	if start < 0 {
		return "", false
	}
	for i := range len(suffix) {
		if text[start+i]|0x20 != suffix[i] {
			return "", false
		}
	}
	return text[:start], true
}
