package explain

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/secret"
	"github.com/percent/percent/uri"
)

// This file finds delimiters that are missing, or that were meant as something else.

func (c *checker) checkMissingScheme(a *address, authority int) {
	f := Finding{Code: MissingScheme, Severity: Error,
		Message: "With no scheme, a parser takes the host for a relative path, or for the scheme if a colon follows it."}
	name, _ := a.part(uri.PartHost)
	_, hasUser := a.part(uri.PartUserinfo)
	switch {
	case authority > 0:
		f.Fix = new("https://")
		if scheme := strings.TrimRight(a.text[:authority], ":;/ "); scheme != "" {
			f.Fix, f.Certain, f.stage = new(scheme+"://"), true, ofTheWhole
		}
		c.report(a.slice(0, authority), f)
	case hasUser: // more likely a database than a web site
		c.report(a.slice(0, indexAnyOrEnd(a.text, ":@")), f)
	default:
		f.Fix = new("https://" + name.text)
		c.report(name, f)
	}
}

// entity matches what HTML escapers write, however many times, even after a
// library has escaped the semicolon.
var entity = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`&(?:amp(?:;|%3[Bb]))*(amp|quot|apos|lt|gt|nbsp|#[0-9]{2,7}|#[xX][0-9a-fA-F]{2,6})(?:;|%3[Bb])`)
})

// isInEntity reports whether the '#' at an offset of the input is that of "&#38;" or the like.
func (c *checker) isInEntity(hash int) bool {
	near := c.input[max(hash-len("&"), 0):min(hash+len("#0000038%3B"), len(c.input))]
	return strings.HasPrefix(near, "&#") && strings.HasPrefix(entity().FindString(near), near[:min(len(near), len("&#38"))])
}

func (c *checker) checkEntities(p piece) {
	if !strings.Contains(p.text, "&") || !strings.Contains(p.text, ";") && !strings.Contains(p.text, "&amp%3") {
		return
	}
	for _, m := range entity().FindAllStringSubmatchIndex(p.text, c.limit+1) {
		meant := html.UnescapeString("&" + p.text[m[2]:m[3]] + ";")
		if m[1] == len(p.text) && strings.ContainsAny(meant, "\">\u00A0") && strings.Count(p.text, p.text[m[0]:]) == 1 {
			meant = "" // it stood after the link
		}
		c.report(p.slice(m[0], m[1]), Finding{Code: HTMLEntity, Severity: Error, Certain: true, stage: ofTheWhole,
			Fix:     new(string(percent.Encode(meant, percent.URI))),
			Message: "This is an HTML entity, which only an HTML parser undoes. In a URL it changes the names and values around it."})
	}
}

// checkCutData checks the '#' that tail starts with, after a data URL's data.
func (c *checker) checkCutData(mediaType, data string, tail piece) {
	// A fragment is plausible after base64, or after a document's last tag.
	isWhole := strings.HasSuffix(strings.ToLower(mediaType), ";base64") ||
		strings.HasSuffix(decode(data, 0), ">") && !strings.ContainsAny(decode(tail.text, 0), "<>")
	if isWhole {
		return
	}
	tail = tail.slice(0, strings.LastIndexByte(tail.text, '#')+1)
	c.report(tail, Finding{Code: HashInData, Severity: Error, Fix: new(strings.ReplaceAll(tail.text, "#", "%23")), Certain: !tail.nested(),
		Message: "A '#' ends the data, so a browser drops the rest."})
}

// checkHash checks the '#' that tail starts with for the signs that it is data, as
// in "?color=#fff", "?lang=C#&page=2", raw JSON and a dial code.
func (c *checker) checkHash(scheme, params string, tail piece) {
	value, more, _ := strings.Cut(tail.text[len("#"):], "&")
	last := params[strings.LastIndexByte(params, '&')+1:]
	key, lastValue, hasValue := strings.Cut(last, "=")
	isColor := (len(value) == 3 || len(value) == 6) && isHex(value)
	hasMore := isForm(more) && !strings.Contains(value, "=")

	hashes := tail.slice(0, len("#"))
	f := Finding{Code: HashInData, Severity: Warning, Certain: !tail.nested(), stage: ofTheWhole,
		Message: "This '#' seems to be part of a value, but it ends the query, and the rest is never sent."}
	switch {
	case scheme == "tel":
		hashes = tail.slice(0, strings.LastIndexByte(tail.text, '#')+1)
		f.Severity, f.Message = Error, "This '#' is a key to dial, but it ends the number."
	case !hasValue:
		return
	case isJSON(decode(lastValue+"#"+value, 0)):
		hashes = tail.slice(0, strings.LastIndexByte("#"+value, '#')+1)
		f.Severity, f.Message = Error, "This '#' is part of the JSON, but it ends the query, and the rest is never sent."
	case lastValue == "" && isColor && len(value) == 3 && strings.Trim(value, "0123456789") == "" && !strings.Contains(key, "col"):
		f.Certain = false // it may be the number of an anchor
	case lastValue == "" && (isColor || hasMore), value == "" && hasMore:
	case secret.NameKind(key) == secret.Password:
		f.Certain = false
	default:
		return
	}
	f.Fix = new(strings.ReplaceAll(hashes.text, "#", "%23"))
	c.report(hashes, f)
}
