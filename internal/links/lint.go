package links

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent/internal/explain"
)

// Lint returns the errors and warnings for a link. A template has none, since
// what it will be is not known, and neither has a script.
func Lint(link Link) []explain.Finding {
	findings := explain.Lint(link.URL)
	if len(findings) == 0 || isScript(link.URL) || hasPlaceholder(link.URL) {
		return nil
	}
	query := strings.IndexByte(link.URL, '?')
	return slices.DeleteFunc(findings, func(f explain.Finding) bool {
		return f.Code == explain.InvalidUTF8 && link.LegacyQuery && 0 <= query && query < f.Start
	})
}

func isScript(link string) bool {
	scheme, _, _ := strings.Cut(link, ":")
	return strings.EqualFold(scheme, "javascript")
}

func hasPlaceholder(link string) bool {
	if slices.ContainsFunc(placeholders(), func(p *regexp.Regexp) bool { return p.MatchString(link) }) {
		return true
	}
	_, rest, _ := strings.Cut(link, "://")
	authority, _, _ := strings.Cut(rest, "/")
	return strings.ContainsAny(authority, ":[") && authorityPlaceholder().MatchString(link)
}

// authorityPlaceholder matches host:port, and [optional] parts. It is slow, having no fixed start.
var authorityPlaceholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\w+.-]+://[^/]*(:\w*(?i:port)|:\$|\[[:a-z]*(?i:host|port|user|pass))`)
})

// placeholders match what a program or a reader is meant to replace. Each pattern
// has a fixed start, which makes them far faster apart than as one.
var placeholders = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, pattern := range []string{
		`\{[{%]`, `<[%?]`, `\$[{(]`, // template languages
		`\{[\w+#./;?&=,*: -]*\}`,              // {id}, and URI Templates
		`<[A-Za-z][\w .:/-]*>`,                // <your name>
		`\$[A-Z_]{2,}`,                        // the shell's variables
		`%[G-Z_][A-Z_]+%`,                     // those of Windows
		`%(\(\w+\)|\[\d\]|\d\$)?[sdvq](\W|$)`, // printf's verbs
	} {
		patterns = append(patterns, regexp.MustCompile(pattern))
	}
	return patterns
})
