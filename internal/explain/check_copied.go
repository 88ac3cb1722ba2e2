package explain

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent"
)

// This file finds the escapes of the format that a link was copied from.

// backslashEscape matches an escape of JSON, Markdown or a shell.
var backslashEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(u00[23][0-9a-fA-F]|[/_&?=()*~])`) })

func (c *checker) checkBackslashEscapes(p piece) {
	count := strings.Count(p.text, `\`)
	if count == 0 || strings.Contains(p.text, "@") || strings.Contains(p.text, `"`) { // they may belong to a password, or to JSON
		return
	}
	escapes := backslashEscape().FindAllStringIndex(p.text, -1)
	if len(escapes) < count {
		return
	}
	var changes rewrite
	for _, e := range escapes {
		meant := p.text[e[0]+1 : e[1]]
		if digits, ok := strings.CutPrefix(meant, "u00"); ok {
			meant = decode("%"+digits, 0)
		}
		changes.replace(p.text, e[0], e[1], meant)
	}
	c.reportRewrite(p, changes, Finding{Code: BackslashEscape, Severity: Error, Certain: true, stage: inTransit,
		Message: "This was copied from JSON, Markdown or a shell with its backslash escapes, which are no part of the link."})
}

// mailEscape matches an escape or a soft line break of quoted-printable (RFC 2045 section 6.7).
var mailEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`=(\r?\n|$|[0-9A-F]{2})`) })

func (c *checker) checkQuotedPrintable(p piece) {
	breaks := strings.Count(p.text, "=\n") + strings.Count(p.text, "=\r\n")
	_, after, found := strings.Cut(p.text, "=3D")
	if breaks == 0 && (!found || !strings.ContainsAny(p.text[:len(p.text)-len(after)], "?#")) {
		return
	}
	escapes := mailEscape().FindAllStringIndex(p.text, -1)
	if len(escapes) < strings.Count(p.text, "=") || !found && strings.Contains(p.text, "?") { // a mail leaves no '=' as it is
		return
	}
	values := strings.Split(after, "=3D")
	f := Finding{Code: QuotedPrintable, Severity: Error, Certain: true, stage: inTransit,
		Message: "This was copied from the source of a mail, where '=' is written =3D and a line may end in '='."}
	switch {
	case breaks > 0:
	case !slices.ContainsFunc(values, cannotFollow3D):
		return
	case len(values) == 1:
		if len(escapes) > 1 || !strings.ContainsAny(decode(after, 0), "0123456789/") {
			return
		}
		f.Severity, f.Certain = Warning, false
	}
	var changes rewrite
	for _, e := range escapes {
		with := ""
		if digits := strings.TrimSpace(p.text[e[0]+1 : e[1]]); digits == "3D" {
			with = "="
		} else if digits != "" {
			with = "%" + digits
		}
		changes.replace(p.text, e[0], e[1], with)
	}
	c.reportRewrite(p, changes, f)
}

// cannotFollow3D reports whether a value that starts with "3D" and goes on as rest
// does is neither a hex number nor a phrase such as "3D printer".
func cannotFollow3D(rest string) bool {
	value := decode(rest[:indexAnyOrEnd(rest, "&#")], percent.Plus)
	isHexNumber := len(value) > 2 && strings.Trim(value, "0123456789ABCDEF") == "" && strings.Trim(value, "0123456789") != ""
	return value != "" && !isHexNumber && !strings.ContainsAny(value[:1], " -_")
}
