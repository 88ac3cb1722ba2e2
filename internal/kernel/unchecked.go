//go:build !purego

package kernel

import (
	"encoding/binary"
	"unsafe"
)

// These check no bounds. Their twins under the purego tag do, so the tests find a caller's mistake.

func slice(s string, from, to int) string {
	header := struct { // unsafe.String would check the length
		data unsafe.Pointer
		len  int
	}{pointerTo(s, from), to - from}
	return *(*string)(unsafe.Pointer(&header))
}

func load32(s string, at int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(pointerTo(s, at))[:])
}

func load64(s string, at int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(pointerTo(s, at))[:])
}

func pointerTo(s string, at int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), at)
}
