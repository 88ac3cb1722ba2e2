package explain

import (
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
)

// This file finds the links in a line that is more than a link.

var nameBytes = classOf("_.")

// isAssignment tells "DATABASE_URL=postgres://…", whose value stands as it is,
// from a form body, whose values are encoded.
func isAssignment(s string) bool {
	name := s[:kernel.Span(s, nameBytes)]
	value, ok := strings.CutPrefix(s[len(name):], "=")
	if !ok || name == "" {
		return false
	}
	unquoted := strings.TrimLeft(value, `"'`)
	scheme, rest := schemeOf(strings.TrimPrefix(unquoted, "jdbc:"))
	return strings.HasPrefix(rest, "//") && (unquoted != value || !isSpecial(scheme) || name == strings.ToUpper(name))
}

// unwrapped returns the link in p, if p is one link in quotes or brackets, or else p.
// A sentence's punctuation may follow them.
func unwrapped(p piece) piece {
	for _, pair := range [...][2]string{{"<", ">"}, {`"`, `"`}, {"'", "'"}, {"`", "`"}, {"(", ")"}, {"“", "”"}} {
		rest, opens := strings.CutPrefix(p.text, pair[0])
		if !opens {
			continue
		}
		if link, closes := strings.CutSuffix(strings.TrimRight(rest, ".,;"), pair[1]); closes {
			if scheme, rest := schemeOf(link); scheme != "" && strings.HasPrefix(rest, "//") && !strings.ContainsAny(link, pair[1]+"|") {
				return p.slice(len(pair[0]), len(pair[0])+len(link))
			}
		}
	}
	return p
}

// startsSeveralLinks reports whether another link follows a blank in the path of the first.
func startsSeveralLinks(s string) bool {
	if kernel.Span(s, hostBytes) == 0 || strings.Count(s, "://") < 2 {
		return false
	}
	s = s[:indexAnyOrEnd(s, "?#")]
	_, rest, _ := strings.Cut(s, "://")
	blank := indexAnyOrEnd(rest, " \t")
	return blank > 0 && strings.Contains(rest[blank:], "://") && !strings.Contains(rest, "@")
}

var schemeBytes = classOf("+-.")

// linksIn returns the target of a request line, or else each word from its
// "scheme://" on, less the quotes and the punctuation around it.
func linksIn(text string) (links []uri.Span) {
	if method, rest, _ := strings.Cut(text, " /"); method != "" && strings.Trim(method, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" {
		if end := strings.LastIndex(rest, " HTTP/"); end >= 0 {
			return []uri.Span{{Start: len(method + " "), End: len(method+" /") + end}}
		}
	}
	for done := 0; ; {
		colon := strings.Index(text[done:], "://")
		if colon < 0 {
			return links
		}
		colon += done
		start := colon
		for start > done && schemeBytes.Has(text[start-1]) {
			start--
		}
		if strings.HasSuffix(text[done:start], "jdbc:") {
			start -= len("jdbc:")
		}
		end := colon + len("://")
		if escape.IsLetter(text[start]) {
			end = linkEnd(text, start, end)
			links = append(links, uri.Span{Start: start, End: end})
		}
		done = end
	}
}

// linkEnd returns where the link at start ends, which is not before floor.
func linkEnd(text string, start, floor int) int {
	stops := " \t\r\n"
	if start > 0 && strings.IndexByte("\"'`<", text[start-1]) >= 0 {
		stops += strings.Replace(text[start-1:start], "<", ">|", 1) // Slack puts a label after a '|'
	}
	end := floor + indexAnyOrEnd(text[floor:], stops)
	if start > 0 && text[start-1] == '=' { // the value of a variable ends in no punctuation
		return end
	}
	return max(end-trailingLen(text[start:end]), floor)
}

const (
	sentenceMarks = ".,;:!"
	closingMarks  = `)]>"'`
)

// trailingLen returns how many bytes at the end of s are a sentence's marks, or
// close a bracket or a quote that s does not open.
func trailingLen(s string) int {
	const most = 8
	end := len(s)
	for ; end > 0 && len(s)-end < most; end-- {
		last := s[end-1 : end]
		if i := strings.Index(closingMarks, last); i >= 0 {
			opener := `([<"'`[i : i+1]
			if opened := strings.Count(s[:end], opener); opener == last && opened%2 == 0 || opener != last && opened >= strings.Count(s[:end], last) {
				break
			}
		} else if !strings.Contains(sentenceMarks, last) {
			break
		}
	}
	return len(s) - end
}
