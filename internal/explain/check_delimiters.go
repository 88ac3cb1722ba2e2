package explain

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/query"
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
		if scheme := strings.TrimRight(a.text[:authority], ":;/"); scheme != "" {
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

func (c *checker) checkEntities(p piece) {
	if !strings.Contains(p.text, "&") || !strings.Contains(p.text, ";") && !strings.Contains(p.text, "&amp%3") {
		return
	}
	for _, m := range entity().FindAllStringSubmatchIndex(p.text, c.limit+1) {
		meant := html.UnescapeString("&" + p.text[m[2]:m[3]] + ";")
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
	case lastValue == "" && (isColor || hasMore), value == "" && hasMore:
	case secret.NameKind(key) == secret.Password:
		f.Certain = false
	default:
		return
	}
	f.Fix = new(strings.ReplaceAll(hashes.text, "#", "%23"))
	c.report(hashes, f)
}

// checkQuery checks what stands between the parameters of a query or a form.
func (c *checker) checkQuery(p piece) {
	if !strings.ContainsAny(p.text, "=&") && !p.nested() && isNestedForm(decode(p.text, 0)) {
		fix := withoutLayer(p.text)
		c.report(p, Finding{Code: EncodedDelimiter, Severity: Warning, Fix: &fix, Certain: strings.Count(fix, "=") > 1 && strings.Contains(fix, "&"), stage: ofTheWhole,
			Message: "The whole query is encoded, so a server finds one name with no value."})
	}
	if strings.Count(p.text, "=") <= strings.Count(p.text, "&") && !strings.Contains(p.text, "?") && escape.IsPlain(p.text) {
		return
	}
	for pair := range query.Ampersand.Pairs(p.text) {
		c.checkSecondQuestionMark(p, pair)
		c.checkLostAmpersand(p.slice(pair.ValueStart(), pair.End))
	}
}

func (c *checker) checkSecondQuestionMark(p piece, pair query.Pair) {
	before, after, found := strings.Cut(p.text[pair.Start:pair.End], "?")
	_, value, hasValue := strings.Cut(before, "=")
	// A value that is a URL or a file's name may have a query of its own.
	if !found || !isForm(after) || !hasValue && before != "" || strings.ContainsAny(decode(value, 0), "/:") || hasFileExtension(value) || isHostName(value, false) {
		return
	}
	fix, at := "&", pair.Start+len(before)
	if before == "" {
		fix = ""
	}
	c.report(p.slice(at, at+len("?")), Finding{Code: SecondQuestionMark, Severity: Warning, Fix: &fix, Certain: !p.nested() && (value != "" || before == ""), stage: ofTheWhole,
		Message: "Only the first '?' starts the query. This one is data, so the parameter after it is lost in the one before."})
}

// bareEntities are the entities that HTML reads even with no ';', and that start
// the names of parameters: region, copy, section, params, timestamp and so on.
const bareEntities = "reg copy sect para not times curren deg micro pound cent macr uml divide middot yen eth acute ordm shy lt gt"

// checkLostAmpersand checks a value for "1®ion=eu", which was "1&region=eu".
func (c *checker) checkLostAmpersand(value piece) {
	before, after, found := strings.Cut(value.text, "=")
	if !found || value.nested() {
		return
	}
	end := len(strings.TrimRightFunc(before, func(r rune) bool { return r < utf8.RuneSelf && nameBytes.Has(byte(r)) }))
	if strings.HasSuffix(before[:end], "%") {
		end = min(end+len("AE"), len(before))
	}
	for name := range strings.FieldsSeq(bareEntities) {
		character := html.UnescapeString("&" + name)
		for _, spelled := range [...]string{character, escapeAll(character)} {
			if strings.HasSuffix(before[:end], spelled) && strings.Trim(after, "=") != "" && (len(character) > 1 || end < len(before) && !strings.Contains(before, " ")) {
				c.report(value.slice(end-len(spelled), end), Finding{Code: HTMLEntity, Severity: Error, Fix: new("&" + name), Certain: len(character) > 1, stage: inTransit,
					Message: "An HTML parser took a '&' and the start of a parameter's name for an entity, so that parameter is lost in the one before."})
			}
		}
	}
}

// checkHiddenQuery checks a URL with no query for an escaped delimiter in its host
// or its last segment.
func (c *checker) checkHiddenQuery(a *address) {
	name, _ := a.part(uri.PartHost)
	path, _ := a.part(uri.PartPath)
	if a.nested() || !strings.Contains(a.text, "%") || a.scheme != "" && !isSpecial(a.scheme) || isEncodedLink(a.text) {
		return
	}
	f := Finding{Code: EncodedDelimiter, Severity: Error, Certain: true, stage: ofTheWhole}
	if host, _, ok := strings.Cut(decode(name.text, 0), "/"); ok && isPlainHost(host) {
		f.Fix, f.Message = new(withoutLayer(name.text)), "The slash after the host is escaped, so the path is taken for part of the host."
		c.report(name, f)
		return
	}
	last := path.from(strings.LastIndexByte(path.text, '/') + 1)
	page, params, found := strings.Cut(decode(last.text, 0), "?")
	if !found || !isForm(params) || strings.ContainsAny(page, ":") || strings.HasPrefix(page, "/") || strings.Contains(params, " ") {
		return
	}
	tail := last.from(escape.Skip(last.text, len(page)))
	f.Message = "This '?' is escaped, so the query is taken for part of the path."
	if strings.Contains(tail.text, "=") {
		f.Fix = new("?")
		c.report(tail.slice(0, escape.Len), f)
		return
	}
	// A file that a crawler saved may really have this name.
	f.Severity, f.Fix, f.Certain = Warning, new(withoutLayer(tail.text)), hasFileExtension(page) && !hasFileExtension(params)
	c.report(tail, f)
}
