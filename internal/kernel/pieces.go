package kernel

// A Piece is one of many short texts that [EncodePieces] writes in one call.
type Piece struct {
	Text string
	Lead byte // is written first, as it is, unless it is zero
	Raw  bool // Text is written as it is
}

const (
	// MaxPieces is the most pieces in one call.
	MaxPieces = 64

	// maxPieceLen keeps a call short enough for the scheduler.
	maxPieceLen = 1 << 10

	// pieceSlack is how far the stores for a piece can reach past three times its text.
	pieceSlack = 1 + 2*21 + 64 // a lead, two thirds of a block, and a vector
)

// EncodePieces writes whole pieces to dst, and stops before one that is long or for which dst
// has little room. Unlike the other primitives, it may overwrite all of dst. e must be no repairer, and
// must escape each byte outside ASCII.
//
// Bit i of unusual is set if piece i is encoded and has a byte outside ASCII. Other bits may be set too.
func EncodePieces(dst []byte, pieces []Piece, e *Encoder) (written, done int, unusual uint64) {
	return encodePieces(dst, pieces, e)
}

func encodePiecesInGo(dst []byte, pieces []Piece, e *Encoder) (written, done int, unusual uint64) {
	for ; done < len(pieces); done++ {
		p := &pieces[done]
		if len(p.Text) > maxPieceLen || len(dst)-written < 3*len(p.Text)+pieceSlack {
			break
		}
		if dst[written] = p.Lead; p.Lead != 0 {
			written++
		}
		if p.Raw {
			written += copy(dst[written:], p.Text)
			continue
		}
		n, _ := Encode(dst[written:], p.Text, e)
		if written += n; n > len(p.Text) {
			unusual |= 1 << done
		}
	}
	return written, done, unusual
}
