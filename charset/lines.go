package charset

import (
	"bytes"
	"sync"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
	"github.com/percent/percent/internal/kernel"
)

// groupLen is how much text is tried at a time, in whole lines.
const groupLen = 2 << 10

// AppendReadableLines is [Charset.AppendReadable] for each line of src. The line
// feeds between them are copied. It is faster than a call for each line.
func (c *Charset) AppendReadableLines(dst, src []byte) []byte {
	if c.scheme == schemeUTF8 || c.scheme == schemeUTF16 {
		return percent.AppendReadableLines(dst, src)
	}
	var scratch [groupLen*growth + excess]byte
	for len(src) > 0 {
		end := len(src)
		if end > groupLen {
			end = bytes.LastIndexByte(src[:groupLen], '\n') + 1
		}
		if text, ok := c.decodeIfReadable(scratch[:0], src[:end]); ok {
			dst, src = append(dst, text...), src[end:]
			continue
		}
		for rest := len(src) - max(end, 1); len(src) > rest; {
			line, after, found := bytes.Cut(src, []byte("\n"))
			if dst, src = c.AppendReadable(dst, line), after; found {
				dst = append(dst, '\n')
			}
		}
	}
	return dst
}

// decodeIfReadable is for lines that are full of escapes. If none has to stay, plain
// decoding gives their readable form, several times faster.
func (c *Charset) decodeIfReadable(dst, src []byte) (text []byte, ok bool) {
	if c.scheme != schemeASCII || bytes.Count(src, []byte("%")) <= len(src)/64 || !escape.IsASCII(src) {
		return nil, false
	}
	text, err := c.AppendDecode(dst, src, percent.Strict)
	classes := delimiterClasses()
	return text, err == nil && kernel.Count(src, classes.inSource) == kernel.Count(text, classes.inText) && escape.IsShownInLines(text)
}

// Outside these classes are the bytes that are copied when raw, but never decoded. So
// the two counts are equal only if no escape became one. The source's count leaves out
// '%', and the backslash, which can be the second byte of a character.
var delimiterClasses = sync.OnceValue(func() (classes struct{ inSource, inText *kernel.Class }) {
	classes.inSource = kernel.NewClass(func(c byte) bool { return c != '"' && c != '\t' && c != '\n' })
	classes.inText = kernel.NewClass(func(c byte) bool { return classes.inSource.Has(c) && c != '%' && c != '\\' })
	return classes
})
