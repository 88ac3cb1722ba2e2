package charset

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/escape"
)

// DecodeKeepingStream is [Charset.DecodeStream], but it copies the escapes of the
// ASCII characters that kept keeps, as [percent.DecodeKeeping] does. An escape that
// is the rest of a character, as "%5C" is in Shift_JIS's "%83%5C", is decoded with it.
//
// In ISO-2022-JP and UTF-16 any byte can start a character, so for those it returns
// an error that wraps [errors.ErrUnsupported].
func (c *Charset) DecodeKeepingStream(kept *percent.Set, mode percent.Mode) (Stream, error) {
	if c.scheme == schemeISO2022JP || c.scheme == schemeUTF16 {
		return nil, fmt.Errorf("keeping escapes in %v: %w", c, errors.ErrUnsupported)
	}
	d := c.newDecoder(mode)
	return func(dst, src []byte, last bool) (_ []byte, read int, err error) {
		for from := 0; ; {
			start, end := read, nextKept(kept, src, from)
			dst, read, err = d.step(dst, src[start:end], last || end < len(src))
			read, from = start+read, end+escape.Len
			switch {
			case end < len(src) && end-read < maxCodeLen*escape.Len && errors.Is(err, ErrUndecodable):
				// The escape may complete the character, so the next try takes it in.
			case err != nil || end == len(src):
				return dst, read, shifted(err, int64(start))
			default:
				dst, read = append(dst, src[end:from]...), from
			}
		}
	}, nil
}

// nextKept returns the offset of the first escape to keep from src[i] on, or len(src).
func nextKept(kept *percent.Set, src []byte, i int) int {
	for i < len(src) {
		if c, ok := escape.At(src, i); ok && isKept(kept, rune(c)) {
			return i
		} else if ok {
			i += escape.Len
		} else if next := bytes.IndexByte(src[i+1:], '%'); next >= 0 {
			i += 1 + next
		} else {
			break
		}
	}
	return len(src)
}

func isKept(kept *percent.Set, r rune) bool { return r < 0x80 && kept.Keeps(byte(r)) }
