package job

import (
	"encoding/base64"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent/internal/kernel"
)

// OutputField is the member that holds a result which is bytes.
const OutputField = "output"

var plainInJSON = kernel.NewClass(func(c byte) bool { return ' ' <= c && c <= '~' && c != '"' && c != '\\' })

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
	switch {
	case kernel.Span(value, plainInJSON) == len(value):
		return append(append(append(dst, '"'), value...), '"'), true
	case kernel.ValidUTF8(value) == len(value):
		dst, _ = jsontext.AppendQuote(dst, value) // fails only on invalid UTF-8
		return dst, true
	}
	return dst, false
}

// AppendBase64 appends any bytes as a JSON string.
func AppendBase64[T kernel.Text](dst []byte, value T) []byte {
	return append(base64.StdEncoding.AppendEncode(append(dst, '"'), kernel.Bytes(value)), '"')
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
