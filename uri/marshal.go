package uri

import (
	"database/sql/driver"
	"fmt"
)

// AppendText appends the text to dst. It never fails.
func (u URI) AppendText(dst []byte) ([]byte, error) { return append(dst, u.layout.text...), nil }

// MarshalText returns the text. It never fails.
func (u URI) MarshalText() ([]byte, error) { return u.AppendText(nil) }

// UnmarshalText sets u to what [Parse] makes of text, or leaves it alone and
// returns the error.
func (u *URI) UnmarshalText(text []byte) error { return u.set(string(text)) }

// AppendBinary is [URI.AppendText].
func (u URI) AppendBinary(dst []byte) ([]byte, error) { return u.AppendText(dst) }

// MarshalBinary is [URI.MarshalText].
func (u URI) MarshalBinary() ([]byte, error) { return u.MarshalText() }

// UnmarshalBinary is [URI.UnmarshalText].
func (u *URI) UnmarshalBinary(data []byte) error { return u.UnmarshalText(data) }

// Value gives a database the text, or NULL for the zero URI. It never fails.
func (u URI) Value() (driver.Value, error) {
	if u == (URI{}) {
		return nil, nil
	}
	return u.layout.text, nil
}

// Scan is [URI.UnmarshalText] for a database's value. NULL gives the zero URI.
func (u *URI) Scan(src any) error {
	switch src := src.(type) {
	case nil:
		return u.set("")
	case string:
		return u.set(src)
	case []byte:
		return u.set(string(src))
	}
	return fmt.Errorf("uri: cannot scan type %T into a URI", src)
}

func (u *URI) set(text string) error {
	parsed, err := Parse(text)
	if err == nil {
		*u = parsed
	}
	return err
}
