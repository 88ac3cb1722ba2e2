//go:build !(amd64 || arm64) || purego

package kernel

func find(dst []Masks, src string, f *Finder) { findPortable(dst, src, f) }
