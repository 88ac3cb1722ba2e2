package form

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/percent/percent/internal/query"
)

// Parsed pairs are packed into one string, so they take one allocation, which the
// collector need not scan. For n pairs it holds:
//
//	the decoded text
//	n digests: one byte for each key, which a look-up searches eight at a time
//	n entries: each pair's Start, KeyEnd and End in the text, in four bytes each
const (
	entryLen     = 3 * 4
	indexPerPair = 1 + entryLen
)

// appendIndex appends the digests and the entries to the text in which pairs lie.
func appendIndex(text []byte, pairs []query.Pair) []byte {
	n := len(pairs)
	packed := slices.Grow(text, indexPerPair*n)[:len(text)+indexPerPair*n]
	digests, entries := packed[len(text):][:n], packed[len(text)+n:]
	for i, p := range pairs {
		digests[i] = digest(text[p.Start:p.KeyEnd])
		entry := (*[entryLen]byte)(entries[entryLen*i:])
		binary.LittleEndian.PutUint64(entry[:], uint64(p.Start)|uint64(p.KeyEnd)<<32)
		binary.LittleEndian.PutUint32(entry[8:], uint32(p.End))
	}
	return packed
}

func digest[T string | []byte](key T) byte {
	if len(key) == 0 {
		return 0
	}
	return byte(len(key))*37 + key[0]*9 + key[len(key)-1]
}

// pairAt returns the pair whose entry is at an offset.
func pairAt(packed string, offset int) query.Pair {
	e := []byte(packed[offset : offset+entryLen]) // not a copy, as nothing writes to it
	key := binary.LittleEndian.Uint64(e)
	return query.Pair{Start: int(uint32(key)), KeyEnd: int(key >> 32), End: int(binary.LittleEndian.Uint32(e[8:]))}
}

// Lookup returns the first value of key, and whether there is one.
func (v Values) Lookup(key string) (string, bool) {
	n := int(v.parsed)
	entries := len(v.packed) - entryLen*n
	for i := v.candidate(0, digest(key)); i < n; i = v.candidate(i+1, digest(key)) {
		if p := pairAt(v.packed, entries+entryLen*i); p.Key(v.packed) == key {
			return p.Value(v.packed), true
		}
	}
	for _, p := range v.addedPairs() {
		if p.key == key {
			return p.value, true
		}
	}
	return "", false
}

// candidate returns the number of the first parsed pair from i on whose key has
// the given digest. If there is none, it returns v.parsed or more.
func (v Values) candidate(i int, wanted byte) int {
	const everyByte = 0x0101010101010101
	for digests := v.packed[len(v.packed)-indexPerPair*int(v.parsed):]; i < int(v.parsed); i += 8 {
		// The last word reaches into the entries, where a match is past the last pair.
		x := binary.LittleEndian.Uint64([]byte(digests[i:i+8])) ^ uint64(wanted)*everyByte
		if zeros := (x - everyByte) &^ x & (0x80 * everyByte); zeros != 0 {
			return i + bits.TrailingZeros64(zeros)/8
		}
	}
	return i
}
