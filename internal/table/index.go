package table

import (
	"math/bits"

	"github.com/percent/percent/internal/kernel"
)

// indexLen is how much text one index covers. A longer row is read cell by cell.
const indexLen = 16 << 10

// An index lists where the cells of some delimited rows end. It is made 64 bytes
// at a time with hardly a branch, and then gives any cell of a row at once.
type index struct {
	start   int  // of the text that it covers; the offsets below count from here
	doubled bool // a quoted cell may hold a doubled quote

	// The lists have room to spare, since they are filled several entries at a time.
	ends [1 + indexLen + kernel.MaskLen]uint16 // one past each separator and line end, after a first 0
	rows [1 + indexLen + kernel.MaskLen]uint16 // the place of each line end in ends, after a first 0

	next, count int // of the rows
}

func (x *index) nextStart() int { return x.start + int(x.ends[x.rows[x.next]]) }

// fill indexes the rows from start on. It stops at a quoted cell with anything
// between it and its separators, as counting quotes can go wrong there.
func (x *index) fill(l *Layout, text []byte, start int) {
	var words [8]kernel.Masks
	state := quoteState{mayOpen: 1}
	ends, rows := 1, 1
	for at, limit := 0, min(len(text)-start, indexLen); at < limit && !state.lost; {
		piece := text[start+at : start+min(at+len(words)*kernel.MaskLen, limit)]
		kernel.Find(words[:], kernel.String(piece), l.finder)
		for i := 0; i*kernel.MaskLen < len(piece) && !state.lost; i, at = i+1, at+kernel.MaskLen {
			word := &words[i]
			cellEnds, lineEnds := word[1]^word[2], word[2]&^word[1]
			if word[0]|state.pending != 0 {
				outside := state.outside(l.dialect, text, start+at, word)
				cellEnds, lineEnds = cellEnds&outside, lineEnds&outside
			}
			state.mayOpen = cellEnds >> 63

			// A line end's place in ends is the number of cell ends below its bit.
			for to, rest := rows, lineEnds; ; to += 2 {
				two := (*[2]uint16)(x.rows[to:])
				two[0] = uint16(ends + bits.OnesCount64(cellEnds&(rest-1)&^rest))
				rest &= rest - 1
				two[1] = uint16(ends + bits.OnesCount64(cellEnds&(rest-1)&^rest))
				rest &= rest - 1
				if rest == 0 {
					break
				}
			}
			listBits(x.ends[ends:], cellEnds, at+1)
			ends, rows = ends+bits.OnesCount64(cellEnds), rows+bits.OnesCount64(lineEnds)
		}
	}
	x.start, x.doubled, x.next, x.count = start, state.doubled != 0, 0, rows-1
}

// listBits writes the number of each set bit, plus base, and up to five entries more.
func listBits(dst []uint16, set uint64, base int) {
	for {
		six := (*[6]uint16)(dst)
		six[0], set = uint16(base+bits.TrailingZeros64(set|1<<63)), set&(set-1)
		six[1], set = uint16(base+bits.TrailingZeros64(set|1<<63)), set&(set-1)
		six[2], set = uint16(base+bits.TrailingZeros64(set|1<<63)), set&(set-1)
		six[3], set = uint16(base+bits.TrailingZeros64(set|1<<63)), set&(set-1)
		six[4], set = uint16(base+bits.TrailingZeros64(set|1<<63)), set&(set-1)
		six[5], set = uint16(base+bits.TrailingZeros64(set|1<<63)), set&(set-1)
		dst = dst[6:]
		if set == 0 {
			return
		}
	}
}

// A quoteState is what the 64 bytes before leave to the next. Its masks have
// just their lowest bit, but for inside.
type quoteState struct {
	inside      uint64 // all bits, if a quoted cell goes on
	mayOpen     uint64 // a cell starts
	afterQuote  uint64 // a closing quote came last
	afterReturn uint64 // a closing quote and a CR did
	pending     uint64 // not 0 if inside, afterQuote or afterReturn is

	doubled uint64 // not 0 once there has been a doubled quote
	lost    bool
}

// outside masks the bytes that are sure to be outside quotes, of the 64 at the given offset.
func (q *quoteState) outside(d dialect, text []byte, at int, word *kernel.Masks) uint64 {
	quotes, returns := word[0], word[1]&word[2] // see newDelimitedFinder
	for {
		inside := q.inside ^ runningParity(quotes)
		opening, closing := quotes&inside, quotes&^inside
		ends, afterQuote := (word[1]^word[2])&^inside, closing<<1|q.afterQuote
		misplaced := opening &^ (ends<<1 | q.mayOpen | afterQuote)
		if misplaced != 0 && !d.startsCell(text[:at+bits.TrailingZeros64(misplaced)]) {
			quotes &^= misplaced & -misplaced // it is text, as in: a 5" disk
			continue
		}
		returns &= afterQuote
		misplaced |= afterQuote&^(quotes|ends|returns) | (returns<<1|q.afterReturn)&^(ends&word[2])

		q.inside, q.afterQuote, q.afterReturn = -(inside >> 63), closing>>63, returns>>63
		q.pending, q.lost = q.inside|q.afterQuote|q.afterReturn, misplaced != 0
		q.doubled |= opening & afterQuote
		return ^inside & (misplaced - 1) &^ misplaced
	}
}

// runningParity sets each bit that has an odd number of bits at or below it.
func runningParity(x uint64) uint64 {
	x ^= x << 1
	x ^= x << 2
	x ^= x << 4
	x ^= x << 8
	x ^= x << 16
	return x ^ x<<32
}

// newDelimitedFinder returns what finds quotes, separators and line ends, in that
// order. A CR that ends no line is in both of the last two sets.
func newDelimitedFinder(d dialect) *kernel.Finder {
	quote, cr := "", ""
	if d.quotes {
		quote = `"`
	}
	if d.lineEnd != '\r' {
		cr = "\r"
	}
	return kernel.NewFinder(quote, string(d.separator)+cr, string(d.lineEnd)+cr)
}
