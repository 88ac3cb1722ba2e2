package explain

import (
	"errors"
	"strings"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/host"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/uri"
	"github.com/percent/percent/whatwg"
)

// checkBrowser reports where a browser and an RFC 3986 parser would not agree
// on where an absolute URL leads.
func (c *checker) checkBrowser(a *address) {
	found := len(c.findings)
	if isSpecial(a.scheme) || a.scheme == "file" {
		c.checkSlashes(a)
	}
	if len(c.findings) > found || strings.ContainsAny(a.cut(a.password).text, "/?#") {
		return // what follows would only repeat that
	}
	name, _ := a.part(uri.PartHost)
	if port, hasPort := a.part(uri.PartPort); isPlainHost(name.text) && (!hasPort || isPort(port.text)) && a.scheme != "file" {
		return
	}
	u, err := whatwg.Parse(a.text)
	if e, ok := errors.AsType[*whatwg.Error](err); ok {
		culprit := name
		if port, ok := a.part(uri.PartPort); ok && strings.HasPrefix(e.Name, "port") {
			culprit = port
		} else if name.text == "" {
			culprit = a.slice(0, len(a.scheme))
		}
		c.report(culprit, Finding{Code: BrowserDiffers, Severity: Error, Message: "A browser refuses this URL: " + e.Reason() + "."})
	} else if isSpecial(a.scheme) && name.text != u.Hostname() {
		c.checkHost(name, u.Hostname())
	}
}

func (c *checker) checkSlashes(a *address) {
	start := len(a.scheme + ":")
	end := len(a.text) - len(strings.TrimLeft(a.text[start:], `/\`))
	if a.scheme == "file" || a.text[start:end] != "//" && isEncodedLink(a.text) {
		end = start
	} else if a.text[start:end] != "//" && end < len(a.text) {
		c.report(a.slice(start-1, end), Finding{Code: BrowserDiffers, Severity: Error, Fix: new("://"),
			Certain: !a.nested() && end > start && !hasByteEscape(a.text), stage: ofTheWhole,
			Message: "A browser finds a host after any number of slashes or backslashes. Other parsers need exactly two slashes."})
	}
	c.checkBackslashes(a, end)
}

// checkBackslashes checks a's text from offset from to its query.
func (c *checker) checkBackslashes(a *address, from int) {
	if !strings.Contains(a.text, `\`) {
		return
	}
	text := a.text[:indexAnyOrEnd(a.text, "?#")]
	first, last := strings.IndexByte(text[from:], '\\'), strings.LastIndexByte(text, '\\')
	if first < 0 {
		return
	}
	backslashes := a.slice(from+first, last+1)
	f := Finding{Code: BrowserDiffers, Severity: Error, Fix: new(strings.ReplaceAll(backslashes.text, `\`, "/")),
		Message: "A browser reads a backslash as a slash. Other parsers keep it as data, or refuse it."}
	name, _ := a.part(uri.PartHost)
	f.Certain = !a.nested() && !strings.Contains(text, "@") && !hasByteEscape(text)
	if u, err := whatwg.Parse(a.text); err == nil && a.password.End == 0 && backslashes.at < name.at {
		f.detail = "A browser goes to " + u.Hostname() + ", where others find the host " + show(name.text) + "."
	}
	c.report(backslashes, f)
}

// hasByteEscape reports whether a backslash in s is rather a log's, as in "\xe4".
func hasByteEscape(s string) bool {
	_, after, found := strings.Cut(s, `\x`)
	return found && len(after) >= len("e4") && isHex(after[:len("e4")])
}

// checkHost compares a special URL's host with the one that a browser looks up.
func (c *checker) checkHost(name piece, sent string) {
	written := strings.ToLower(decode(name.text, 0))
	switch {
	case written == sent || strings.HasPrefix(sent, "[") || strings.ContainsAny(name.text, "\t\r\n"):
	case written != host.ToUnicode(sent):
		c.report(name, Finding{Code: BrowserDiffers, Severity: Warning, Fix: &sent,
			detail:  "A browser reads this host as " + sent + ".",
			Message: "Other software may take the host as it is written, and so reach another or let it past a filter."})
	case !name.nested() && kernel.Span(name.text, escape.PrintableASCII) < len(name.text):
		c.report(name, Finding{Code: IllegalCharacter, Severity: Info, Fix: &sent,
			Message: "A URI holds only ASCII. A browser sends this host in Punycode, but other software may refuse it."})
	}
}
