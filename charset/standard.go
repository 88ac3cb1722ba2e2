package charset

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// The Encoding Standard's rules that x/text's decoders do not give us. The
// section numbers are the standard's.

// missingFromXText returns the text of a code that x/text refuses and the
// standard does not, or nil.
func missingFromXText(name string, code []byte) []byte {
	lead := rune(code[0])
	switch {
	case len(code) == 1 && 0x80 <= lead && lead <= 0x9F && (strings.HasPrefix(name, "iso-8859-") || strings.HasPrefix(name, "windows-")):
		return utf8.AppendRune(nil, lead) // the indexes fill these gaps with the C1 controls

	case len(code) == 2 && name == "shift_jis" && isUserDefinedShiftJIS(code):
		if trail := code[1]; 0x40 <= trail && trail <= 0xFC && trail != 0x7F {
			return utf8.AppendRune(nil, 0xE000+(lead-0xF0)*188+column(trail)) // 12.3.1
		}

	case len(code) == 2 && isGB(name):
		if r := missingGBCode(code[0], code[1]); r != 0 {
			return utf8.AppendRune(nil, r)
		}
	}
	return nil
}

func isGB(name string) bool { return name == "gbk" || name == "gb18030" }

func isUserDefinedShiftJIS(code []byte) bool { return 0xF0 <= code[0] && code[0] <= 0xF9 }

// isMisreadByXText reports a gb18030 code of four bytes whose second is one of
// ":;<=>?", which x/text takes for digits.
func isMisreadByXText(e encoding.Encoding, code []byte) bool {
	return len(code) == 4 && code[1] > '9' && e == simplifiedchinese.GB18030
}

// encodesAs reports whether the encoder writes r as code, one of the codes that
// decode to r. The usual rule is to take the first.
func encodesAs(name string, r rune, code []byte, first bool) bool {
	switch {
	case name == "shift_jis" && (0xED <= code[0] && code[0] <= 0xEF || isUserDefinedShiftJIS(code)):
		return false // "index Shift_JIS pointer", section 5
	case name == "big5" && len(code) == 2:
		// "index Big5 pointer" leaves out the Hong Kong codes, and takes the last of these.
		return code[0] >= 0xA1 && (first || strings.ContainsRune("═╞╡╪十卅", r))
	case name == "gb18030" && code[0] == 0x80:
		return false // only GBK writes the euro sign in one byte (10.2.2)
	}
	return first
}

// standIns returns the characters that are written with another's code (10.2.2, 12.1.2, 12.3.2).
func standIns(name string) map[rune]rune {
	switch {
	case name == "shift_jis" || name == "euc-jp":
		return map[rune]rune{'¥': '\\', '‾': '~', '−': '－'}
	case isGB(name):
		return movedIn2022()
	}
	return nil
}
