//go:build !amd64 || purego

package kernel

func appendBlocks(dst []byte, src string, _ bool) (_ []byte, rest string) { return dst, src }
