package shape

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/percent/percent/internal/kernel"
)

// ErrValue means that a text is no value of its type, or that a value has no text.
var ErrValue = errors.New("invalid value")

// A valueError keeps its cause out of its message, because parsers quote their input.
type valueError struct {
	problem string
	cause   error
}

// ValueError returns an [ErrValue] that says what the problem is. Its cause may be nil.
func ValueError(problem string, cause error) error { return &valueError{problem, cause} }

func (e *valueError) Error() string        { return "the value " + e.problem }
func (e *valueError) Is(target error) bool { return target == ErrValue }
func (e *valueError) Unwrap() error        { return e.cause }

// Unreadable returns the error for a text that a type's own parser refused.
func Unreadable(cause error) error {
	return ValueError("is not one that the field takes", cause)
}

// Unwritable returns the error for a value that s's own formatter refused.
func (s *Shape) Unwritable(cause error) error {
	return ValueError("was refused by the formatter of "+s.Type.String(), cause)
}

// as returns v as a T. It takes v's address, or a copy's, if the methods need one.
func as[T any](v reflect.Value) T {
	t, ok := reflect.TypeAssert[T](v)
	if !ok {
		t, _ = reflect.TypeAssert[T](addressOf(v))
	}
	return t
}

func addressOf(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v.Addr()
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer
}

// EncodeValues returns the pairs that a SelfEncoder makes of itself.
func (s *Shape) EncodeValues(key string, v reflect.Value) (url.Values, error) {
	values := url.Values{}
	if err := as[ValuesEncoder](v).EncodeValues(key, &values); err != nil {
		return nil, s.Unwritable(err)
	}
	return values, nil
}

// IsAlphanumeric reports whether s's text has only letters, digits, '-' and '.'.
func (s *Shape) IsAlphanumeric() bool { return Bool <= s.Kind && s.Kind <= Float }

// IsText reports whether s is a built-in single value, other than bytes.
func (s *Shape) IsText() bool { return s.Kind < Custom && s.Kind != Bytes }

// Text returns the text of v, a single value. What it has to format, it appends to
// scratch, which it returns. If v has no text, it returns nil, and [Shape.AppendText] says why.
func (s *Shape) Text(v reflect.Value, scratch []byte) (string, []byte) {
	switch {
	case s.Kind == String:
		return v.String(), scratch
	case s.Kind == Bool && !s.boolAsInt:
		return strconv.FormatBool(v.Bool()), scratch
	}
	longer, err := s.AppendText(scratch, v)
	if err != nil {
		return "", nil
	}
	return kernel.String(longer[len(scratch):]), longer
}

// AppendText appends the text of v, a single value, and escapes nothing.
func (s *Shape) AppendText(dst []byte, v reflect.Value) ([]byte, error) {
	switch s.Kind {
	case String:
		return append(dst, v.String()...), nil
	case Bytes:
		return append(dst, v.Bytes()...), nil
	case Bool:
		switch {
		case !s.boolAsInt:
			return strconv.AppendBool(dst, v.Bool()), nil
		case v.Bool():
			return append(dst, '1'), nil
		}
		return append(dst, '0'), nil
	case Int:
		return strconv.AppendInt(dst, v.Int(), 10), nil
	case Uint:
		return strconv.AppendUint(dst, v.Uint(), 10), nil
	case Float:
		if !isFinite(v.Float()) {
			return dst, ValueError("is not a finite number", nil)
		}
		return strconv.AppendFloat(dst, v.Float(), 'f', -1, s.Type.Bits()), nil
	case Time:
		return s.appendTime(dst, timeIn(v))
	case Null:
		if !v.Field(1).Bool() {
			return dst, nil
		}
		return s.Elem.AppendText(dst, v.Field(0))
	case Duration:
		return append(dst, time.Duration(v.Int()).String()...), nil
	case URL, Stringer:
		return append(dst, as[fmt.Stringer](v).String()...), nil
	}
	text, err := s.appendOwnText(dst, v)
	if err != nil {
		return dst, s.Unwritable(err)
	}
	return text, nil
}

func (s *Shape) appendOwnText(dst []byte, v reflect.Value) ([]byte, error) {
	if s.Kind == Custom {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			return dst, nil
		}
		texts, err := s.Converter.Format(v)
		return append(dst, texts[0]...), err
	}
	// MarshalText comes first: a type that defines it may have inherited an AppendText that writes something else.
	if marshaler := as[encoding.TextMarshaler](v); marshaler != nil {
		text, err := marshaler.MarshalText()
		return append(dst, text...), err
	}
	return as[encoding.TextAppender](v).AppendText(dst)
}

// SetText sets v, a single value, from its text. An empty text is the zero value.
// A time that names no zone is in zone, where nil means UTC.
func (s *Shape) SetText(v reflect.Value, text string, zone *time.Location) error {
	if text == "" {
		v.SetZero()
		return nil
	}
	switch s.Kind {
	case String:
		v.SetString(text)
	case Bytes:
		v.SetBytes([]byte(text))
	case Bool:
		b, ok := parseBool(text)
		if !ok {
			return ValueError("is not true or false", nil)
		}
		v.SetBool(b)
	case Int:
		n, err := parseInt(text)
		if err != nil || v.OverflowInt(n) {
			return s.numberError("a whole number", err)
		}
		v.SetInt(n)
	case Uint:
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil || v.OverflowUint(n) {
			return s.numberError("a whole number without a sign", err)
		}
		v.SetUint(n)
	case Float:
		x, err := strconv.ParseFloat(text, s.Type.Bits())
		if err == nil && (!isFinite(x) || strings.IndexByte(text, '_') >= 0) {
			err = strconv.ErrSyntax
		}
		if err != nil {
			return s.numberError("a number", err)
		}
		v.SetFloat(x)
	case Time:
		t, err := s.parseTime(text, zone)
		if err != nil {
			return err
		}
		*timeAt(v.Addr()) = t
	case Null:
		v.Field(1).SetBool(true)
		return s.Elem.SetText(v.Field(0), text, zone)
	case Duration:
		d, err := time.ParseDuration(text)
		if err != nil {
			return ValueError("is not a duration with a unit, such as 90s or 1h30m", nil)
		}
		v.SetInt(int64(d))
	default:
		if err := s.setOwnText(v, text); err != nil {
			return Unreadable(err)
		}
	}
	return nil
}

func (s *Shape) setOwnText(v reflect.Value, text string) error {
	switch s.Kind {
	case Custom:
		return s.Converter.Parse([]string{text}, v)
	case URL:
		return as[*url.URL](v.Addr()).UnmarshalBinary([]byte(text))
	}
	return as[encoding.TextUnmarshaler](v.Addr()).UnmarshalText([]byte(text))
}

func (s *Shape) numberError(wanted string, err error) error {
	if errors.Is(err, strconv.ErrSyntax) {
		return ValueError("is not "+wanted, strconv.ErrSyntax)
	}
	return ValueError("is out of range for "+s.Type.Kind().String(), strconv.ErrRange)
}

// parseInt takes Atoi's fast path for what fits in an int of any size.
func parseInt(text string) (int64, error) {
	if len(text) < len("2147483647") {
		n, err := strconv.Atoi(text)
		return int64(n), err
	}
	return strconv.ParseInt(text, 10, 64)
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// parseBool takes strconv's words, what a checkbox sends, and go-playground/form's words, in any case.
func parseBool(text string) (b, ok bool) {
	if text == "true" || text == "false" {
		return len(text) == len("true"), true
	}
	switch strings.ToLower(text) {
	case "true", "1", "on", "t", "yes", "ok":
		return true, true
	case "false", "0", "off", "f", "no":
		return false, true
	}
	return false, false
}
