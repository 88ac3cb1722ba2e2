// Package percent encodes and decodes percent-escapes, on vector instructions
// where the CPU has them.
//
// It never loses a byte, decodes exactly once, and says where the input is
// wrong. A '+' is a plus unless the caller asks for [Plus] or [Form].
//
// Text whose escapes are not yet decoded has the type [Encoded]. [Encode] takes
// no Encoded and [Decode] takes no string, so encoding or decoding twice does
// not compile. Split a URL into its parts before decoding them; package uri
// does that.
//
// # Allocation
//
// The string forms return their input when nothing changes, and otherwise
// allocate the result once, at its size. The Append forms allocate nothing if
// the result fits in dst. They write only what they append, so dst may be a
// part of a longer buffer.
package percent
