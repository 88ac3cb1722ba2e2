package main

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
	"github.com/percent/percent/datauri"
	"github.com/percent/percent/fileuri"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/kernel"
	"github.com/percent/percent/internal/ops"
	"github.com/percent/percent/protocol"
)

func init() { register("text-sizes", textSizesSuite) }

// wordsAfter returns a maker of inputs: the prefix, and then random words.
func wordsAfter(prefix string, words []string) func(n int, seed uint64) string {
	return func(n int, seed uint64) string {
		rng, text := rand.New(rand.NewPCG(seed, 4)), []byte(prefix)
		for len(text) < n {
			text = append(text, words[rng.IntN(len(words))]...)
		}
		return string(text)
	}
}

func textSizesSuite() {
	for _, kind := range []struct {
		name  string
		words []string
	}{
		{"clean", []string{"id-", "docs.", "v2_", "a_rather_long_title"}},
		{"mixed scripts", []string{"книга ", "東京", "ソース/", "λόγος", "id=7&"}},
		{"outside the charset", []string{"नमस्ते ", "😀", "café", "\u202E", "\r\n"}},
		{"invalid bytes", []string{"\xff\xfe", "\xe3\x81", "\x00", "100%", "ok"}},
	} {
		rows := textRows(kind.words)
		for i := range rows {
			rows[i].name += ", " + kind.name
		}
		timeSizes("Text by size, "+kind.name, rows...)
	}
}

// textRows leaves out the jobs that refuse the words, as a refusal takes no time.
func textRows(words []string) (rows []sized) {
	buf, c := make([]byte, 0, 128<<20), must(charset.Lookup("shift_jis")).Browser()
	add := func(name, prefix string, words []string, run func(s string, b []byte)) {
		row := sized{name, wordsAfter(prefix, words), func(s string) { run(s, kernel.Bytes(s)) }}
		keptError = nil
		if row.run(row.input(1<<10, 0)); keptError == nil {
			rows = append(rows, row)
		}
	}
	command := func(args, prefix string, words []string) {
		prepared, state := textJobOf(args), new(job.State)
		add("`percent "+args+"`", prefix, words, func(_ string, b []byte) { keptBytes, keptError = prepared.AppendText(buf, b, state) })
	}
	each := func(encode func(string) (percent.Encoded, error)) []string {
		return mapped(words, func(word string) string {
			if encoded, err := encode(word); err == nil {
				return string(encoded)
			}
			return string(percent.Encode(word, percent.Path))
		})
	}
	inUTF8 := each(func(word string) (percent.Encoded, error) { return percent.Encode(word, percent.Path), nil })
	inCharset := each(func(word string) (percent.Encoded, error) { return c.Encode(word, percent.Path) })
	inJS := each(charset.Escape)
	unescaped := mapped(inCharset, func(word string) string { return must(percent.Decode(percent.Encoded(word), percent.Strict)) })
	inBase64 := []string{"aGVsbG8s", "IHdvcmxk", "AP++/wAA"}
	keep := func(encoded percent.Encoded, err error) { keptString, keptError = string(encoded), err }

	add("`Readable`", "", inUTF8, func(s string, _ []byte) { keptString = percent.Readable(percent.Encoded(s)) })
	add("`AppendReadable`", "", inUTF8, func(_ string, b []byte) { keptBytes = percent.AppendReadable(buf, b) })
	add("`AppendReadable` of raw text", "", words, func(_ string, b []byte) { keptBytes = percent.AppendReadable(buf, b) })
	add("`Charset.Encode`", "", words, func(s string, _ []byte) { keep(c.Encode(s, percent.Path)) })
	add("`Charset.Bytes`", "", words, func(s string, _ []byte) { keptBytes, keptError = c.Bytes(s) })
	add("`Charset.Decode`", "", inCharset, func(s string, _ []byte) { keptString, keptError = c.Decode(percent.Encoded(s), percent.Strict) })
	add("`Charset.Text`", "", unescaped, func(_ string, b []byte) { keptString, keptError = c.Text(b) })
	add("`Charset.Readable`", "", inCharset, func(s string, _ []byte) { keptString = c.Readable(percent.Encoded(s)) })
	add("`charset.Escape`", "", words, func(s string, _ []byte) { keep(charset.Escape(s)) })
	add("`charset.Unescape`", "", inJS, func(s string, _ []byte) { keptString, keptError = charset.Unescape(percent.Encoded(s), percent.Strict) })
	add("`datauri.Encode`", "", words, func(_ string, b []byte) { keptString, keptError = datauri.Encode("a/b", b, datauri.Shortest) })
	add("`datauri.Decode`", "data:,", inUTF8, func(s string, _ []byte) { _, keptError = datauri.Decode(s) })
	add("`fileuri.Encode`", "/", words, func(s string, _ []byte) { keptString, keptError = fileuri.Encode(s, fileuri.Unix) })
	add("`fileuri.Decode`", "file:///", inUTF8, func(s string, _ []byte) { keptString, keptError = fileuri.Decode(s, fileuri.Unix) })
	add("`protocol.S3Path`", "", words, func(s string, _ []byte) { keptString = string(protocol.S3Path(s)) })
	add("`protocol.OAuth1Params`", "", words, func(s string, _ []byte) { keptString = protocol.OAuth1Params(map[string][]string{"q": {s}}) })
	add("`protocol.Filename`", "", words, func(s string, _ []byte) { keptString, keptError = protocol.Filename(s) })
	add("`protocol.Mailto`", "", words, func(s string, _ []byte) { keptString, keptError = protocol.Mailto(protocol.Message{Body: s}) })

	// A command on one record is the Append form of its function.
	command("readable", "", inUTF8)
	command("readable --charset shift_jis", "", inCharset)
	command("encode --charset shift_jis --browser", "", words)
	command("encode --charset gb18030", "", words)
	command("encode --charset utf-16le", "", words)
	command("decode --charset shift_jis", "", inCharset)
	command("decode --charset shift_jis --keep /", "", inCharset)
	command("encode --set js-escape", "", words)
	command("decode --js-escape", "", inJS)
	command("data encode", "", words)
	command("data decode", "data:;base64,", inBase64)
	command("data type", "data:,", inUTF8)
	command("file encode --windows", `C:\`, words)
	command("file decode --windows", "file:///C:/", inUTF8)
	return rows
}

// textJobOf prepares the job of a command line that has no quotes in it.
func textJobOf(args string) job.Job {
	flags := strings.Split(args, " --")
	op := ops.All()[slices.IndexFunc(ops.All(), func(op *ops.Op) bool { return op.Name == flags[0] })]
	options := op.NewOptions()
	for _, flag := range flags[1:] {
		name, value, _ := strings.Cut(flag, " ")
		for _, option := range ops.Options(options) {
			if on, ok := option.Value.(*bool); ok && option.Flag() == name {
				*on = true
			} else if text, ok := option.Value.(*string); ok && option.Flag() == name {
				*text = value
			}
		}
	}
	return must(op.Prepare(options))
}
