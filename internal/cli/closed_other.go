//go:build !windows

package cli

import (
	"errors"
	"syscall"
)

// isClosedPipe reports whether the reader of the output has gone.
func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
