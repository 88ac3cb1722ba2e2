//go:build !amd64 || purego

package kernel

// NEON has no code of its own for these: their Go versions call its other primitives.

func split(dst []Pair, query string, start int, f *Finder) int {
	return splitMasks(dst, query, start, f)
}

func encodePieces(dst []byte, pieces []Piece, e *Encoder) (written, done int, unusual uint64) {
	return encodePiecesInGo(dst, pieces, e)
}
