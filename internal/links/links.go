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
	// LegacyQuery is set on a page that is not in UTF-8, where a browser writes a
	// query in the page's charset.
	LegacyQuery bool

	offset int // of its spelling in the text that places holds
	places *places
}

// A Place is a position in a document. Both numbers start at 1, and a column is
// a byte of UTF-8.
type Place struct{ Line, Column int }

// Place returns where the byte URL[i] is written. If that is hidden by an unusual
// escape of the document's format, it returns where the link starts.
func (l Link) Place(i int) Place {
	written := l.places.text[l.offset:]
	if i == 0 || strings.HasPrefix(written, l.URL) {
		return l.places.at(l.offset + i)
	}
	for _, c := range []byte(l.URL[:i]) {
		switch {
		case c == '&' && strings.HasPrefix(written, "&amp;"):
			written = written[len("&amp;"):]
		case written != "" && written[0] == c:
			written = written[1:]
		case len(written) > 1 && written[0] == '\\' && written[1] == c:
			written = written[2:]
		default:
			return l.places.at(l.offset)
		}
	}
	return l.places.at(len(l.places.text) - len(written))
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
	if format == Text || format == ASCIIDoc {
		return s.streamText(src, format)
	}
	content, err := io.ReadAll(io.LimitReader(src, MaxSize+1))
	s.text = withLineFeeds(kernel.String(content))
	switch {
	case err != nil:
		return s.fail(len(s.text), err)
	case len(s.text) > MaxSize:
		return s.fail(0, fmt.Errorf("the document is over %d MiB; only plain text can be longer", MaxSize>>20))
	case isBinary(s.text):
		return s.fail(0, errBinary)
	case format == Markdown || format == MDX:
		s.markdown(format, marksPerPiece)
		return nil
	case format == HTML:
		return s.htmlDocument()
	}
	return s.xml()
}

// withLineFeeds gives text the usual line ends if it has only carriage returns.
func withLineFeeds(text string) string {
	if strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\r", "\n")
}

var errBinary = errors.New("the file is not text, or is UTF-16 with no byte-order mark")

// isBinary takes the start of a file.
func isBinary(head string) bool { return strings.Contains(head[:min(len(head), 512)], "\x00") }

// A scanner holds a document, or the part of it that is being read.
type scanner struct {
	places
	visit    func(Link)
	isLegacy bool
}

func (s *scanner) fail(offset int, err error) error { return &Error{s.at(offset), err} }

// decodeFrom turns the document from start on into UTF-8, given its charset.
func (s *scanner) decodeFrom(start int, label string) error {
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return errors.New("the document's charset is unknown")
	}
	if !isLegacy(label) {
		return nil
	}
	rest, err := encoding.NewDecoder().String(s.text[start:])
	s.text = s.text[:start] + rest
	return err
}

// isLegacy reports whether a charset is not Unicode's. A document in UTF-16 has
// been decoded already, or its label could not have been read.
func isLegacy(label string) bool { return !strings.HasPrefix(strings.ToLower(label), "utf") }

// found reports a link that markup has delimited, and that is written at offset.
// Like a browser, it ignores the white space around it and the line breaks in it.
func (s *scanner) found(url string, offset int) {
	url = strings.Trim(url, space)
	if kernel.Span(url, oneLine) < len(url) {
		url = withoutBreaks.Replace(url)
	}
	if url != "" {
		s.visit(Link{url, s.isLegacy, offset, &s.places})
	}
}

const space = " \t\n\f\r"

var (
	oneLine       = allBut("\t\n\r")
	withoutBreaks = strings.NewReplacer("\t", "", "\n", "", "\r", "")
)

// allBut returns the class of the bytes that are not in stops.
func allBut(stops string) *kernel.Class {
	return kernel.NewClass(func(c byte) bool { return strings.IndexByte(stops, c) < 0 })
}
