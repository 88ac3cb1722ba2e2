package ops

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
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
		if start += read; end-start > 16 {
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
		for _, ending := range []string{"", "\xFF%"} {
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

func TestReadableInACharsetTakesBlocks(t *testing.T) {
	common := strings.Split("%8B%9E|%83A|%E9%A1|%20|a|\"|\t|\n", "|")
	rare := strings.Split("%83\\|%83%5C|%5C|%22|%09|%0A|%25|%|%%34%31|%81%40|%A0|%83|é|\x1B|\\|%810%810", "|")
	rng := rand.New(rand.NewPCG(4, 5))
	for round := range 1500 {
		prepared, _ := readableOp().Prepare(&readableOptions{Charset: []string{"sjis", "latin1", "gbk", "koi8-r", "utf-8"}[round%5]})
		codec := prepared.(job.Codec)
		var block, want []byte
		for range rng.IntN(1 << rng.IntN(12)) {
			from := common
			if rng.IntN(20+round/4) < 2 {
				from = rare
			}
			block = append(block, from[rng.IntN(len(from))]...)
		}
		for line := range bytes.SplitSeq(block, []byte("\n")) {
			want, _ = codec.Apply(want, line)
			want = append(want, '\n')
		}
		if got, err := codec.Block('\n')(nil, append(block, '\n')); !bytes.Equal(got, want) || err != nil {
			t.Fatalf("round %d: %q gives %q, %v; want %q", round, block, got, err, want)
		}
	}
}
