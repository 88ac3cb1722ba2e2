package table

import "bytes"

// Cut returns the length of the whole rows at the start of text, which starts
// at a row. It is 0 if the first row goes on. At the end of the input, all that
// is left is whole.
//
// Its time goes with the last row or so, but for one vector search for a quote.
func (l *Layout) Cut(text []byte) int {
	for {
		text = text[:lastIndex(text, l.lineEnd)+1]
		if !l.quotes {
			return len(text)
		}
		from, mayOpen := l.lastOutside(text)
		if !mayOpen {
			return len(text)
		}
		if cut := l.cutFrom(text, from); cut > 0 || from == 0 {
			return cut
		}
		text = text[:from]
	}
}

// lastOutside returns a late offset that is sure to be outside quotes, and
// whether a quote after it may open a cell and leave it open.
//
// An odd run of quotes that is not at the start of a cell either closes a quoted
// cell or is text in an unquoted one, so what follows is outside either way. An
// even run changes nothing.
func (d dialect) lastOutside(text []byte) (offset int, mayOpen bool) {
	for {
		end := lastIndex(text, '"') + 1
		if end == 0 {
			return 0, mayOpen
		}
		text = bytes.TrimRight(text[:end], `"`)
		if (end-len(text))%2 == 0 {
			continue
		}
		if !d.startsCell(text) {
			return end, mayOpen
		}
		mayOpen = true
	}
}

// cutFrom returns the end of the last whole row that ends after from, which is
// outside quotes, or 0. The text ends in a line end.
func (d dialect) cutFrom(text []byte, from int) (cut int) {
	at := from
	if from > 0 {
		for text[at] != d.separator && text[at] != d.lineEnd {
			at++
		}
	}
	for at < len(text) {
		row, whole := d.split(text, at, false, nil)
		if !whole {
			break
		}
		cut, at = row.next, row.next
	}
	return cut
}

// lastIndex is [bytes.LastIndexByte], which has no vector form, for a byte that may be far away.
func lastIndex(text []byte, c byte) int {
	const near, far = 128, 4096
	for end, step := len(text), near; end > 0; step = min(2*step, far) {
		start := max(end-step, 0)
		if bytes.IndexByte(text[start:end], c) >= 0 {
			return bytes.LastIndexByte(text[:end], c)
		}
		end = start
	}
	return -1
}
