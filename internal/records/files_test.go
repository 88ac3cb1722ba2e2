package records

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

func TestSavedFormsGiveTheCleanResult(t *testing.T) {
	const clean, want = "a b\n\n😀\uFFFD\n", "a%20b\n\n%F0%9F%98%80%EF%BF%BD\n"
	encode := Run{Job: jobOf(t, "encode")}
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for _, text := range []string{clean, crlf, strings.TrimSpace(clean), strings.TrimSpace(crlf)} {
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, saved := range []string{text, "\uFEFF" + text, little, big} {
			for _, src := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
				if got, err := read(encode, src); got.out != want || err != nil {
					t.Errorf("%q: got %q, %v", saved, got.out, err)
				}
			}
		}
	}
}

func TestMarksLoseNothing(t *testing.T) {
	encode := Run{Job: jobOf(t, "encode")}
	for input, want := range map[string]outcome{
		"\uFEFF":                           {"", ""},
		"\xEF\xBB":                         {"%EF%BB\n", ""},
		"\xFF":                             {"%FF\n", ""},
		"\uFEFF\xFF\n\uFEFF":               {"%FF\n%EF%BB%BF\n", ""},
		"\xFF\xFEa\x00\n\x00b":             {"a\n", "2:1 "}, // half a unit
		"\xFF\xFEa\x00\n\x00\x3D\xD8b\x00": {"a\n", "2:1 "}, // half a pair
		"\xFE\xFF\x00a\x00\n\xDE\x00":      {"a\n", "2:1 "},
		"\xFF\xFE\x00\x00a\x00\x00\x00":    {"", "1:1 "}, // UTF-32
	} {
		if got, _ := read(encode, strings.NewReader(input)); got != want {
			t.Errorf("%q: got %v, want %v", input, got, want)
		}
	}
}

func pack(t *testing.T, name, text string) []byte {
	t.Helper()
	var archive bytes.Buffer
	var w io.WriteCloser = gzip.NewWriter(&archive)
	if name == "a.zst" {
		w, _ = zstd.NewWriter(&archive)
	}
	if _, err := io.WriteString(w, text); err != nil || w.Close() != nil {
		t.Fatal("cannot pack", name)
	}
	return archive.Bytes()
}

func TestArchives(t *testing.T) {
	encode := Run{Job: jobOf(t, "encode")}
	var text string
	for i := range 50 {
		text += fmt.Sprintf("line%d\n", i*i)
	}
	for _, name := range []string{"a.gz", "a.zst"} {
		member := pack(t, name, text)
		archive := bytes.Repeat(member, 2)
		if got, err := read(encode, Unpack(strings.ToUpper(name), bytes.NewReader(archive))); got.out != text+text || err != nil {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
		for n := range archive {
			got, err := read(encode, Unpack(name, bytes.NewReader(archive[:n])))
			wholeLines := strings.HasPrefix(text+text, got.out) && strings.HasSuffix("\n"+got.out, "\n")
			if (err == nil) != (n == len(member)) || !wholeLines || n >= len(member) && len(got.out) < len(text) {
				t.Errorf("%s cut to %d of %d bytes: got %v, %v", name, n, len(archive), got, err)
			}
		}
		archive[len(member)+len(member)/2] ^= 0x10
		for _, bad := range [][]byte{archive, []byte(text), append(member, "trailing text"...)} {
			if _, err := read(encode, Unpack(name, bytes.NewReader(bad))); err == nil || !strings.Contains(err.Error(), "archive") {
				t.Errorf("%s, corrupt: got %v", name, err)
			}
		}
	}
}

func TestGzipPaddedWithZeros(t *testing.T) {
	padded := append(pack(t, "a.gz", "a\n"), make([]byte, 100_000)...)
	if got, err := read(Run{Job: jobOf(t, "encode")}, Unpack("a.gz", bytes.NewReader(bytes.Repeat(padded, 2)))); got.out != "a\na\n" || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestArchiveFaultsNameTheirCause(t *testing.T) {
	const window256MiB = "\x28\xB5\x2F\xFD\x00\x90\x09\x00\x00a" // RFC 8878 section 3.1.1.1.2
	for want, src := range map[string]io.Reader{
		"packed with gzip": bytes.NewReader(pack(t, "a.gz", "a")),
		"packed with zstd": bytes.NewReader(pack(t, "a.zst", "a")),
		"over 128 MiB":     Unpack("a.zst", strings.NewReader(window256MiB)),
	} {
		if got, err := read(Run{Job: jobOf(t, "readable")}, src); got.out != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, %v; want %q", got, err, want)
		}
	}
}
