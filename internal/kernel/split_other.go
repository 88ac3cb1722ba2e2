//go:build !amd64 || purego

package kernel

func split(dst []Pair, query string, start int, f *Finder) int {
	return splitMasks(dst, query, start, f)
}
