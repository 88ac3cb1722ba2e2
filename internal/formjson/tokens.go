package formjson

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
)

// The errors of JSON input. None repeats the input, as those of the JSON packages do.
var (
	ErrJSON      = errors.New("this is not valid JSON")
	ErrCutShort  = errors.New("the JSON is cut short")
	ErrNotObject = errors.New("the JSON is not one object")
)

// maxPooled is the longest input whose reader is kept for the next call.
const maxPooled = 64 << 10

// tokens reads one JSON object after another.
type tokens struct {
	input    bytes.Buffer
	in       jsontext.Decoder
	unquoted []byte
}

// read calls object to read src, and gives any error its offset.
func (t *tokens) read(src []byte, object func() error) error {
	t.input = *bytes.NewBuffer(src) // the decoder reads a Buffer in place
	t.in.Reset(&t.input, jsontext.AllowDuplicateNames(true))
	err := ErrNotObject
	if kind := t.in.PeekKind(); kind == '{' || kind == 0 {
		if err = object(); err == nil && len(bytes.TrimSpace(t.in.UnreadBuffer())) > 0 {
			err = ErrNotObject
		}
	}
	if err == nil {
		return nil
	}
	offset := t.in.InputOffset()
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		offset, err = int64(len(src)), ErrCutShort
	} else if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = syntax.ByteOffset, ErrJSON
	}
	return &percent.SyntaxError{Offset: offset, Err: err}
}

// enter reads the token that opens an object or an array.
func (t *tokens) enter() error {
	if t.in.StackDepth() == form.DefaultMaxDepth {
		return errTooDeep()
	}
	return t.skipToken()
}

func (t *tokens) skipToken() error {
	_, err := t.in.ReadToken()
	return err
}

// text reads a string, a number or a literal. That of null is empty. The result lasts until the next read.
func (t *tokens) text() ([]byte, error) {
	value, err := t.in.ReadValue()
	switch {
	case err != nil || value[0] == 'n':
		return nil, err
	case value[0] != '"':
		return value, nil
	case bytes.IndexByte(value, '\\') < 0:
		return value[1 : len(value)-1], nil
	}
	t.unquoted, err = jsontext.AppendUnquote(t.unquoted[:0], value)
	return t.unquoted, err
}
