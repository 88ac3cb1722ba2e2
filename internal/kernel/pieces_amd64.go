//go:build !purego

package kernel

// encodePieces jumps to the active tier's code.
//
//go:noescape
func encodePieces(dst []byte, pieces []Piece, e *Encoder) (written, done int, unusual uint64)

// Only assembly calls this, which linters cannot see.
var _ = encodePiecesInGo
