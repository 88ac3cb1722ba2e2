package records

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/percent/percent/internal/job"
)

const byteOrderMark = "\xEF\xBB\xBF"

// archives has how each kind of archive starts, which no text does.
var archives = [...]struct{ magic, name, remedy string }{
	{"\x1F\x8B\x08", "gzip", "give it as -f NAME.gz, pass it through gunzip"},
	{"\x28\xB5\x2F\xFD", "zstd", "give it as -f NAME.zst, pass it through unzstd"},
	{"\xFD7zXZ\x00", "xz", "pass it through unxz"},
	{"BZh91AY&SY", "bzip2", "pass it through bunzip2"},
	{"PK\x03\x04", "zip, as a workbook is", "unpack it, save a workbook as CSV"},
}

// OpenText returns src as UTF-8 with no byte-order mark, and whether it had one.
// An empty src gives io.EOF.
func OpenText(src io.Reader) (text io.Reader, marked bool, err error) {
	buffered := bufio.NewReader(src)
	// A mark is matched a byte at a time, so that a short first line is not kept waiting.
	startsWith := func(mark string) bool {
		for n := 1; n <= len(mark); n++ {
			if head, _ := buffered.Peek(n); !bytes.Equal(head, []byte(mark[:n])) {
				return false
			}
		}
		return true
	}
	if _, err := buffered.Peek(1); err != nil {
		return nil, false, err
	}
	for _, archive := range archives {
		if startsWith(archive.magic) {
			return nil, false, &job.Fault{Problem: "the input is packed with " + archive.name, Hint: archive.remedy + ", or use {--raw} for its bytes"}
		}
	}
	var order binary.ByteOrder
	switch {
	case startsWith(byteOrderMark):
		_, err := buffered.Discard(len(byteOrderMark))
		return buffered, true, err
	case startsWith("\xFF\xFE\x00\x00"), startsWith("\x00\x00\xFE\xFF"):
		return nil, false, &job.Fault{Problem: "the input is UTF-32", Hint: "save it as UTF-8, or use {--raw} for bytes"}
	case startsWith("\xFF\xFE"):
		order = binary.LittleEndian
	case startsWith("\xFE\xFF"):
		order = binary.BigEndian
	default:
		return buffered, false, nil
	}
	return transform.NewReader(buffered, transform.Chain(validUTF16{order: order}, unicode.BOMOverride(transform.Nop))), true, nil
}

// validUTF16 stops at what the decoder would silently replace with U+FFFD.
type validUTF16 struct {
	transform.NopResetter
	order binary.ByteOrder
}

func (v validUTF16) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	invalid := &job.Fault{Problem: "the input starts as UTF-16, but this line is not", Hint: "save it again, or use {--raw} for bytes"}
	for read < len(src) && err == nil {
		rest, size := src[read:], 2
		if len(rest) >= 2 && utf16.IsSurrogate(rune(v.order.Uint16(rest))) {
			size = 4
		}
		switch {
		case len(rest) < size && !atEOF:
			err = transform.ErrShortSrc
		case len(rest) < size, size == 4 && utf16.DecodeRune(rune(v.order.Uint16(rest)), rune(v.order.Uint16(rest[2:]))) == '\uFFFD':
			err = invalid
		case read+size > len(dst):
			err = transform.ErrShortDst
		default:
			read += size
		}
	}
	return copy(dst, src[:read]), read, err
}
