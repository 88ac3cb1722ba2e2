package call

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent/internal/ops"
)

// byteOrderMark starts a file that Notepad or PowerShell saved. RFC 8259 lets a parser skip it.
const byteOrderMark = "\uFEFF"

// parse reads the input and the options in one pass. Unlike encoding/json,
// jsontext refuses invalid UTF-8, lone surrogates and repeated names.
func (c *Call) parse(op *ops.Op, request []byte) *Problem {
	if len(request) > MaxRequest {
		return TooLarge()
	}
	c.reset(op)
	text := bytes.TrimPrefix(request, []byte(byteOrderMark))
	c.unread = *bytes.NewBuffer(text)
	c.decoder.Reset(&c.unread)
	if token, err := c.decoder.ReadToken(); err != nil {
		return notJSON(err, request)
	} else if token.Kind() != '{' {
		return malformed("the body must be a JSON object")
	}
	lacksOperand := op.SecondOperand != ""
	for {
		name, err := c.decoder.ReadToken()
		if err != nil {
			return notJSON(err, request)
		}
		if name.Kind() == '}' {
			break
		}
		field := name.String()
		value, err := c.decoder.ReadValue()
		if err != nil {
			return notJSON(err, request)
		}
		// The decoder's slice is good only until its next read; the request's stays.
		end := int(c.decoder.InputOffset())
		if problem := c.setField(field, text[end-len(value):end]); problem != nil {
			return problem
		}
		if field == op.SecondOperand && value.Kind() != 'n' {
			lacksOperand = false
		}
	}
	switch _, err := c.decoder.ReadToken(); {
	case !errors.Is(err, io.EOF):
		return malformed("the body must be one JSON object, with nothing after it")
	case c.input == nil && needsInput(op):
		return unprocessable("there is no input; give " + InputField + " or " + Base64Field)
	case lacksOperand:
		return unprocessable("there is no second operand; give " + op.SecondOperand)
	}
	return nil
}

// notJSON names the cause in its own words, since the decoder's quote the request.
func notJSON(err error, request []byte) *Problem {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok:
		return malformed("the body is empty; send a JSON object")
	case bytes.HasPrefix(request, []byte("\x1f\x8b")):
		return malformed("the body is packed with gzip; send it unpacked")
	case bytes.IndexByte(request[:min(len(request), 4)], 0) >= 0:
		return malformed("the body is in UTF-16; send it in UTF-8")
	}
	offset := int(syntax.ByteOffset)
	if bytes.HasPrefix(request, []byte(byteOrderMark)) {
		offset += len(byteOrderMark)
	}
	return malformed(fmt.Sprintf("the body is not valid JSON at byte %d: %s", offset, syntaxCause(syntax, request[offset:])))
}

// syntaxCause says what is wrong with the start of rest.
func syntaxCause(err error, rest []byte) string {
	r, size := utf8.DecodeRune(rest)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return "it is cut short"
	case errors.Is(err, jsontext.ErrDuplicateName):
		return "a duplicate name; give each field once, and several values as an array"
	case r == utf8.RuneError && size == 1:
		return "invalid UTF-8; give such bytes in " + Base64Field
	case r == '\\':
		return `an unknown escape or a lone surrogate; write a backslash as \\`
	case r < ' ':
		return `a raw control character; write a line break as \n, and a tab as \t`
	}
	return "an unexpected character; names and strings go in double quotes, with commas between fields"
}
