//go:build !purego

package kernel

// find jumps to the active tier's code. src is not empty, and dst has room for it.
//
//go:noescape
func find(dst []Masks, src string, f *Finder)

// Only assembly calls this, which linters cannot see.
var _ = findPortable
