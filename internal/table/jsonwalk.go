package table

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

const (
	maxPaths = 63    // each has a bit in a mask
	maxDepth = 10000 // as in encoding/json
)

// A jsonWalker checks one row against RFC 8259, and notes the values that its
// paths lead to. It skips the inside of a string by the block's marks, which
// makes it several times as fast as a general decoder. It lets bytes that are
// not UTF-8 pass, since they may be in a field that nobody asked for.
//
// Its methods take the offset of a value, and return the offset after it. After
// a fault they return one past the end of the text, where all of them fail.
type jsonWalker struct {
	text  []byte         // ends with the row
	marks []kernel.Masks // of all the block
	paths []path

	found   uint64 // a bit for each path
	values  [addedPaths]Cell
	escaped bool // the last string has an escape
	err     *Error
	key     []byte

	members []member // of the rows before, in their order
	member  uint     // how many the row has had so far
}

// newStringEndFinder returns what finds the bytes that a string's plain text stops at.
func newStringEndFinder() *kernel.Finder {
	stops := []byte(`"\`)
	for c := range byte(' ') {
		stops = append(stops, c)
	}
	return kernel.NewFinder(string(stops), "", "")
}

func (w *jsonWalker) reset(l *Layout, block []byte) {
	words := len(block)/kernel.MaskLen + 1
	w.paths, w.marks = l.paths, slices.Grow(w.marks[:0], words)[:words]
	for at, text := 0, kernel.String(block); at < len(text); {
		at += kernel.Find(w.marks[at/kernel.MaskLen:], text[at:], l.finder)
	}
	w.members = append(w.members[:0], make([]member, maxMembers)...)
}

func (w *jsonWalker) walk(start int, live uint64) *Error {
	w.found, w.err, w.member = 0, nil, 0
	if end := w.space(w.value(w.space(start), 0, live)); end < len(w.text) {
		w.err = &Error{end, "the line goes on after its JSON value", hintOneValue}
	}
	return w.err
}

const hintOneValue = "each line must be one whole value; `jq -c '.[]'` writes an array that way"

func (w *jsonWalker) fail(at int, cause string) int {
	if at >= len(w.text) {
		return w.stop(&Error{len(w.text), "the line ends inside its JSON value", hintOneValue})
	}
	return w.stop(&Error{Offset: at, Problem: "the line is not valid JSON: " + cause})
}

func (w *jsonWalker) stop(err *Error) int {
	if w.err == nil {
		w.err = err
	}
	return len(w.text) + 1
}

// peek returns zero, which no token starts with, past the end.
func (w *jsonWalker) peek(at int) byte {
	if uint(at) < uint(len(w.text)) {
		return w.text[at]
	}
	return 0
}

func (w *jsonWalker) space(at int) int {
	for text := w.text; uint(at) < uint(len(text)); at++ {
		if c := text[at]; c > ' ' || c != ' ' && c != '\t' && c != '\r' {
			break
		}
	}
	return at
}

// value reads any value. Live has a bit for each path that leads to it or through it.
func (w *jsonWalker) value(at, depth int, live uint64) (end int) {
	var arrived uint64
	for rest := live; rest != 0; rest &= rest - 1 {
		if len(w.paths[bits.TrailingZeros64(rest)]) == depth {
			arrived |= rest & -rest
		}
	}
	switch c := w.peek(at); {
	case c == '"':
		end = w.string(at)
	case (c == '{' || c == '[') && depth == maxDepth:
		end = w.stop(&Error{Offset: at, Problem: "the JSON is nested more than 10,000 deep"})
	case c == '{':
		end = w.object(at, depth, live&^arrived)
	case c == '[':
		end = w.array(at, depth, live&^arrived)
	default:
		end = w.scalar(at)
	}
	if arrived == 0 {
		return end
	}
	if arrived&w.found != 0 {
		return w.stop(&Error{at, "the row has the field's key twice", "keep one of them"})
	}
	w.found |= arrived
	for which := range w.values {
		if arrived&(1<<which) != 0 {
			w.values[which] = Cell{Start: at, End: end, escaped: w.escaped}
		}
	}
	return end
}

func (w *jsonWalker) object(at, depth int, live uint64) int {
	for place := (place{depth, live, true}); ; place.first = false {
		known := &w.members[w.member%maxMembers]
		if known.place != place || !known.startsText(w.text, at) {
			end := at
			if place.first {
				end++
			}
			end = w.space(end)
			if w.peek(end) == '}' {
				return end + 1
			}
			if !w.learn(known, at, place) {
				return len(w.text) + 1
			}
		}
		w.member++
		at = w.space(at + known.size)
		if known.inner == 0 && w.peek(at) == '"' {
			at = w.string(at)
		} else {
			at = w.value(at, depth+1, known.inner)
		}
	}
}

// learn reads what comes before a member's value, and reports whether it is sound.
func (w *jsonWalker) learn(m *member, start int, p place) bool {
	open := w.space(start)
	if !p.first && w.peek(open) != ',' {
		w.fail(open, "a comma or a } is missing")
		return false
	}
	open = w.space(open + 1)
	if w.peek(open) != '"' {
		w.fail(open, "a key in double quotes is missing, or a comma is one too many")
		return false
	}
	end := w.string(open)
	colon := w.space(end)
	if w.peek(colon) != ':' {
		w.fail(colon, "a colon is missing")
		return false
	}
	m.remember(w.text[start:colon+1], p)
	key := w.text[open+1 : end-1]
	if w.escaped && p.live != 0 {
		w.key, _ = jsontext.AppendUnquote(w.key[:0], w.text[open:end]) // a faulty key matches no path
		key = w.key
	}
	for rest := p.live; rest != 0; rest &= rest - 1 {
		if w.paths[bits.TrailingZeros64(rest)][p.depth].key == string(key) {
			m.inner |= rest & -rest
		}
	}
	return true
}

func (w *jsonWalker) array(at, depth int, live uint64) int {
	at = w.space(at + 1)
	if w.peek(at) == ']' {
		return at + 1
	}
	for index := 0; ; index++ {
		var inner uint64
		for rest := live; rest != 0; rest &= rest - 1 {
			if w.paths[bits.TrailingZeros64(rest)][depth].index == index {
				inner |= rest & -rest
			}
		}
		at = w.space(w.value(at, depth+1, inner))
		if w.peek(at) == ']' {
			return at + 1
		} else if w.peek(at) != ',' {
			return w.fail(at, "a comma or a ] is missing")
		}
		at = w.space(at + 1)
	}
}

func (w *jsonWalker) string(open int) int {
	w.escaped = false
	for at := open + 1; at < len(w.text); {
		stops := w.marks[at>>6][0] >> (uint(at) & 63)
		if stops == 0 {
			at = at | 63 + 1
			continue
		}
		at += bits.TrailingZeros64(stops)
		switch w.peek(at) {
		case '"':
			return at + 1
		case '\\':
			at, w.escaped = w.escape(at), true
		default:
			return w.fail(at, "a string has a control character that is not escaped")
		}
	}
	return w.fail(len(w.text), "")
}

func (w *jsonWalker) escape(at int) int {
	switch w.peek(at + 1) {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return at + 2
	case 'u':
		for i := at + 2; i < at+6; i++ {
			if !escape.IsHex(w.peek(i)) {
				return w.fail(i, `\u is not followed by four hex digits`)
			}
		}
		return at + 6
	}
	return w.fail(at+1, "a backslash starts no escape")
}

// scalar reads a number, true, false or null.
func (w *jsonWalker) scalar(at int) int {
	if w.peek(at) > '9' {
		for _, word := range [...]string{"null", "true", "false"} {
			if bytes.HasPrefix(w.text[at:], []byte(word)) {
				return at + len(word)
			}
		}
	}
	if w.peek(at) == '-' {
		at++
	}
	if w.peek(at) == '0' {
		at++
	} else {
		at = w.digits(at)
	}
	if w.peek(at) == '.' {
		at = w.digits(at + 1)
	}
	if w.peek(at)|0x20 == 'e' {
		at++
		if w.peek(at) == '+' || w.peek(at) == '-' {
			at++
		}
		at = w.digits(at)
	}
	return at
}

// digits reads one or more.
func (w *jsonWalker) digits(start int) int {
	at := start
	for escape.IsDigit(w.peek(at)) {
		at++
	}
	if at == start {
		return w.fail(at, "this is no string, number, object, array, true, false or null")
	}
	return at
}
