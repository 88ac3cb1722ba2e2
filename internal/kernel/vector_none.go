//go:build !(amd64 || arm64) || purego

package kernel

// This build has only the portable tier. See vector.go for the contracts.

func vectorTiers() []Tier { return nil }

func fillExpandShuffles() {}

// Span measures the prefix of src that is in class.
func Span[T Text](src T, class *Class) int { return spanPortable(src, class) }

// SpanEscaped measures the prefix of src that is in class or escaped.
func SpanEscaped[T Text](src T, class *Class) int { return spanEscapedPortable(src, class) }

// Count counts the bytes of src that are outside class.
func Count[T Text](src T, class *Class) int { return countPortable(src, class) }

// ValidUTF8 measures the prefix of src that is valid UTF-8.
func ValidUTF8[T Text](src T) int { return validUTF8Portable(src) }

// Mark sets a bit for each byte of src that is outside class.
func Mark[T Text](words []uint64, src T, class *Class) { markPortable(words, src, class) }

// Encode encodes a prefix of src into dst.
func Encode[T Text](dst []byte, src T, e *Encoder) (written, read int) {
	return encodePortable(dst, src, e)
}

// Decode decodes a prefix of src into dst.
func Decode[T Text](dst []byte, src T, flags Flags) (written, read int) {
	return decodePortable(dst, src, nil, flags)
}

// DecodeOnly decodes a prefix of src into dst, but for the escapes of bytes outside class.
func DecodeOnly[T Text](dst []byte, src T, class *Class, flags Flags) (written, read int) {
	return decodePortable(dst, src, class, flags)
}

// UnixLines turns each CRLF of text into LF, in place.
func UnixLines(text []byte) []byte { return unixLinesPortable(text, 0, 0) }
