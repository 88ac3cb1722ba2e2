// The calculator's WebAssembly module leaves this out, as package driver would link crypto/rand.

//go:build !percentpage

package whatwg

import (
	"database/sql/driver"
	"fmt"
)

// Value gives a database the URL's string, or NULL for the zero URL.
func (u URL) Value() (driver.Value, error) {
	if u.href == "" {
		return nil, nil
	}
	return u.href, nil
}

// Scan reads a database's text as [URL.UnmarshalText] does. NULL gives the zero URL.
func (u *URL) Scan(src any) error {
	switch src := src.(type) {
	case nil:
		return u.set("")
	case string:
		return u.set(src)
	case []byte:
		return u.UnmarshalText(src)
	}
	return fmt.Errorf("whatwg: cannot scan type %T into a URL", src)
}
