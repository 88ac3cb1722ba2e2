package query

// A Label is a key and its '=', made ready to be written many times.
type Label struct {
	text   string
	padded [16]byte
}

// NewLabel returns the label of a key that needs no escapes.
func NewLabel(key string) Label {
	l := Label{text: key + "="}
	copy(l.padded[:], l.text)
	return l
}

// Overwrite appends the label to a buffer of the caller's own, whose spare
// capacity it may write over. One wide store is faster than a call to copy.
func (l *Label) Overwrite(buf []byte) []byte {
	if n := len(buf); len(l.text) <= len(l.padded) && cap(buf)-n >= len(l.padded) {
		*(*[16]byte)(buf[n : n+16]) = l.padded
		return buf[:n+len(l.text)]
	}
	return append(buf, l.text...)
}
