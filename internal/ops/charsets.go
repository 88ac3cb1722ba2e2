package ops

import (
	"strings"

	"github.com/percent/percent/charset"
	"github.com/percent/percent/internal/job"
)

// codePages are Windows' numbers that the Encoding Standard has no label for.
var codePages = map[string]string{"cp874": "windows-874", "cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5"}

// optionalCharset returns the charset with a label, or nil for "".
func optionalCharset(label string) (found *charset.Charset, err error) {
	if label != "" {
		if found, err = charset.Lookup(label); err != nil {
			if name, ok := codePages[strings.ToLower(label)]; ok {
				return nil, job.Faultf("unknown charset; did you mean %s?", name)
			}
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
