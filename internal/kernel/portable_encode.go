package kernel

import "encoding/binary"

// entryExcess is how far the store of an entry can reach past its output.
const entryExcess = 3

// encodePortable stores each byte's whole entry and steps by its length, so no
// branch depends on the data.
func encodePortable[T Text](dst []byte, src T, e *Encoder) (written, read int) {
	if n := len(src); 8 <= n && n <= 24 && n <= len(dst) {
		a, b, c := wordAt(src, 0), wordAt(src, (n-8)/2), wordAt(src, n-8)
		if e.single.countEight(a) == 0 && e.single.countEight(b)+e.single.countEight(c) == 0 {
			putWords(dst[:n], a, b, c, e.plusFrom[0], '+')
			return n, n
		}
	}
	if e.repairs {
		return repairPortable(dst, src, &e.entries)
	}
	entries, end := &e.entries, len(src)-entryExcess
	for ; read+64 < end && written+32 <= len(dst); read += 8 {
		in, out := src[read:read+8], (*[32]byte)(dst[written:])[:]
		n := putEntry(out, 0, entries[in[0]])
		n = putEntry(out, n, entries[in[1]])
		n = putEntry(out, n, entries[in[2]])
		n = putEntry(out, n, entries[in[3]])
		n = putEntry(out, n, entries[in[4]])
		n = putEntry(out, n, entries[in[5]])
		n = putEntry(out, n, entries[in[6]])
		written += int(putEntry(out, n, entries[in[7]]))
	}
	if read <= end && written+256+3 <= len(dst) {
		out, n := (*[256 + 3]byte)(dst[written:])[:], uint(0)
		for _, c := range []byte(src[read:end]) {
			n = putEntry(out, n&255, entries[c])
		}
		last := src[end : end+entryExcess]
		n = putExactly(out, n&255, entries[last[0]])
		n = putExactly(out, n&255, entries[last[1]])
		return written + int(putExactly(out, n&255, entries[last[2]])), len(src)
	}
	for ; read < end && written+4 <= len(dst); read++ {
		written = int(putEntry(dst, uint(written), entries[src[read]]))
	}
	for ; read < len(src) && written+entryLen(entries[src[read]]) <= len(dst); read++ {
		written = int(putExactly(dst, uint(written), entries[src[read]]))
	}
	return written, read
}

func repairPortable[T Text](dst []byte, src T, entries *[256]uint32) (written, read int) {
	const copiedPercent = '%' | 1<<24
	for ; read+entryExcess < len(src) && written+4 <= len(dst); read++ {
		in := src[read : read+3]
		entry := entries[in[0]]
		if uint16(in[0]^'%')|(HexValues[in[1]]|HexValues[in[2]])&NotHex == 0 {
			entry = copiedPercent
		}
		written = int(putEntry(dst, uint(written), entry))
	}
	for ; read < len(src); read++ {
		entry := entries[src[read]]
		if read+2 < len(src) && src[read] == '%' && HexPair(src[read+1], src[read+2]) < NotHex {
			entry = copiedPercent
		}
		if written+entryLen(entry) > len(dst) {
			break
		}
		written = int(putExactly(dst, uint(written), entry))
	}
	return written, read
}

func entryLen(entry uint32) int { return int(entry >> 24 & 3) }

// putEntry stores entry at out[n:] and returns where the next one goes. Its mask
// and its callers' fixed sizes let the compiler drop the bounds checks.
func putEntry(out []byte, n uint, entry uint32) uint {
	binary.LittleEndian.PutUint32(out[n:n+4], entry)
	return n + uint(entry>>24&3)
}

// putExactly is [putEntry] with no excess. For one byte of output, all three stores go to it.
func putExactly(out []byte, n uint, entry uint32) uint {
	escaped := uint(entry >> 25 & 1)
	out[n+2*escaped] = byte(entry >> 16)
	out[n+escaped] = byte(entry >> 8)
	out[n] = byte(entry)
	return n + 2*escaped + 1
}
