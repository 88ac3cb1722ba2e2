package explain

import (
	"html"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/query"
	"github.com/percent/percent/uri"
)

// checkQuery checks what stands between the parameters of a query or a form.
func (c *checker) checkQuery(p piece) {
	if !strings.ContainsAny(p.text, "=&") && !p.nested() && isNestedForm(decode(p.text, 0)) {
		fix := withoutLayer(p.text)
		c.report(p, Finding{Code: EncodedDelimiter, Severity: Warning, Fix: &fix, Certain: strings.Count(fix, "=") > 1 && strings.Contains(fix, "&"), stage: ofTheWhole,
			Message: "The whole query is encoded, so a server finds one name with no value."})
	}
	for pair := range query.Ampersand.Pairs(p.text) {
		c.checkSecondQuestionMark(p.slice(pair.Start, pair.End))
		c.checkLostAmpersand(p.slice(pair.ValueStart(), pair.End))
	}
}

// checkSecondQuestionMark checks one parameter for others that a '?' joins to it.
func (c *checker) checkSecondQuestionMark(p piece) {
	for {
		before, after, found := strings.Cut(p.text, "?")
		_, value, hasValue := strings.Cut(before, "=")
		// A value that is a URL or a file's name may have a query of its own.
		if !found || !isForm(after) || !hasValue && before != "" || strings.ContainsAny(decode(value, 0), "/:") || hasFileExtension(value) || isHostName(value, false) {
			return
		}
		f := Finding{Code: SecondQuestionMark, Severity: Warning, Fix: new("&"), Certain: !p.nested() && (value != "" || before == ""), stage: ofTheWhole,
			Message: "Only the first '?' starts the query. This one is data, so the parameter after it is lost in the one before."}
		if before == "" {
			f.Fix = new("")
		}
		c.report(p.slice(len(before), len(before+"?")), f)
		p = p.from(len(before + "?"))
	}
}

// bareEntities are the entities that HTML reads even with no ';', and that start
// the names of parameters: region, copy, section, params, timestamp and so on.
const bareEntities = "reg copy sect para not times curren deg micro pound cent macr uml divide middot yen eth acute ordm shy lt gt"

// The signs of units and sums also stand before a '=' of their own, as in "5×2=10" and
// "20°C=68°F". They count only where they start one of the names.
const (
	signEntities   = " times deg micro pound cent divide middot yen "
	namesWithSigns = "timestamp timeslot timespan timestart timestep timescale timesheet degree microsite center centre dividend"
)

// mayStartName reports whether an entity's name and the text after it make a likely name of a parameter.
func mayStartName(entity, rest string) bool {
	if !strings.Contains(signEntities, " "+entity+" ") {
		return rest == "" || !escape.IsDigit(rest[0])
	}
	return slices.ContainsFunc(strings.Fields(namesWithSigns), func(name string) bool { return strings.HasPrefix(strings.ToLower(entity+rest), name) })
}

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
			if !strings.HasSuffix(before[:end], spelled) || !mayStartName(name, before[end:]) {
				continue
			}
			if strings.Trim(after, "=") != "" && (len(character) > 1 || end < len(before) && !strings.Contains(before, " ")) {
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
	if i := strings.Index(path.text, "&utm_"); i >= 0 {
		first := strings.IndexByte(path.text, '&')
		if !isForm(path.text[first+1:]) {
			first = i
		}
		c.report(path.slice(first, first+len("&")), Finding{Code: MissingQuestionMark, Severity: Warning, Fix: new("?"), stage: ofTheWhole,
			Certain: !a.nested() && !strings.Contains(path.text[:first], "="),
			Message: "A query starts with '?'. After this '&' the parameters are part of the path."})
	}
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
	if page, _, found := strings.Cut(last.text, "%23"); found && strings.HasSuffix(page, ".html") {
		c.report(last.slice(len(page), len(page)+escape.Len), Finding{Code: EncodedDelimiter, Severity: Warning, Fix: new("#"),
			Message: "This '#' is escaped, so the fragment is taken for part of the path."})
	}
	page, params, found := strings.Cut(decode(last.text, 0), "?")
	if !found || !isForm(params) || strings.ContainsAny(page, ":") || strings.HasPrefix(page, "/") || strings.Contains(params, " ") {
		return
	}
	tail := last.from(escape.Skip(last.text, len(page)))
	f.Message = "This '?' is escaped, so the query is taken for part of the path."
	if strings.Contains(tail.text, "=") {
		f.Fix, f.Certain = new("?"), !strings.HasSuffix(params, ".html") // as wget names a page that it saves
		c.report(tail.slice(0, escape.Len), f)
		return
	}
	// A file that a crawler saved may really have this name.
	f.Severity, f.Fix, f.Certain = Warning, new(withoutLayer(tail.text)), hasFileExtension(page) && !hasFileExtension(params)
	c.report(tail, f)
}
