package percent

// DecodeKeeping is [Decode], but it copies the escapes of the bytes that kept
// keeps. With All.Keep("/%"), "a%2Fb%20c" gives "a%2Fb c". Keep '%' as here if the
// result is to be decoded later, or "%252F" would come out as "%2F" too.
//
// [UTF8] checks the bytes that src spells, whether their escapes are kept or not.
func DecodeKeeping(src Encoded, kept *Set, mode Mode) (string, error) {
	if mode&UTF8 != 0 {
		if _, err := decodeUTF8(nil, src, mode, checkOnly); err != nil {
			return "", err
		}
	}
	decoded, err := decodeString(src, keeping(kept, mode))
	if err != nil {
		return "", err
	}
	return decoded, nil
}

// AppendDecodeKeeping appends what [DecodeKeeping] returns to dst. On bad input it
// appends what comes before the first fault, and returns a [*SyntaxError]. The
// result must not overlap src.
func AppendDecodeKeeping[T Encoded | ~[]byte](dst []byte, src T, kept *Set, mode Mode) ([]byte, error) {
	if mode&UTF8 != 0 {
		if _, err := decodeUTF8(nil, src, mode, checkOnly); err != nil {
			dst, _ = appendDecode(dst, src[:err.Offset], 0, keeping(kept, mode))
			return dst, err
		}
	}
	dst, err := appendDecode(dst, src, 0, keeping(kept, mode))
	return dst, err.orNil()
}

func keeping(kept *Set, mode Mode) decoding {
	return decoding{only: kept.tables().escaped(), flags: mode.flags()}
}
