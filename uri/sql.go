// The calculator's WebAssembly module leaves this out, as package driver would link crypto/rand.

//go:build !percentpage

package uri

import (
	"database/sql/driver"
	"fmt"
)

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
