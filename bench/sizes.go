package main

import (
	"io"
	"math/rand/v2"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
)

func init() { register("sizes", sizesSuite) }

var keptValid bool

// drawn returns inputs that are drawn at random from words, and never end inside one.
func drawn(words ...string) func(n int, seed uint64) string {
	return func(n int, seed uint64) string {
		rng := rand.New(rand.NewPCG(seed, 3))
		var text strings.Builder
		for text.Len() < n {
			text.WriteString(words[rng.IntN(len(words))])
		}
		return text.String()
	}
}

// sizesSuite times the root package on kinds of input that the kernels were not tuned to.
// No peer normalizes, repairs or keeps escapes, so those rows are held against the nearest plain job.
func sizesSuite() {
	scripts := []string{"the", "of", " ", " ", "/", "mère", "мир", "世界", "हक", "😀", "7"}
	var (
		clean   = drawn(strings.Split("a b c X Y 0 9 - _", " ")...)
		mixed   = drawn(scripts...)
		encoded = drawn(append(encodeAll(scripts), "+")...)
		strays  = drawn("%", "%4", "%41", "5% ", "g")
		sloppy  = drawn("%7e", "%c3%a9", "%2F", "%41", "name", "/")
		half    = drawn("%20", "é", " ", "%", "word", "%C3%A9")

		slashes    = percent.All.Keep("/%")
		encoder    = percent.NewEncoder(io.Discard, nil)
		buf        = make([]byte, 0, 40<<20)
		copyBuffer = make([]byte, 32<<10)
	)
	type input = func(int, uint64) string
	appendsEncoded := func(name string, in input, run func(string)) peered {
		return sized{name, in, run}.against("fasthttp", func(s string) { keptBytes = fasthttp.AppendQuotedArg(buf, kernel.Bytes(s)) })
	}
	appendsDecoded := func(name string, in input, run func([]byte)) peered {
		return sized{name, in, func(s string) { run(kernel.Bytes(s)) }}.
			against("fasthttp", func(s string) { keptBytes = fasthttp.AppendUnquotedArg(buf, kernel.Bytes(s)) })
	}
	encodes := func(name string, in input, run func(string)) peered {
		return sized{name, in, run}.against("url.QueryEscape", func(s string) { keptString = url.QueryEscape(s) })
	}
	decodes := func(name string, in input, run func(string)) peered {
		return sized{name, in, run}.against("url.PathUnescape", func(s string) { keptString, keptError = url.PathUnescape(s) })
	}
	decodeWith := func(mode percent.Mode) func([]byte) {
		return func(b []byte) { keptBytes, keptError = percent.AppendDecode(buf, b, mode) }
	}
	appendEncode := func(s string) { keptBytes = percent.AppendEncode(buf, s, nil) }
	encode := func(s string) { keptString = string(percent.Encode(s, nil)) }
	decode := func(s string) { keptString, keptError = percent.Decode(percent.Encoded(s), percent.Strict) }
	normalize := func(s string) { keptString = string(must(percent.Normalize(percent.Encoded(s)))) }
	repair := func(s string) { keptString = string(percent.Repair(percent.Encoded(s), percent.URI)) }

	compareSizes("The root package, by size",
		appendsEncoded("AppendEncode, clean", clean, appendEncode),
		appendsEncoded("AppendEncode, mixed scripts", mixed, appendEncode),
		sized{"AppendEncode, to nil", mixed, func(s string) { keptBytes = percent.AppendEncode(nil, s, nil) }}.
			against("fasthttp", func(s string) { keptBytes = fasthttp.AppendQuotedArg(nil, kernel.Bytes(s)) }),
		appendsEncoded("EncodedLen", mixed, func(s string) { keptBytes = buf[:percent.EncodedLen(s, nil)] }),
		appendsEncoded("NewEncoder", mixed, func(s string) { must(encoder.Write(kernel.Bytes(s))) }),
		appendsEncoded("AppendRepair, half encoded", half, func(s string) { keptBytes = percent.AppendRepair(buf, percent.Encoded(s), percent.URI) }),
		encodes("Encode, clean", clean, encode),
		encodes("Encode, mixed scripts", mixed, encode),
		encodes("Repair, already sound", encoded, repair),
		encodes("Repair, half encoded", half, repair),

		appendsDecoded("AppendDecode, clean", clean, decodeWith(percent.Plus)),
		appendsDecoded("AppendDecode, mixed scripts", encoded, decodeWith(percent.Plus)),
		appendsDecoded("AppendDecode, Lenient, strays", strays, decodeWith(percent.Plus|percent.Lenient)),
		sized{"AppendDecode, UTF8", encoded, func(s string) { keptBytes, keptError = percent.AppendDecode(buf, percent.Encoded(s), percent.UTF8) }}.
			against("fasthttp, utf8.Valid", func(s string) { keptValid = utf8.Valid(fasthttp.AppendUnquotedArg(buf, kernel.Bytes(s))) }),
		appendsDecoded("AppendDecodeKeeping", encoded, func(b []byte) { keptBytes, keptError = percent.AppendDecodeKeeping(buf, b, slashes, percent.Plus) }),
		appendsDecoded("AppendNormalize", sloppy, func(b []byte) { keptBytes, keptError = percent.AppendNormalize(buf, b) }),
		decodes("Decode, clean", clean, decode),
		decodes("Decode, mixed scripts", encoded, decode),
		decodes("DecodeKeeping", encoded, func(s string) {
			keptString, keptError = percent.DecodeKeeping(percent.Encoded(s), slashes, percent.Strict)
		}),
		decodes("Normalize, already normal", encoded, normalize),
		decodes("Normalize, sloppy", sloppy, normalize),
		decodes("Readable", encoded, func(s string) { keptString = percent.Readable(percent.Encoded(s)) }),
		decodes("AppendReadable", encoded, func(s string) { keptBytes = percent.AppendReadable(buf, percent.Encoded(s)) }),
		decodes("AppendReadableLines", drawn(append(encodeAll(scripts), "\n")...), func(s string) { keptBytes = percent.AppendReadableLines(buf, percent.Encoded(s)) }),
		sized{"NewDecoder", encoded, func(s string) {
			must(io.CopyBuffer(struct{ io.Writer }{io.Discard}, percent.NewDecoder(strings.NewReader(s), 0), copyBuffer))
		}}.against("io.ReadAll, net/url", func(s string) {
			keptString, keptError = url.PathUnescape(kernel.String(must(io.ReadAll(strings.NewReader(s)))))
		}),
	)
}
