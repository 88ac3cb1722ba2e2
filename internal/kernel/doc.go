// Package kernel holds the few byte-level primitives that everything else is
// built on. It is the only package with assembly or unsafe.
//
// The primitives that only read are [Span], [SpanEscaped], [SpanPath], [Count], [Mark],
// [Find], [Split] and [ValidUTF8]. Those that write are [Encode], [EncodePieces], [Decode],
// [DecodeOnly] and [UnixLines]. None allocates or makes an error: it says how far it got,
// and its caller grows the buffer or finds the fault.
//
// [Index] and [Record] are no primitives. They are here because they use unsafe, as
// [AppendBase64] and [AppendFromBase64] are because they have assembly on amd64.
//
// Each primitive exists once for each [Tier], and the best tier that the CPU has is picked
// at start-up. The purego build tag leaves only [Portable].
//
// No primitive reads outside src or writes outside dst, whatever their
// lengths, and none leaves a byte changed past the end of its whole result, but for EncodePieces
// and what is told to be [Loose].
package kernel

// Text is a string or a byte slice.
type Text interface{ ~string | ~[]byte }

// Room is a length of dst with which [Encode], [Decode] and [DecodeOnly] always make progress.
const Room = 256
