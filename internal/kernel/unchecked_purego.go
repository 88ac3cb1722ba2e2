//go:build purego

package kernel

func slice(s string, from, to int) string { return s[from:to] }

func load32(s string, at int) uint32 {
	s = s[at : at+4]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func load64(s string, at int) uint64 { return wordAt(s, at) }
