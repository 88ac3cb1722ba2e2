package table

import (
	"bytes"
	"encoding/hex"
	"strings"

	"github.com/percent/percent/internal/escape"
)

// A line of the combined format, as Apache and nginx write it, has two fields that hold URLs:
//
//	host ident user [time] "GET target HTTP/1.1" status size "referrer" "agent"
const (
	targetColumn = iota
	referrerColumn
)

func (l *Layout) openCombined() error {
	l.names, l.width = []string{"target", "referrer"}, 2
	if l.options.Field == "" {
		return l.fieldNeeded(l.names, 0)
	}
	for _, name := range []*string{&l.options.Field, &l.options.Base} {
		if strings.EqualFold(*name, "referer") { // as HTTP spells it
			*name = "referrer"
		} else if _, isNumber := columnNumber(*name); isNumber {
			return errNoColumn(*name, l.names, 0)
		}
	}
	return l.findColumns(0)
}

func (s *Scanner) combinedRow() bool {
	l := s.layout
	if !s.takeLine() {
		return false
	}
	line := s.text[:s.End]

	// Apache writes an empty user as "", and S3 has more fields before the request.
	open := indexFrom(line, s.Start, '"')
	if !bytes.HasSuffix(line[s.Start:open], []byte("] ")) {
		open = quoteAfterTime(line, s.Start)
	}
	request, ok := logString(line, open)
	if !ok {
		s.Err = &Error{s.Start, `the line has no [time] "request", as the combined log format has`, "check --format"}
		return true
	}
	var cells [2]Cell
	if l.field == targetColumn || l.base == targetColumn {
		cells[targetColumn] = targetOf(line, request)
	}
	if l.field == referrerColumn || l.base == referrerColumn {
		referrer, ok := logString(line, indexFrom(line, request.End+1, '"'))
		if !ok {
			s.Err = &Error{Offset: s.End, Problem: "the line is too short: it ends before its referrer"}
			return true
		}
		cells[referrerColumn] = unlessDash(line, referrer)
	}
	s.Field = cells[l.field]
	if l.base >= 0 {
		s.Base = cells[l.base]
	}
	return true
}

// quoteAfterTime returns the offset of the first quote that starts a field after a ']', or len(line).
func quoteAfterTime(line []byte, start int) int {
	timeEnd := indexFrom(line, start, ']')
	if i := bytes.Index(line[timeEnd:], []byte(` "`)); i >= 0 {
		return timeEnd + i + 1
	}
	return len(line)
}

// logString reads the quoted string at open, in which a backslash escapes the next byte.
func logString(line []byte, open int) (_ Cell, ok bool) {
	for end := open; end < len(line); {
		end = indexFrom(line, end+1, '"')
		backslashes := 0
		for line[end-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 && end < len(line) {
			return Cell{Start: open + 1, End: end, escaped: bytes.IndexByte(line[open:end], '\\') >= 0}, true
		}
	}
	return Cell{}, false
}

// targetOf cuts the method and the version off a request line. What is no
// request, such as "-" or the start of a TLS handshake, has no target.
func targetOf(line []byte, request Cell) Cell {
	target := request
	for target.Start < target.End && isMethodByte(line[target.Start]) {
		target.Start++
	}
	if target.Start == request.Start || line[target.Start] != ' ' {
		return Cell{}
	}
	target.Start = skipSpaces(line, target.Start)
	last := target.End
	for last > target.Start && line[last-1] != ' ' {
		last--
	}
	switch {
	case bytes.HasPrefix(line[last:], []byte("HTTP/")):
		for target.End = last; target.End > target.Start && line[target.End-1] == ' '; {
			target.End--
		}
	case line[target.Start] != '/': // HTTP/0.9 has no version, and only a path
		return Cell{}
	}
	return target
}

func isMethodByte(c byte) bool {
	return escape.IsLetter(c) || c == '-' || c == '_'
}

// unlessDash returns no cell for the "-" that a log has in place of a value.
func unlessDash(text []byte, cell Cell) Cell {
	if cell.End == cell.Start+1 && text[cell.Start] == '-' {
		return Cell{}
	}
	return cell
}

// appendUnescaped appends text with the log's backslash escapes undone.
func appendUnescaped(dst, text []byte) []byte {
	for {
		i := indexFrom(text, 0, '\\')
		dst = append(dst, text[:i]...)
		if i == len(text) {
			return dst
		}
		c, n := logEscape(text[i:])
		dst, text = append(dst, c), text[i+n:]
	}
}

// logEscape reads the escape at the start of text, which is a backslash, and
// returns its byte and its length. nginx writes \xHH alone; Apache also has \",
// \\ and C's letters. A backslash that starts no escape stands for itself.
func logEscape(text []byte) (c byte, n int) {
	var value [1]byte
	if len(text) >= 4 && text[1] == 'x' {
		if _, err := hex.Decode(value[:], text[2:4]); err == nil {
			return value[0], 4
		}
	}
	if len(text) >= 2 {
		if i := strings.IndexByte(`"\bnrtv`, text[1]); i >= 0 {
			return "\"\\\b\n\r\t\v"[i], 2
		}
	}
	return '\\', 1
}
