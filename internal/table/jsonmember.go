package table

import "encoding/binary"

// maxMembers is how many members of a row are remembered for the next.
const maxMembers = 128

// A member is what came before a value in an earlier row: a brace or a comma,
// the key and the colon. Rows mostly have the same keys in the same order, and
// comparing that text takes far less than reading it again.
type member struct {
	place place
	size  int
	inner uint64 // the paths that lead through the key

	words, masks [4]uint64 // the text, and which bytes it fills
}

// A place is all that decides, beside its text, how a member is read.
type place struct {
	depth int
	live  uint64 // the paths that lead through the object
	first bool
}

func (m *member) remember(text []byte, p place) {
	var padded [32]byte
	*m = member{place: p, size: len(text)}
	if copy(padded[:], text) < len(text) {
		m.place.depth = -1 // too long to be known again
	}
	for i := range m.words {
		m.words[i] = binary.LittleEndian.Uint64(padded[8*i:])
		m.masks[i] = 1<<(8*min(max(len(text)-8*i, 0), 8)) - 1
	}
}

// startsText reports whether the member stands at the given offset. It may look
// past the row, into the rest of the block.
func (m *member) startsText(row []byte, at int) bool {
	if at+m.size > len(row) || at+32 > cap(row) || m.size == 0 {
		return false
	}
	text := (*[32]byte)(row[at : at+32])
	return (binary.LittleEndian.Uint64(text[0:])^m.words[0])&m.masks[0]|
		(binary.LittleEndian.Uint64(text[8:])^m.words[1])&m.masks[1]|
		(binary.LittleEndian.Uint64(text[16:])^m.words[2])&m.masks[2]|
		(binary.LittleEndian.Uint64(text[24:])^m.words[3])&m.masks[3] == 0
}
