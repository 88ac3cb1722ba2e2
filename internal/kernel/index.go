package kernel

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// An Index is a text and the pairs that lie in it. It is one string, so it takes one
// allocation, which the collector need not scan. For n pairs the string holds:
//
//	the text
//	n digests: one byte for each key, which a look-up searches eight at a time
//	n entries: each pair's Start, KeyEnd and End, in four bytes each
//	n itself, in four bytes
//
// [NewIndex] checks the offsets, so the methods read without checks. The zero value is empty.
type Index struct{ packed string }

const indexEntryLen, indexCountLen = 3 * 4, 4

// IndexLen returns how many bytes [NewIndex] appends for n pairs.
func IndexLen(n int) int { return (1+indexEntryLen)*n + indexCountLen }

// NewIndex takes over text, which is shorter than 2 GiB, and its spare capacity.
func NewIndex(text []byte, pairs []Pair) Index {
	n := len(pairs)
	packed := slices.Grow(text, IndexLen(n))[:len(text)+IndexLen(n)]
	for i, at := 0, len(text)+n; i < n; i, at = i+1, at+indexEntryLen {
		p, entry := &pairs[i], packed[at:at+indexEntryLen:at+indexEntryLen]
		if uint(p.Start) > uint(p.KeyEnd) || uint(p.KeyEnd) > uint(p.End) || uint(p.End) > uint(len(text)) {
			panic("kernel: a pair lies outside its text")
		}
		binary.LittleEndian.PutUint32(entry, uint32(p.Start))
		binary.LittleEndian.PutUint32(entry[4:], uint32(p.KeyEnd))
		binary.LittleEndian.PutUint32(entry[8:], uint32(p.End))
	}
	binary.LittleEndian.PutUint32(packed[len(packed)-indexCountLen:], uint32(n))
	// The text is read last, as it may still be on its way to memory.
	for i, digests := 0, packed[len(text):][:n]; i < n; i++ {
		digests[i] = 0
		if p := &pairs[i]; p.Start < p.KeyEnd {
			digests[i] = digest(p.KeyEnd-p.Start, text[p.Start], text[p.KeyEnd-1])
		}
	}
	return Index{String(packed)}
}

// digest sums up a key that is not empty. That of the empty key is zero.
func digest(length int, first, last byte) byte { return byte(length)*37 + first*9 + last }

// Len returns the number of pairs.
func (x Index) Len() int {
	if x.packed == "" {
		return 0
	}
	return int(load32(x.packed, len(x.packed)-indexCountLen))
}

// All yields each key and its value, in order.
func (x Index) All() iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for entry := x.entry(x.Len()); entry < x.entry(0); entry += indexEntryLen {
			if !yield(x.keyAt(entry), x.valueAt(entry)) {
				return
			}
		}
	}
}

// Unpack returns what [NewIndex] was given, with the pairs appended to dst.
func (x Index) Unpack(dst []Pair) (text string, pairs []Pair) {
	if x.packed == "" {
		return "", dst
	}
	for entry := x.entry(x.Len()); entry < x.entry(0); entry += indexEntryLen {
		dst = append(dst, Pair{int(load32(x.packed, entry)), int(load32(x.packed, entry+4)), int(load32(x.packed, entry+8))})
	}
	return x.packed[:len(x.packed)-IndexLen(x.Len())], dst
}

// entry returns the offset of an entry, where the last is number one.
func (x Index) entry(fromLast int) int { return len(x.packed) - indexCountLen - indexEntryLen*fromLast }

func (x Index) keyAt(entry int) string {
	return slice(x.packed, int(load32(x.packed, entry)), int(load32(x.packed, entry+4)))
}

func (x Index) valueAt(entry int) string {
	end := int(load32(x.packed, entry+8))
	return slice(x.packed, min(int(load32(x.packed, entry+4))+len("="), end), end)
}

// Lookup returns the first value of key, and whether there is one. It calls nothing,
// so all that it needs stays in registers.
func (x Index) Lookup(key string) (string, bool) {
	var wanted uint64
	if key != "" {
		wanted = uint64(digest(len(key), key[0], key[len(key)-1])) * everyByte
	}
	left := x.Len()
	for entries := x.entry(left); left > 0; left-- {
		// The last word reaches into the entries, where a match is past the last pair.
		word := load64(x.packed, entries-left) ^ wanted
		zeros := (word - everyByte) &^ word & highBits
		if zeros == 0 {
			left -= 7
			continue
		}
		if left -= bits.TrailingZeros64(zeros) / 8; left <= 0 {
			break
		}
		entry := x.entry(left)
		have, n := x.keyAt(entry), len(key)
		switch {
		case len(have) != n:
			continue
		case n < 4:
			if n > 0 && (have[0] != key[0] || have[n/2] != key[n/2] || have[n-1] != key[n-1]) {
				continue
			}
		case n <= 8:
			if load32(have, 0) != load32(key, 0) || load32(have, n-4) != load32(key, n-4) {
				continue
			}
		default:
			for n > 8 && load64(have, n-8) == load64(key, n-8) {
				n -= 8
			}
			if n > 8 || load64(have, 0) != load64(key, 0) {
				continue
			}
		}
		return x.valueAt(entry), true
	}
	return "", false
}
