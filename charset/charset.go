// Package charset reads and writes escapes whose bytes are not UTF-8: those of
// the legacy charsets of the WHATWG Encoding Standard, and those of JavaScript's
// escape function.
//
// Nothing is guessed and nothing becomes U+FFFD. A character that the charset
// lacks, or bytes that it cannot decode, are a [*percent.SyntaxError] whose
// Offset counts bytes of the input.
//
// The Append forms write only what they append.
package charset

import (
	"errors"
	"strings"
	"sync"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
)

var (
	// ErrUnknown means that a label names no charset that can be used.
	ErrUnknown = errors.New("unknown charset")

	// ErrUnmappable means that the charset lacks a character of the text.
	ErrUnmappable = errors.New("the character is not in the charset")

	// ErrUndecodable means that the bytes spell no character of the charset.
	ErrUndecodable = errors.New("the bytes are not valid in the charset")

	// ErrMixed means that unescaped text starts as UTF-8 and does not go on so.
	ErrMixed = errors.New("the unescaped text is only partly UTF-8")

	// ErrInvalidText means that the text to be encoded is not valid UTF-8.
	ErrInvalidText = errors.New("the text is not valid UTF-8")
)

// A Charset converts between text and the bytes behind its escapes. Get one from
// [Lookup]. It is immutable and safe for concurrent use.
type Charset struct {
	name    string
	scheme  scheme
	table   func() *table // for ISO-2022-JP, that of EUC-JP; nil for UTF-8
	browser bool
}

// A scheme is a way of laying characters out in bytes.
type scheme uint8

const (
	schemeUTF8 scheme = iota
	schemeUTF16
	schemeASCII // ASCII is itself, and every other character starts with a high byte
	schemeISO2022JP
)

// Names returns the name of each charset, in the Encoding Standard's order.
func Names() []string {
	return strings.Fields(`utf-8 ibm866 iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6
		iso-8859-7 iso-8859-8 iso-8859-8-i iso-8859-10 iso-8859-13 iso-8859-14 iso-8859-15
		iso-8859-16 koi8-r koi8-u macintosh windows-874 windows-1250 windows-1251 windows-1252
		windows-1253 windows-1254 windows-1255 windows-1256 windows-1257 windows-1258
		x-mac-cyrillic gbk gb18030 big5 euc-jp iso-2022-jp shift_jis euc-kr utf-16be utf-16le
		x-user-defined`)
}

var charsets = sync.OnceValue(func() map[string]*Charset {
	byName := make(map[string]*Charset)
	for _, name := range Names() {
		c := &Charset{name: name, scheme: schemeASCII, table: sync.OnceValue(func() *table { return newTable(name) })}
		switch name {
		case "utf-8":
			c.scheme, c.table = schemeUTF8, nil
		case "utf-16be", "utf-16le":
			c.scheme = schemeUTF16
		case "iso-2022-jp":
			c.scheme, c.table = schemeISO2022JP, byName["euc-jp"].table
		}
		byName[name] = c
	}
	return byName
})

// Lookup returns the charset for one of the Encoding Standard's labels, in any
// case. As in a browser, "latin1" and "ascii" mean windows-1252.
//
// The error is [ErrUnknown]. The labels of the standard's "replacement"
// encoding, such as "iso-2022-kr", get it too: they can decode nothing.
func Lookup(label string) (*Charset, error) {
	if encoding, err := htmlindex.Get(label); err == nil {
		if name, _ := htmlindex.Name(encoding); charsets()[name] != nil {
			return charsets()[name], nil
		}
	}
	return nil, ErrUnknown
}

// String returns the charset's name, one of [Names].
func (c *Charset) String() string { return c.name }

// Browser returns a charset that encodes as a browser submits a form. A
// character that c lacks is no error: it becomes the reference "&#NNN;", escaped
// as "%26%23NNN%3B" whatever the set. The receiver cannot tell that from the same
// text typed out. UTF-16 gives way to UTF-8.
func (c *Charset) Browser() *Charset {
	if c.scheme == schemeUTF16 {
		return charsets()["utf-8"]
	}
	browser := *c
	browser.browser = true
	return &browser
}

const (
	pieceLen      = 1024 // how many of the charset's bytes are held on the stack at a time
	shortPieceLen = 128  // the same for a short input, since a large buffer takes time to clear
)

// A buffer is where a string form builds its result, so that it allocates only that.
type buffer [32 << 10]byte

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// build makes a string form of an Append form, whose result likely has at most size bytes.
func build(size int, appendResult func(dst []byte) ([]byte, error)) (string, error) {
	pooled, _ := buffers.Get().(*buffer)
	defer buffers.Put(pooled)
	dst := pooled[:0]
	if size > cap(dst) {
		dst = kernel.Uncleared(size)[:0]
	}
	dst, err := appendResult(dst)
	if err != nil {
		return "", err
	}
	return string(dst), nil
}

func syntaxError(offset int, err error) error {
	return &percent.SyntaxError{Offset: int64(offset), Err: err}
}

// shifted adds to the offset of err, if it has one.
func shifted(err error, by int64) error {
	if fault, ok := errors.AsType[*percent.SyntaxError](err); ok {
		fault.Offset += by
	}
	return err
}
