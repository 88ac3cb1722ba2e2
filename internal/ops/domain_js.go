package ops

import (
	"errors"

	"github.com/percent/percent/uri"
)

// appendDomain has no list of suffixes in the page's module. The page never asks for
// a domain, and importing the list would link net/http and crypto/tls.
func appendDomain(dst []byte, _ uri.URI) ([]byte, bool, error) {
	return dst, false, errors.ErrUnsupported
}
