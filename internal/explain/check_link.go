package explain

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// This file checks a link as a whole, for what happened to it on its way.

// checkMargins checks what lies in p on either side of core.
func (c *checker) checkMargins(p, core piece) {
	if len(core.text) < len(p.text) {
		c.checkCharacters(p.slice(0, core.at), inMargin)
		c.checkCharacters(p.from(core.at+len(core.text)), inMargin)
	}
}

// checkLink checks a link that is not inside another.
func (c *checker) checkLink(p piece) {
	c.hasOtherText = hasOtherText(p.text)
	c.isSigned = strings.Contains(p.text, "-Signature=") && !strings.Contains(p.text[indexAnyOrEnd(p.text, "?"):], "%25")
	c.checkQuotedPrintable(p)
	c.checkBackslashEscapes(p)
	c.checkCutScheme(p)
	c.checkPasted(p)
	c.checkDoubledScheme(p)
	c.checkWholeEncoded(p)
	c.checkTrailing(p)
}

var uriBytes = classOf("-._~:/?#[]@!$&'()*+,;=")

// hasOtherText reports whether a link has more than a link in it: another link, a
// tag, a mail's quoting, words after a file's name, or a placeholder.
func hasOtherText(link string) bool {
	if kernel.SpanEscaped(link, uriBytes) == len(link) {
		return false
	}
	for _, sign := range [...]string{
		" http://", " https://", "\thttp", "\nhttp", "<http", "</", "\n>", "\n ", "\n\t", ".html ", ".htm ", ".php ", ".pdf ", "*|",
	} {
		if strings.Contains(link, sign) {
			return true
		}
	}
	// This looks for "%NAME%", and not for an escape with letters after it.
	for name := range strings.SplitSeq(link[:max(strings.LastIndexByte(link, '%'), 0)], "%") {
		if len(name) > 2 && !isHex(name[:2]) && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" {
			return true
		}
	}
	return false
}

// checkCutScheme checks for a link whose first letter was missed in a copy.
func (c *checker) checkCutScheme(p piece) {
	if strings.HasPrefix(p.text, "ttp://") || strings.HasPrefix(p.text, "ttps://") {
		c.report(p.slice(0, len("ttp")), Finding{Code: MissingScheme, Severity: Error, Fix: new("http"), Certain: true, stage: ofTheWhole,
			Message: "The scheme has lost its first letter, so nothing opens this link."})
	}
}

// doubledScheme matches a start that a form or an editor put before a whole link.
var doubledScheme = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^((?:https?:/{0,2} ?)+)(?:(?:https?|ftp)(?::/|//|%(?:25)*3A(?:%|/))|(?:mailto|tel):\D|tel:\d{6})`)
})

func (c *checker) checkDoubledScheme(p piece) {
	// This spares nearly every link the pattern.
	_, rest, _ := strings.Cut(p.text[:min(len(p.text), len("https:// mailto"))], ":")
	if rest = strings.TrimLeft(rest, "/ "); len(rest) < len("ftp") || !slices.Contains([]string{"htt", "ftp", "mai", "tel"}, strings.ToLower(rest[:len("ftp")])) {
		return
	}
	if m := doubledScheme().FindStringSubmatchIndex(p.text); m != nil {
		c.report(p.slice(0, m[3]), Finding{Code: DoubledScheme, Severity: Error, Fix: new(""), Certain: true, stage: byPasting,
			Message: "A scheme was put before a link that had one, so the second is taken for the host."})
	}
}

// checkWholeEncoded checks for a link that was encoded as if it were a value.
func (c *checker) checkWholeEncoded(p piece) {
	if !isEncodedLink(p.text) {
		return
	}
	// What follows a raw '?' or '#' was added afterwards.
	p = p.slice(0, indexAnyOrEnd(p.text, "?#"))
	var mode percent.Mode
	if !strings.Contains(p.text, "/") && strings.Contains(p.text, "%3") { // this encoder would have escaped a plus
		mode = percent.Plus
	}
	c.report(p, Finding{Code: EncodedDelimiter, Severity: Error, Fix: new(decode(p.text, mode)), Certain: true, stage: ofTheWhole,
		Message: "The whole link is encoded, as if it were the value of a parameter, so nothing finds its parts."})
}

const afterTheLink = "This probably belongs to the text around the link."

// unusualEndLen returns the length of an escaped delimiter, or another script's punctuation, at a link's end.
func unusualEndLen(link string) int {
	const marks, openers = "…。，、；：！？،؛؟।）」』】》»”", "（「『【《«“"
	switch last, size := utf8.DecodeLastRuneInString(link); {
	case strings.HasSuffix(link, "%20"), strings.HasSuffix(link, "%3E"), strings.HasSuffix(link, "%22"):
		return escape.Len
	case size > 1 && strings.ContainsRune(marks, last) && !strings.ContainsAny(link, openers):
		return size
	}
	return 0
}

func (c *checker) checkUnusualEnd(p piece) {
	size := unusualEndLen(p.text)
	if size == 0 {
		return
	}
	link, isMark := p.text[:len(p.text)-size], p.text[len(p.text)-size] != '%'
	afterFile := hasFileExtension(link) && !strings.Contains(link, "?")
	if afterFile || isMark && escape.IsASCII(link) && !c.inDocument {
		c.report(p.from(len(link)), Finding{Code: TrailingPunctuation, Severity: Warning, Fix: new(""), Certain: afterFile && isMark, stage: byPasting, Message: afterTheLink})
	}
}

func (c *checker) checkTrailing(p piece) {
	c.checkUnusualEnd(p)
	if p.text == "" || mayEndLink(p.text[len(p.text)-1]) {
		return
	}
	n := trailingLen(p.text)
	link, marks := p.text[:len(p.text)-n], p.text[len(p.text)-n:]
	scheme, _ := schemeOf(p.text)
	if n == 0 || link == "" || scheme != "" && !isSpecial(scheme) || marks[0] == ';' && strings.Contains(link, "&") { // an entity may end here
		return
	}
	// A title may end in a dot, and a value in anything.
	last := link[strings.LastIndexAny(link, "/=")+1:]
	isQuery := strings.ContainsAny(link, "?#")
	isHost := strings.HasSuffix(link, "//"+last)
	isCloser := strings.ContainsAny(marks, `)]>"`)
	f := Finding{Code: TrailingPunctuation, Severity: Warning, Fix: new(""), stage: byPasting,
		Message: afterTheLink}
	switch {
	case strings.HasPrefix(marks, ":)"), strings.HasPrefix(marks, ";)"), isQuery && strings.ContainsAny(last, "%+ "), strings.Trim(marks, ".") == "" && (last == "" && len(marks) > 1 || strings.Trim(link, "./") == ""):
		return
	case isCloser, !isQuery && hasFileExtension(last), isHost && marks != "." && marks != ":", last == "" && !isQuery && marks == ",":
		f.Certain = true
	case c.inDocument, marks == ":", marks == "'", !isQuery && !isHost && last != "" && marks != ",":
		return
	}
	c.report(p.from(len(link)), f)
}

func (c *checker) checkSCP(p piece, colon int) {
	if !p.nested() {
		c.report(p, Finding{Code: SCPAddress, Severity: Warning, Fix: new("ssh://" + p.text[:colon] + "/" + strings.TrimPrefix(p.text[colon+1:], "/")),
			Message: "This is the short form of git and scp, and no URL: other software takes it for a relative path. In a URL the path starts at the root, not at the user's home."})
	}
}

// checkPasted reports the raw invisible characters of a whole link. No leaf sees
// one in the scheme or the port, and one inside an escape hides that escape.
func (c *checker) checkPasted(p piece) {
	for i := 0; i < len(p.text); {
		if i += kernel.Span(p.text[i:], escape.PrintableASCII); i == len(p.text) {
			return
		}
		first, previous := firstChar(p.text[i:]), char{r: rune(p.text[max(i-1, 0)])}
		end, f := i+first.width, inSegment.judge(first, previous)
		for ; f == invisible && end < len(p.text); end += previous.width {
			if previous = firstChar(p.text[end:]); inSegment.judge(previous, first) != f {
				break
			}
		}
		// After other text, it may be a part of that text, which the leaf will judge.
		afterASCII := i > 0 && p.text[i-1] < utf8.RuneSelf
		if f == invisible && afterASCII && c.excuse(f, first, inFragment) == f || isLineSpace(first.r) && strings.Contains(p.text[max(i-len("%2"), 0):i], "%") {
			c.reportRun(p, i, end, f, first, inSegment)
		}
		i = end
	}
}
