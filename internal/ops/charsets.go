package ops

import "github.com/percent/percent/charset"

// optionalCharset returns the charset with a label, or nil for "".
func optionalCharset(label string) (found *charset.Charset, err error) {
	if label != "" {
		if found, err = charset.Lookup(label); err != nil {
			err = unknownName("charset", label, charset.Names())
		}
	}
	return found, err
}

// bytesIn converts an option's text to a charset, unless that is nil.
func bytesIn(legacy *charset.Charset, option, text string) (string, error) {
	if legacy == nil {
		return text, nil
	}
	data, err := legacy.Bytes(text)
	if err != nil {
		return "", inOption("{--"+option+"}", syntaxFault(err, 0, "try another {--charset}"))
	}
	return string(data), nil
}
