package table

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A path leads from a row to a value. An empty one is the row itself.
type path []step

// A step is a member's key, which for an array has to be an index.
type step struct {
	key   string
	index int // -1 if key is none
}

// parsePath reads a JSON Pointer (RFC 6901) or, without a leading slash, one key.
func parsePath(field string) (p path) {
	if !strings.HasPrefix(field, "/") {
		return path{{field, -1}}
	}
	for key := range jsontext.Pointer(field).Tokens() {
		index, err := strconv.Atoi(key)
		if err != nil || strconv.Itoa(index) != key {
			index = -1
		}
		p = append(p, step{key, index})
	}
	return p
}

// The places of the field and the base in a layout's paths.
const (
	fieldPath = iota
	basePath
	addedPaths
)

func (l *Layout) openJSON(text []byte, atEOF bool) error {
	if len(l.options.Added) > maxPaths-addedPaths {
		return &Error{Problem: fmt.Sprintf("at most %d fields can be added to a JSON row", maxPaths-addedPaths)}
	}
	first := bytes.TrimLeft(text, " \t\r\n")
	offset := len(text) - len(first)
	first, _, ended := bytes.Cut(first, []byte{l.lineEnd})
	if !ended && !atEOF {
		return ErrShortHead
	}
	l.names, l.finder = topKeys(first), newStringEndFinder()
	l.paths = []path{parsePath(l.options.Field), parsePath(l.options.Base)}
	for _, name := range l.options.Added {
		l.paths = append(l.paths, path{{name, -1}})
	}
	switch {
	case bytes.IndexByte(first, 0) >= 0:
		return &Error{offset, "the line is not JSON", hintNotText}
	case l.options.Field != "":
	case len(l.names) == 1:
		l.paths[fieldPath] = path{{l.names[0], -1}}
	case len(l.names) > 1:
		return l.fieldNeeded(l.names, offset)
	default:
		l.paths[fieldPath] = nil
	}
	return nil
}

// topKeys returns the keys of an object, as far as it is sound.
func topKeys(row []byte) (keys []string) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(row), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if open, err := decoder.ReadToken(); err != nil || open.Kind() != '{' {
		return nil
	}
	for len(keys) < maxColumns {
		key, err := decoder.ReadToken()
		if err != nil || key.Kind() != '"' {
			break
		}
		keys = append(keys, key.String())
		if decoder.SkipValue() != nil {
			break
		}
	}
	return keys
}

// Unseen returns the warning for an input in which no row had the field.
// It is nil unless the format lets a row leave a field out.
func (l *Layout) Unseen() *Error {
	if len(l.paths) == 0 || len(l.names) == 0 {
		return nil
	}
	return &Error{
		Problem: "no row has text in the field " + showName(l.options.Field),
		Hint:    "the first row has the keys " + listNames(l.names) + "; a key's case matters, and a nested one is written /outer/inner",
	}
}

func (s *Scanner) jsonRow() bool {
	l, w := s.layout, &s.json
	if !s.takeLine() {
		return false
	}
	live := uint64(1)<<len(l.paths) - 1
	if l.options.Base == "" {
		live &^= 1 << basePath
	}
	w.text = s.text[:s.End]
	if s.Err = w.walk(s.Start, live); s.Err != nil {
		return true
	}
	if w.found>>addedPaths != 0 {
		s.Err = &Error{s.Start, "the row already has a key with the new field's name", "choose another with --into"}
		return true
	}
	if value := w.values[fieldPath]; l.options.Objects && w.has(fieldPath) && w.text[value.Start] == '{' {
		s.Field = Cell{Start: value.Start, End: value.End}
	} else {
		s.Field, s.Err = w.stringAt(fieldPath)
	}
	if s.Err == nil && w.has(basePath) {
		s.Base, s.Err = w.stringAt(basePath)
	}
	if len(l.paths) > addedPaths && s.Err == nil {
		s.findJSONTail()
	}
	return true
}

// findJSONTail puts new members right after the last one, before any spaces.
func (s *Scanner) findJSONTail() {
	const space = " \t\r"
	row := bytes.TrimRight(s.text[:s.End], space)
	if row[len(row)-1] != '}' {
		s.Err = &Error{s.Start, "the row is not an object, so no field can be added to it", "use --only"}
	}
	s.Tail = len(bytes.TrimRight(row[:len(row)-1], space))
}

// has reports whether a path led to a value in the row.
func (w *jsonWalker) has(which int) bool { return w.found&(1<<which) != 0 }

// stringAt returns the text of the string that a path led to. It is empty if the value is missing or null.
func (w *jsonWalker) stringAt(which int) (Cell, *Error) {
	value := w.values[which]
	switch {
	case !w.has(which), w.text[value.Start] == 'n':
		return Cell{}, nil
	case w.text[value.Start] == '"':
		return Cell{Start: value.Start + 1, End: value.End - 1, Quoted: true, escaped: value.escaped}, nil
	case w.text[value.Start] == '{', w.text[value.Start] == '[':
		return Cell{}, &Error{value.Start, "the field is not a string", "reach into it with a JSON Pointer, as in --field /request/url or /links/0"}
	}
	return Cell{}, &Error{Offset: value.Start, Problem: "the field is not a string"}
}
