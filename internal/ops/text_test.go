package ops

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/percent/percent/internal/job"
)

// inPieces runs a record through a job's stream, size bytes more at a time.
func inPieces(codec job.Codec, src []byte, size int) (out []byte, err error) {
	step := codec.Stream()
	for start, end := 0, 0; ; {
		end = min(end+size, len(src))
		var read int
		if out, read, err = step(out, src[start:end], end == len(src)); err != nil {
			job.AsFault(err).Offset += int64(start)
		}
		if err != nil || end == len(src) {
			return out, err
		}
		if start += read; end-start > 300 {
			return out, fmt.Errorf("%d bytes are held back", end-start)
		}
	}
}

func TestTextJobsStreamAndTakeBlocks(t *testing.T) {
	const text, sjis, jis = "a 京/ソ¥", "%8B%9E%2F%83%5C%5C+%25", "%1B$B5~%1B(B%2F+"
	for _, tt := range []struct {
		op      *Op
		options any
		src     string
	}{
		{encodeOp(), &encodeOptions{Charset: "sjis", Set: "form", Lower: true}, text},
		{encodeOp(), &encodeOptions{Charset: "iso-2022-jp"}, text},
		{encodeOp(), &encodeOptions{Charset: "iso-2022-jp", Browser: true}, "京é"},
		{encodeOp(), &encodeOptions{Charset: "utf-16"}, text},
		{encodeOp(), &encodeOptions{Set: "js-escape"}, text + "😀"},
		{decodeOp(), &decodeOptions{Keep: `/\`, Lenient: true}, sjis + "%%2F%"},
		{decodeOp(), &decodeOptions{Charset: "sjis", Keep: `/\`, Plus: true}, sjis},
		{decodeOp(), &decodeOptions{Charset: "iso-2022-jp"}, jis},
		{decodeOp(), &decodeOptions{Charset: "cp1251", Keep: "/"}, "да%2F%ED%E5%F2"},
		{decodeOp(), &decodeOptions{}, "a%20b"},
		{decodeOp(), &decodeOptions{JSEscape: true, Keep: "/"}, "é%2F%uD83D%uDE00%E9"},
		{readableOp(), &readableOptions{}, "%E4%BA%AC%%34%31\x00é%0A"},
		{readableOp(), &readableOptions{Charset: "sjis"}, sjis},
		{readableOp(), &readableOptions{Charset: "iso-2022-jp"}, jis},
	} {
		prepared, err := tt.op.Prepare(tt.options)
		if err != nil {
			t.Fatal(err)
		}
		codec := prepared.(job.Codec)
		for _, ending := range []string{"", "\xFF%", "%u0416 and on"} {
			src := []byte(strings.Repeat(tt.src, 5) + ending)
			want, wantErr := codec.Apply(nil, src)
			if wantErr != nil && ending == "" {
				t.Errorf("%s %+v: %v", tt.op.Name, tt.options, wantErr)
			}
			for size := 1; size < 20; size++ {
				if got, err := inPieces(codec, src, size); !bytes.Equal(got, want) || fmt.Sprintf("%#v", err) != fmt.Sprintf("%#v", wantErr) {
					t.Fatalf("%s %+v in pieces of %d gives %q, %#v; want %q, %#v", tt.op.Name, tt.options, size, got, err, want, wantErr)
				}
			}
		}
		for _, separator := range []string{"\n", "\x00"} {
			if codec.Block(separator[0]) == nil {
				continue
			}
			one, _ := codec.Apply(nil, []byte(tt.src))
			got, err := codec.Block(separator[0])(nil, []byte(strings.Repeat(tt.src+separator, 3)))
			if errors.Is(err, errNotAsBlock) && strings.Contains(tt.src, "¥") {
				continue
			}
			if err != nil || string(got) != strings.Repeat(string(one)+separator, 3) {
				t.Errorf("%s %+v: a block gives %q, %v, and a record %q", tt.op.Name, tt.options, got, err, one)
			}
		}
	}
}

func TestDecodeFaults(t *testing.T) {
	for _, tt := range []struct {
		options   decodeOptions
		src, hint string
	}{
		{decodeOptions{}, "a%u0416", "{--js-escape}"},
		{decodeOptions{Keep: "/"}, "a%u0416", "{--js-escape}"},
		{decodeOptions{}, "a%u041", "{--lenient}"},
		{decodeOptions{}, "a%users", "{--lenient}"},
	} {
		prepared, _ := decodeOp().Prepare(&tt.options)
		_, err := prepared.(job.Codec).Apply(nil, []byte(tt.src))
		if err == nil || job.AsFault(err).Offset != 1 || !strings.Contains(job.AsFault(err).Hint, tt.hint) {
			t.Errorf("%q gives %#v, want a hint of %s at 1", tt.src, err, tt.hint)
		}
	}
}

func TestEachRecordOfABlockHasItsOwnCharset(t *testing.T) {
	prepared, _ := decodeOp().Prepare(&decodeOptions{Charset: "cp1251"})
	if _, err := prepared.(job.Codec).Block('\n')(nil, []byte("\xE4\xE0\nда\n")); !errors.Is(err, errNotAsBlock) {
		t.Errorf("the block gives %v, and so reads its second line as the first", err)
	}
}
