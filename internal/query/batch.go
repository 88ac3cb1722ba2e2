package query

import (
	"math/bits"
	"slices"

	"github.com/percent/percent/internal/kernel"
)

// A Batch collects the short texts of a query, so that one call of the kernel can write
// them all. It belongs on the stack, and its texts must not change until it is flushed.
type Batch struct {
	n      uint
	pieces [batchLen]kernel.Piece
}

const (
	batchLen = 24

	// perPair is the most texts that may be added after one look at [Batch.IsFull].
	perPair = 4
)

// Add adds a text to encode. Before it comes lead, unless that is zero.
func (b *Batch) Add(lead byte, text string) {
	p := &b.pieces[b.n]
	p.Text, p.Lead, p.Raw = text, lead, false
	b.n++
}

// AddRaw is like [Batch.Add] for a text that is written as it is.
func (b *Batch) AddRaw(lead byte, text string) {
	p := &b.pieces[b.n]
	p.Text, p.Lead, p.Raw = text, lead, true
	b.n++
}

// IsFull reports whether the batch must be flushed before the texts of another pair are added.
func (b *Batch) IsFull() bool { return b.n > batchLen-perPair }

// Flush empties the batch into a buffer of the caller's own, whose spare capacity it may overwrite.
// The encoder must escape all that is outside ASCII. isUTF8 tells whether each encoded text was valid UTF-8.
func (b *Batch) Flush(buf []byte, e *kernel.Encoder, checksUTF8 bool) (_ []byte, isUTF8 bool) {
	pieces := b.pieces[:b.n]
	b.n, isUTF8 = 0, true
	for len(pieces) > 0 {
		written, done, unusual := kernel.EncodePieces(buf[len(buf):cap(buf)], pieces, e)
		if buf = buf[:len(buf)+written]; done < len(pieces) {
			if !pieces[done].Raw {
				unusual |= 1 << done
			}
			buf = appendPiece(buf, &pieces[done], e)
			done++
		}
		for ; checksUTF8 && unusual != 0; unusual &= unusual - 1 {
			text := pieces[bits.TrailingZeros64(unusual)].Text
			isUTF8 = isUTF8 && kernel.ValidUTF8(text) == len(text)
		}
		pieces = pieces[done:]
	}
	return buf, isUTF8
}

func appendPiece(buf []byte, p *kernel.Piece, e *kernel.Encoder) []byte {
	if buf = Reserve(buf, len(p.Text)+kernel.Room); p.Lead != 0 {
		buf = append(buf, p.Lead)
	}
	if p.Raw {
		return append(buf, p.Text...)
	}
	return kernel.AppendEncode(buf, p.Text, e)
}

// Reserve doubles a buffer that lacks room for n bytes. The smaller steps of
// append would copy a large form many times.
func Reserve(buf []byte, n int) []byte {
	if cap(buf)-len(buf) < n && n < len(buf) {
		return slices.Grow(buf, cap(buf))
	}
	return buf
}
