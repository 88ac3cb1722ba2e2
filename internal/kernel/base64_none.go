//go:build !amd64 || purego

package kernel

func appendBlocks[T Text](dst []byte, src T, _ bool) (_ []byte, rest T) { return dst, src }
