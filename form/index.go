package form

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/percent/percent/internal/query"
)

// An index says where the parsed pairs lie in their text. It is bytes so that it
// can share the text's allocation, which the collector need not scan.
//
// It starts with a one-byte digest of each key, which a look-up searches a vector
// at a time. Then come each pair's Start, KeyEnd and End, in four bytes each.
type index string

const (
	entryLen     = 3 * 4
	indexPerPair = 1 + entryLen
)

// appendIndex appends the index of pairs. Their text is src if that is not empty, and else buf.
func appendIndex(buf []byte, src string, pairs []query.Pair) []byte {
	textLen, n := len(buf), len(pairs)
	buf = slices.Grow(buf, indexPerPair*n)[:textLen+indexPerPair*n]
	digests, entries := buf[textLen:][:n], buf[textLen+n:]
	for i, p := range pairs {
		if src != "" {
			digests[i] = digest(src[p.Start:p.KeyEnd])
		} else {
			digests[i] = digest(buf[p.Start:p.KeyEnd])
		}
		entry := entries[entryLen*i:][:entryLen]
		binary.LittleEndian.PutUint64(entry, uint64(p.Start)|uint64(p.KeyEnd)<<32)
		binary.LittleEndian.PutUint32(entry[8:], uint32(p.End))
	}
	return buf
}

func digest[T string | []byte](key T) byte {
	if len(key) == 0 {
		return 0
	}
	return byte(len(key))*37 + key[0]*9 + key[len(key)-1]
}

func (x index) len() int { return int(uint(len(x)) / indexPerPair) }

// entries returns what follows the digests.
func (x index) entries() string { return string(x[x.len():]) }

// firstPair returns the pair whose entry starts entries.
func firstPair(entries string) query.Pair {
	e := []byte(entries[:entryLen]) // not a copy, as nothing writes to it
	key := binary.LittleEndian.Uint64(e)
	return query.Pair{Start: int(uint32(key)), KeyEnd: int(key >> 32), End: int(binary.LittleEndian.Uint32(e[8:]))}
}

// lookup returns the first value of key in text.
func (x index) lookup(text, key string) (value string, found bool) {
	n, wanted := x.len(), digest(key)
	for i := 0; i < n; i++ {
		skip := strings.IndexByte(string(x[i:n]), wanted)
		if skip < 0 {
			break
		}
		i += skip
		if p := firstPair(string(x[n+entryLen*i:])); p.Key(text) == key {
			return p.Value(text), true
		}
	}
	return "", false
}
