package kernel

func spanPathPortable[T Text](src T, class *Class) int {
	if len(src) == 0 || !class.Has(src[0]) {
		return 0
	}
	for i := 1; i < len(src); {
		// A word may overlap the one before it, so that few bytes are read singly.
		if at := min(i, len(src)-8); at > 0 && isOrdinaryPath(wordAt(src, at-1), wordAt(src, at), class) {
			i = at + 8
			continue
		}
		for end := min(i+8, len(src)); i < end; i++ {
			if c := src[i]; !class.Has(c) || src[i-1] == '/' && (c == '.' || c == '%') {
				return i
			}
		}
	}
	return len(src)
}

// isOrdinaryPath reports whether [SpanPath] passes over all of word. It may say
// no in error. Each byte of before is the one that precedes that of word.
func isOrdinaryPath(before, word uint64, class *Class) bool {
	const sameInDotAndPercent = 0xFF &^ ('.' ^ '%')
	zeroAtStops := (before ^ '/'*everyByte) | (word^'.'*everyByte)&(sameInDotAndPercent*everyByte)
	return (zeroAtStops-everyByte)&^zeroAtStops&highBits == 0 && class.countEight(word) == 0
}
