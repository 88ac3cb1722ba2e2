// Package links finds the links of a document, and says where each one lies.
// It reads plain text, Markdown, HTML and XML, and never follows a link.
package links

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/percent/percent/internal/kernel"
)

// MaxSize is the most bytes that are held at once: a whole document of markup,
// or one word of plain text.
const MaxSize = 64 << 20

// A Link is one link, as its document's format means it: with no entities or
// backslash escapes left, and not resolved against any base.
type Link struct {
	URL string

	offset int // of its spelling in the text that places holds
	places *places
}

// A Place is a position in a document. Both numbers start at 1, and a column is
// a byte of UTF-8.
type Place struct{ Line, Column int }

// Place returns where the byte URL[i] is written. If an escape of the document's
// format comes before that byte, it returns where the link starts.
func (l Link) Place(i int) Place {
	if !strings.HasPrefix(l.places.text[l.offset:], l.URL[:i]) {
		i = 0
	}
	return l.places.at(l.offset + i)
}

// An Error says why the rest of a document could not be read. It never holds a link.
type Error struct {
	Place
	Err error
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %v", e.Line, e.Column, e.Err) }

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

// Scan calls visit for each link of a document in UTF-8, in order. A link and its
// URL last only for that call. The error is an [*Error].
func Scan(src io.Reader, format Format, visit func(Link)) error {
	s := &scanner{visit: visit}
	if format == Text {
		return s.streamText(src)
	}
	var content strings.Builder
	_, err := io.Copy(&content, io.LimitReader(src, MaxSize+1))
	switch s.text = content.String(); {
	case err != nil:
		return s.fail(len(s.text), err)
	case len(s.text) > MaxSize:
		return s.fail(0, fmt.Errorf("the document is over %d MiB; only plain text can be longer", MaxSize>>20))
	case isBinary(s.text):
		return s.fail(0, errBinary)
	case format == Markdown:
		return s.markdown(marksPerPiece)
	case format == HTML:
		return s.htmlDocument()
	}
	return s.xml()
}

var errBinary = errors.New("the file is not text, or is UTF-16 with no byte-order mark")

// isBinary takes the start of a file.
func isBinary(head string) bool { return strings.Contains(head[:min(len(head), 512)], "\x00") }

// A scanner holds a document, or the part of it that is being read.
type scanner struct {
	places
	visit func(Link)
}

func (s *scanner) fail(offset int, err error) error { return &Error{s.at(offset), err} }

// decodeFrom turns the document from start on into UTF-8, given its charset.
func (s *scanner) decodeFrom(start int, label string) error {
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return errors.New("the document's charset is unknown")
	}
	if name, _ := htmlindex.Name(encoding); strings.HasPrefix(name, "utf-") {
		return nil // UTF-16 has been decoded, or its name could not have been read
	}
	rest, err := encoding.NewDecoder().String(s.text[start:])
	s.text = s.text[:start] + rest
	return err
}

// found reports a link that markup has delimited, and that is written at offset.
// Like a browser, it ignores the white space around it and the line breaks in it.
func (s *scanner) found(url string, offset int) {
	url = strings.Trim(url, space)
	if kernel.Span(url, oneLine) < len(url) {
		url = strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(url)
	}
	if url != "" {
		s.visit(Link{url, offset, &s.places})
	}
}

const space = " \t\n\f\r"

var oneLine = kernel.NewClass(func(c byte) bool { return c != '\t' && c != '\n' && c != '\r' })
