package uritemplate

import (
	"errors"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// These are the Err of a [*percent.SyntaxError] from [Parse], beside [percent.ErrEscape].
var (
	// ErrLiteral means that the text outside the braces has a character that no URI can hold.
	ErrLiteral = errors.New("the character must be escaped in a template")

	// ErrUnclosed means that a '{' has no '}'.
	ErrUnclosed = errors.New("the '{' is not closed")

	// ErrName means that an expression has a character that is no operator and no part of a name.
	ErrName = errors.New("a variable's name is made of letters, digits, '_' and escapes, with single dots between them")

	// ErrLength means that a ':' is not followed by a number from 1 to 9999 and then ',' or '}'.
	ErrLength = errors.New("a variable's length must be a number from 1 to 9999")
)

// Parse parses a template. An error is a [*percent.SyntaxError].
func Parse(s string) (*Template, error) {
	n := min(strings.Count(s, "{"), len(s)/len("{a}"))
	p := parser{text: s, variables: make([]variable, 0, n+min(strings.Count(s, ","), 8*n+16))}
	t := &Template{text: s, expressions: make([]expression, 0, n)}
	for {
		literal, err := p.literal()
		if err == nil && p.at == len(s) {
			t.tail = literal
			t.markSegments()
			return t, nil
		}
		e := expression{literal: literal}
		if err == nil {
			err = p.expression(&e)
		}
		if err != nil {
			return nil, &percent.SyntaxError{Offset: int64(p.at), Err: err}
		}
		t.expressions = append(t.expressions, e)
	}
}

// MustParse is like [Parse], but panics on an error. It is for templates in a program's source.
func MustParse(s string) *Template {
	t, err := Parse(s)
	if err != nil {
		panic(err)
	}
	return t
}

// A parser stops at its fault.
type parser struct {
	text      string
	at        int
	variables []variable // of all the expressions
}

func (p *parser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

func (p *parser) skip(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.at++
	return true
}

// literal reads up to the next '{', and encodes what is outside ASCII (section 3.1).
func (p *parser) literal() (string, error) {
	for start, isASCII := p.at, true; ; isASCII = false {
		p.at += kernel.SpanEscaped(p.text[p.at:], inURI())
		r, size := utf8.DecodeRuneInString(p.text[p.at:])
		switch {
		case (size == 0 || r == '{') && isASCII:
			return p.text[start:p.at], nil
		case size == 0 || r == '{':
			return string(percent.Repair(percent.Encoded(p.text[start:p.at]), percent.URI)), nil
		case r == '%':
			return "", percent.ErrEscape
		case !isInternational(r):
			return "", ErrLiteral
		}
		p.at += size
	}
}

var inURI = sync.OnceValue(func() *kernel.Class { return kernel.NewClass(percent.URI.Keeps) })

// isInternational reports whether r is a ucschar or an iprivate (section 1.5).
func isInternational(r rune) bool {
	if r < 0x10000 {
		return 0xA0 <= r && r < 0xFDD0 || 0xFDF0 <= r && r < 0xFFF0
	}
	return r&0xFFFF < 0xFFFE && (r < 0xE0000 || r >= 0xE1000)
}

func (p *parser) expression(e *expression) error {
	if strings.IndexByte(p.text[p.at:], '}') < 0 {
		return ErrUnclosed
	}
	p.at++
	e.operator = p.operator()
	for first := len(p.variables); ; {
		v, err := p.variable()
		if err != nil {
			return err
		}
		p.variables = append(p.variables, v)
		switch {
		case p.skip('}'):
			e.variables = p.variables[first:]
			return nil
		case p.skip(','):
		case v.prefix > 0:
			return ErrLength
		default:
			return ErrName
		}
	}
}

func (p *parser) operator() operator {
	c := p.peek()
	p.at++
	switch c {
	case '+':
		return operator{separator: ',', reserved: true}
	case '#':
		return operator{first: c, separator: ',', reserved: true}
	case '.', '/':
		return operator{first: c, separator: c}
	case ';':
		return operator{first: c, separator: c, named: true}
	case '?', '&':
		return operator{first: c, separator: '&', named: true, equals: true}
	}
	p.at--
	return operator{separator: ','}
}

func (p *parser) variable() (v variable, _ error) {
	start := p.at
	for more := true; more; more = p.skip('.') {
		if !p.skipWord() {
			return v, ErrName
		}
	}
	v.name, v.offset = p.text[start:p.at], start
	copy(v.padded[:], v.name)
	if strings.IndexByte(v.name, '%') >= 0 {
		v.decoded, _ = percent.Decode(percent.Encoded(v.name), percent.Strict) // skipWord has checked the escapes
	}
	if !p.skip(':') {
		v.explode = p.skip('*')
		return v, nil
	}
	for ; escape.IsDigit(p.peek()) && v.prefix < 1000; p.at++ {
		if v.prefix = 10*v.prefix + int(p.peek()-'0'); v.prefix == 0 {
			break
		}
	}
	if v.prefix == 0 {
		return v, ErrLength
	}
	return v, nil
}

// skipWord passes a run of varchars (section 2.3), and reports whether there was one.
func (p *parser) skipWord() bool {
	for start := p.at; ; {
		switch c := p.peek(); {
		case escape.IsLetter(c) || escape.IsDigit(c) || c == '_':
			p.at++
		case c == '%' && !escape.IsStray(p.text, p.at):
			p.at += escape.Len
		default:
			return p.at > start
		}
	}
}
