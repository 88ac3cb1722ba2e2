package charset_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
)

// digests holds the start of the SHA-256 of what listCodes writes for each charset. They
// were computed with @exodus/bytes 1.16.0, a JavaScript implementation of the Encoding Standard.
var digests = map[string]string{
	"big5":           "0ea0e5a8361f5dd3",
	"euc-jp":         "d3aaf550d6a3e829",
	"euc-kr":         "ed5285e16bed2672",
	"gb18030":        "1ca544fa6714393a",
	"gbk":            "854f697f72abbeaa",
	"ibm866":         "4ac5d58d6b8ebe28",
	"iso-2022-jp":    "9289b5ec67c1d31f",
	"iso-8859-10":    "fc54860ab593fdf5",
	"iso-8859-13":    "fea0ee91c6a4db4d",
	"iso-8859-14":    "1a8bc7cca23b1e9c",
	"iso-8859-15":    "72e6a8de71a3130f",
	"iso-8859-16":    "9f4c273be3361c43",
	"iso-8859-2":     "71f72f40bbf48ff4",
	"iso-8859-3":     "87a13ba3d0366fb6",
	"iso-8859-4":     "d934e6fa0d397040",
	"iso-8859-5":     "81a5334488b7c6f8",
	"iso-8859-6":     "fa7f9228df835fb2",
	"iso-8859-7":     "4916d82e42fa5c88",
	"iso-8859-8-i":   "38bd27bbe7695e79",
	"iso-8859-8":     "38bd27bbe7695e79",
	"koi8-r":         "932d1cd1bf5014f7",
	"koi8-u":         "969679e658df17a3",
	"macintosh":      "d58188501a93798a",
	"shift_jis":      "d2baafffd7c7496a",
	"windows-1250":   "e7845fd639a8dc01",
	"windows-1251":   "ecde33cb3f5e3f94",
	"windows-1252":   "0ae239b6da614910",
	"windows-1253":   "852540fa93a36545",
	"windows-1254":   "1e4de7b19c642869",
	"windows-1255":   "72bc8d1563633aed",
	"windows-1256":   "3a37a00103d5d209",
	"windows-1257":   "57e9392ae1eb82eb",
	"windows-1258":   "166287abfab918bd",
	"windows-874":    "c2663d7ba6d5289a",
	"x-mac-cyrillic": "dec887bccc656a1c",
	"x-user-defined": "a5391a7097da5e55",
}

func TestEveryCodeIsAsTheStandardSays(t *testing.T) {
	for _, name := range charset.Names() {
		if strings.HasPrefix(name, "utf-") {
			continue
		}
		hash := sha256.New()
		listCodes(hash, lookup(t, name))
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != digests[name] {
			t.Errorf("%s has the digest %s, want %s", name, got, digests[name])
		}
	}
}

// listCodes writes a line for each code that c decodes, and then for each character that it encodes.
func listCodes(w io.Writer, c *charset.Charset) {
	name := c.String()
	decode := func(code ...byte) {
		if text, err := c.Text(code); err == nil {
			fmt.Fprintf(w, "d %x %x\n", code, text)
		}
	}
	for lead := range 256 {
		decode(byte(lead))
	}
	end := rune(0x2700)
	if slices.Contains(strings.Fields("gbk gb18030 big5 euc-jp iso-2022-jp shift_jis euc-kr"), name) {
		end = 0x10100
		for pair := 0x8000; pair <= 0xFFFF; pair++ {
			lead, trail := byte(pair>>8), byte(pair)
			if name == "iso-2022-jp" {
				decode(0x1B, '$', 'B', lead-0x80, trail)
			} else if decode(lead, trail); name == "euc-jp" {
				decode(0x8F, lead, trail)
			}
		}
	}
	switch name {
	case "gbk", "gb18030":
		for n := range 40_000 {
			decode(byte(0x81+n/12600), byte('0'+n/1260%10), byte(0x81+n/10%126), byte('0'+n%10))
		}
	case "big5":
		end = 0x30000
	case "macintosh", "x-user-defined":
		end = 0x10000
	}
	for r := range end {
		if code, err := c.Bytes(string(r)); err == nil && !utf16.IsSurrogate(r) {
			fmt.Fprintf(w, "e %x %x\n", r, code)
		}
	}
}

func TestCodesThatEditionsOfGB18030Changed(t *testing.T) {
	gbk, gb18030 := lookup(t, "gbk"), lookup(t, "gb18030")
	for _, tt := range []struct {
		text, back string
		code       percent.Encoded
	}{
		{"\uE000", "\uE000", "%AA%A1"},
		{"ḿ", "ḿ", "%A8%BC"},
		{"\uFE10", "\uFE10", "%A6%D9"},
		{"\uE78D", "\uFE10", "%A6%D9"},
		{"\u9FBB", "\u9FBB", "%FE%A0"},
		{"\uE7C7", "\uE7C7", "%81%35%F4%37"},
	} {
		if got, err := gb18030.Encode(tt.text, percent.All); got != tt.code || err != nil {
			t.Errorf("Encode(%+q) = %s, %v; want %s", tt.text, got, err, tt.code)
		}
		if got, err := gbk.Decode(tt.code, percent.Strict); got != tt.back || err != nil {
			t.Errorf("Decode(%s) = %+q, %v; want %+q", tt.code, got, err, tt.back)
		}
	}
	_, err := gb18030.Encode("\uE5E5", percent.All)
	wantFault(t, "U+E5E5", err, charset.ErrUnmappable, 0)
}
