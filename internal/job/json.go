package job

import (
	"encoding/base64"
	"io"
	"math/bits"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent/internal/kernel"
)

// OutputField is the member that holds a result which is bytes.
const OutputField = "output"

var (
	unescapedInJSON = kernel.NewClass(func(c byte) bool { return c >= ' ' && c != '"' && c != '\\' })
	plainInJSON     = kernel.NewClass(func(c byte) bool { return c < utf8.RuneSelf && unescapedInJSON.Has(c) })
)

// AppendField appends one member of a JSON object: "name" with value as a
// string or, if it is not UTF-8, "name_base64" with its bytes.
func AppendField[T kernel.Text](dst []byte, name string, value T) []byte {
	if out, isText := AppendString(appendName(dst, name, true), value); isText {
		return out
	}
	return AppendBase64(appendName(dst, name, false), value)
}

// AppendBlank appends what stands for a blank line among the results of j.
func AppendBlank(dst []byte, j Job) []byte {
	switch j.(type) {
	case Report, Detailed:
		return append(dst, "null"...)
	}
	return append(AppendField(append(dst, '{'), OutputField, ""), '}')
}

// AppendAbsent appends what stands among the results of j for a row that lacks the field.
func AppendAbsent(dst []byte, j Job) []byte {
	switch j.(type) {
	case Report, Detailed:
		return AppendBlank(dst, j)
	}
	return append(AppendNullField(append(dst, '{'), OutputField), '}')
}

// AppendNullField appends a member whose value is absent.
func AppendNullField(dst []byte, name string) []byte {
	return append(appendName(dst, name, true), "null"...)
}

func appendName(dst []byte, name string, isText bool) []byte {
	if dst = append(append(dst, '"'), name...); isText {
		return append(dst, `":`...)
	}
	return append(dst, `_base64":`...)
}

// AppendString appends value as a JSON string, if it is UTF-8.
func AppendString[T kernel.Text](dst []byte, value T) (_ []byte, isText bool) {
	n := kernel.Span(value, plainInJSON)
	if n == len(value) {
		return append(append(append(dst, '"'), value...), '"'), true
	}
	if kernel.ValidUTF8(value[n:]) < len(value)-n {
		return dst, false
	}
	n += kernel.Span(value[n:], unescapedInJSON)
	return append(appendEscaped(append(append(dst, '"'), value[:n]...), kernel.String(value[n:])), '"'), true
}

// appendEscaped appends the inside of a JSON string.
func appendEscaped(dst []byte, text string) []byte {
	for len(text) > 0 {
		var marks [8]uint64
		part, done, escapes := text[:min(len(text), 64*len(marks))], 0, jsonEscapes()
		kernel.Mark(marks[:(len(part)+63)/64], part, unescapedInJSON)
		for i, word := range marks {
			for ; word != 0; word &= word - 1 {
				at := 64*i + bits.TrailingZeros64(word)
				escape := escapes[part[at]]
				if dst = append(append(dst, part[done:at]...), escape[0], escape[1]); len(escape) > 2 {
					dst = append(dst, escape[2:]...)
				}
				done = at + 1
			}
		}
		dst, text = append(dst, part[done:]...), text[len(part):]
	}
	return dst
}

// jsonEscapes has what jsontext writes for each byte that needs an escape.
var jsonEscapes = sync.OnceValue(func() *['\\' + 1]string {
	var escapes ['\\' + 1]string
	for c := range escapes {
		quoted, _ := jsontext.AppendQuote(nil, []byte{byte(c)}) // ASCII is valid
		escapes[c] = string(quoted[1 : len(quoted)-1])
	}
	return &escapes
})

// AppendBase64 appends any bytes as a JSON string.
func AppendBase64[T kernel.Text](dst []byte, value T) []byte {
	return append(kernel.AppendBase64(append(dst, '"'), value), '"')
}

// CloseArray ends an array each of whose elements was followed by a comma.
func CloseArray(dst []byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, ']')
}

// TextOrBase64 returns what a report's NAME and NAME_base64 fields hold for value; one is nil.
func TextOrBase64(value []byte) (text *string, raw []byte) {
	if kernel.ValidUTF8(value) == len(value) {
		return new(string(value)), nil
	}
	return nil, value
}

// WriteField is [AppendField] for a value that is too long to hold, which
// writeValue writes in pieces. Text must be cut between characters.
func WriteField(w io.Writer, name string, isText bool, writeValue func(io.Writer)) error {
	if _, err := w.Write(append(appendName(nil, name, isText), '"')); err != nil {
		return err
	}
	var value io.WriteCloser = &stringWriter{w: w}
	if !isText {
		value = base64.NewEncoder(base64.StdEncoding, w)
	}
	writeValue(value)
	if err := value.Close(); err != nil {
		return err
	}
	_, err := io.WriteString(w, `"`)
	return err
}

// A stringWriter writes the inside of a JSON string.
type stringWriter struct {
	w      io.Writer
	quoted []byte
}

func (s *stringWriter) Write(text []byte) (int, error) {
	s.quoted, _ = AppendString(s.quoted[:0], text)
	_, err := s.w.Write(s.quoted[1 : len(s.quoted)-1])
	return len(text), err
}

func (*stringWriter) Close() error { return nil }
