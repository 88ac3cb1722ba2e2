package protocol

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/sets"
)

// ErrLineBreak means that an address or a subject holds a line break, which a
// mail program could take for the start of another header.
var ErrLineBreak = errors.New("an address or the subject holds a line break")

// mailtoSet also escapes the ',' that separates addresses, and the '+' that
// some mail programs read as a space (section 5).
var mailtoSet = sync.OnceValue(func() *percent.Set { return sets.Mailto.Escape(",+") })

// A Message is what a mailto link fills in. Empty fields are left out.
type Message struct {
	To, Cc, Bcc   []string // bare addresses, such as "ann@example.com"
	Subject, Body string
}

// Mailto returns a link that opens m in a mail program (RFC 6068). A space is
// "%20" and never '+', and each line break of the body is "%0D%0A".
//
// The error is [ErrLineBreak].
func Mailto(m Message) (string, error) {
	if hasLineBreak(m.Subject) || slices.ContainsFunc(slices.Concat(m.To, m.Cc, m.Bcc), hasLineBreak) {
		return "", ErrLineBreak
	}
	link := append(make([]byte, 0, 64+3*(len(m.Subject)+len(m.Body))), "mailto:"...)
	link, separator := appendAddresses(link, m.To), byte('?')
	field := func(name string) []byte {
		link, separator = append(append(link, separator), name...), '&'
		return link
	}
	if len(m.Cc) > 0 {
		link = appendAddresses(field("cc="), m.Cc)
	}
	if len(m.Bcc) > 0 {
		link = appendAddresses(field("bcc="), m.Bcc)
	}
	if m.Subject != "" {
		link = percent.AppendEncode(field("subject="), m.Subject, mailtoSet())
	}
	if m.Body != "" {
		link = appendBody(field("body="), m.Body)
	}
	return kernel.String(link), nil
}

var inLine = sync.OnceValue(func() *kernel.Class { return kernel.NewClass(func(c byte) bool { return c != '\r' && c != '\n' }) })

func hasLineBreak(text string) bool { return kernel.Span(text, inLine()) < len(text) }

func appendBody(dst []byte, body string) []byte {
	for {
		end := kernel.Span(body, inLine())
		if dst = percent.AppendEncode(dst, body[:end], mailtoSet()); end == len(body) {
			return dst
		}
		if strings.HasPrefix(body[end:], "\r\n") {
			end++
		}
		dst, body = append(dst, "%0D%0A"...), body[end+1:]
	}
}

// appendAddresses escapes each '@' but an address's last, as section 6.2 does.
func appendAddresses(dst []byte, addresses []string) []byte {
	for i, address := range addresses {
		if i > 0 {
			dst = append(dst, ',')
		}
		for range strings.Count(address, "@") - 1 {
			var before string
			before, address, _ = strings.Cut(address, "@")
			dst = append(percent.AppendEncode(dst, before, mailtoSet()), "%40"...)
		}
		dst = percent.AppendEncode(dst, address, mailtoSet())
	}
	return dst
}
