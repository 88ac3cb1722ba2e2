package records

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/percent/percent/internal/job"
)

// maxZstdWindow is the most history that a .zst file may ask to be held, as in zstd's own command.
const maxZstdWindow = 128 << 20

// Unpacked returns the name that a file's content would have: without a last .gz or .zst.
func Unpacked(name string) string {
	if ext := filepath.Ext(name); strings.EqualFold(ext, ".gz") || strings.EqualFold(ext, ".zst") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// Unpack returns the content of src, which is decompressed if name ends in .gz or .zst.
func Unpack(name string, src io.Reader) io.Reader {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".gz":
		return &archive{packed: src, open: openGzip}
	case ".zst":
		return &archive{packed: src, open: func(r *bufio.Reader) (io.Reader, error) {
			// With no goroutines of its own, the decoder needs no Close.
			return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		}}
	}
	return src
}

type archive struct {
	packed   io.Reader
	open     func(*bufio.Reader) (io.Reader, error)
	buffered *bufio.Reader
	content  io.Reader
}

func (a *archive) Read(p []byte) (n int, err error) {
	if a.content == nil {
		a.buffered = bufio.NewReaderSize(a.packed, 64<<10)
		_, err = a.buffered.Peek(1)
		if err == nil {
			a.content, err = a.open(a.buffered)
		}
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
	}
	// A decoder returns little at a time. Filling p from what is at hand spares the workers many turns.
	for more := true; more && err == nil; more = n < len(p) && a.buffered.Buffered() > 0 {
		var got int
		got, err = a.content.Read(p[n:])
		n += got
	}
	switch _, isFileError := errors.AsType[*fs.PathError](err); {
	case err == nil, isFileError, errors.Is(err, io.EOF):
		return n, err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return n, &job.Fault{Problem: "the archive is cut short", Hint: "get the whole file"}
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return n, &job.Fault{Problem: "the archive needs a window of over 128 MiB", Hint: "pass it through zstd -dc --long=31"}
	default:
		return n, &job.Fault{Problem: "cannot unpack the archive: " + err.Error(), Hint: "check that it is whole, and what its name says"}
	}
}

// gzipMembers reads one member after another. Like gzip's own command, it takes
// zeros after a member for padding, as a tape or a disk image leaves it.
type gzipMembers struct {
	packed *bufio.Reader
	member *gzip.Reader
}

func openGzip(packed *bufio.Reader) (io.Reader, error) {
	member, err := gzip.NewReader(packed)
	return &gzipMembers{packed, member}, err
}

func (g *gzipMembers) Read(p []byte) (int, error) {
	g.member.Multistream(false)
	n, err := g.member.Read(p)
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	for c := byte(0); c == 0; {
		if c, err = g.packed.ReadByte(); err != nil {
			return n, err
		}
	}
	_ = g.packed.UnreadByte() // one has just been read
	err = g.member.Reset(g.packed)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

func readFault(err error) *job.Fault {
	if fault, ok := errors.AsType[*job.Fault](err); ok {
		return fault
	}
	return &job.Fault{Problem: "cannot read: " + cause(err).Error()}
}

// cause leaves out the system call and the path, which messages give in their own way.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
