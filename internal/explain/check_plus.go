package explain

import (
	"regexp"
	"strings"
	"sync"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

var (
	base64Bytes = classOf("+/")

	// realPlus matches a phone number, an email address, a time with its zone, and
	// a media type with a suffix.
	realPlus = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\+\d{7,15}|[\w.-]+\+[\w.-]+@[\w-]+\.[\w.-]+|[\d-]{10}T[\d:.]+\+[\d:]{4,5}|(application|image)/[\w.-]+\+\w+)$`)
	})
)

func (c *checker) checkPlus(p piece, value string, r role) {
	start := strings.IndexByte(p.text, '+')
	if start < 0 {
		return
	}
	pluses := p.slice(start, strings.LastIndexByte(p.text, '+')+1)
	as := func(escape string) *string { return new(strings.ReplaceAll(pluses.text, "+", escape)) }
	switch {
	case isBase64(value):
		c.report(pluses, Finding{Code: PlusInBase64, Severity: Warning, Fix: as("%2B"),
			Certain: !p.nested() && strings.HasSuffix(p.text, "=") && len(value)%4 == 0 && len(value) >= 16, // no encoder leaves the padding raw
			Message: "This looks like base64, and most servers will turn its '+' into a space and so spoil it."})
	case r.plusIsSpace && p.text != value: // a form's encoder wrote it
	case (value[0] == '+' || strings.ContainsAny(value, "@:/")) && realPlus().MatchString(value):
		c.report(pluses, Finding{Code: PlusAmbiguous, Severity: Warning, Fix: as("%2B"),
			Certain: !p.nested() && p.text == value && strings.Count(value, ":") > 1 && !strings.Contains(value, "@"), // a time and its zone
			Message: "This '+' seems to be meant as a plus, but most servers will read a space."})
	case !p.nested() && !r.plusIsSpace:
		c.report(pluses, Finding{Code: PlusAmbiguous, Severity: Info, Fix: as("%20"),
			Message: "A '+' is a space to a form decoder and a plus to any other. Every decoder reads %20 as a space and %2B as a plus."})
	}
}

// isBase64 tells base64 from words with a '+' between them, which use the same
// alphabet: it has padding, or it changes between cases and digits far more often.
func isBase64(s string) bool {
	body := strings.TrimSuffix(strings.TrimSuffix(s, "="), "=")
	if kernel.Span(body, base64Bytes) < len(body) || len(body) < 6 {
		return false
	}
	changes := 0
	for i := 1; i < len(body); i++ {
		a, b := body[i-1], body[i]
		if escape.IsLetter(a) && escape.IsDigit(b) || escape.IsDigit(a) && escape.IsLetter(b) || escape.IsLetter(a) && escape.IsLetter(b) && a >= 'a' && b < 'a' {
			changes++
		}
	}
	if isPadded := len(body) < len(s) && len(s)%4 == 0; isPadded && changes > 0 {
		return true
	}
	return len(s) >= 16 && changes*5 >= len(s) && strings.Count(s, "+")*8 <= len(s)
}
