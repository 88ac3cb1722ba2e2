package charset_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
)

func lookup(tb testing.TB, label string) *charset.Charset {
	tb.Helper()
	c, err := charset.Lookup(label)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func wantFault(t *testing.T, what string, err, want error, offset int) {
	t.Helper()
	if fault, ok := errors.AsType[*percent.SyntaxError](err); !ok || !errors.Is(err, want) || fault.Offset != int64(offset) {
		t.Errorf("%.60s: error %v, want %q at %d", what, err, want, offset)
	}
}

func TestLookup(t *testing.T) {
	labels := map[string]string{"SJIS": "shift_jis", "cp1251": "windows-1251", "latin1": "windows-1252", "gb2312": "gbk", "utf-16": "utf-16le"}
	for _, name := range charset.Names() {
		labels[name] = name
	}
	for label, want := range labels {
		if got := lookup(t, label).String(); got != want {
			t.Errorf("Lookup(%q) = %s, want %s", label, got, want)
		}
	}
	for _, label := range []string{"", "ebcdic", "replacement", "iso-2022-kr"} {
		if _, err := charset.Lookup(label); !errors.Is(err, charset.ErrUnknown) {
			t.Errorf("Lookup(%q): error %v", label, err)
		}
	}
}

func TestRoundTrips(t *testing.T) {
	for _, tt := range []struct {
		label, text string
		encoded     percent.Encoded
	}{
		{"windows-1251", "тихий дом", "%F2%E8%F5%E8%E9%20%E4%EE%EC"},
		{"windows-1252", "€\u0081", "%80%81"},
		{"iso-8859-2", "ż\u0085", "%BF%85"},
		{"shift_jis", "アソｱⅰ", "%83A%83%5C%B1%FA%40"},
		{"euc-jp", "日ｱ", "%C6%FC%8E%B1"},
		{"iso-2022-jp", "aあ¥b~", "a%1B%24B%24%22%1B%28J%5Cb%1B%28B~"},
		{"iso-2022-jp", "あ", "%1B%24B%24%22%1B%28B"},
		{"big5", "包十", "%A5%5D%A4Q"},
		{"euc-kr", "한", "%C7%D1"},
		{"gbk", "中€", "%D6%D0%80"},
		{"gb18030", "€😀\uFFFD", "%A2%E3%949%FC6%841%A47"},
		{"gb18030", "\u0080\uFFFF", "%810%810%841%A49"},
		{"utf-16le", "a😀\uFFFD", "a%00%3D%D8%00%DE%FD%FF"},
		{"utf-16be", "a\x00", "%00a%00%00"},
		{"utf-8", "é\uFFFD", "%C3%A9%EF%BF%BD"},
	} {
		c := lookup(t, tt.label)
		if got, err := c.Encode(tt.text, percent.Component); got != tt.encoded || err != nil {
			t.Errorf("%s: Encode(%q) = %q, %v; want %q", c, tt.text, got, err, tt.encoded)
		}
		if got, err := c.Decode(tt.encoded, percent.Strict); got != tt.text || err != nil {
			t.Errorf("%s: Decode(%q) = %q, %v; want %q", c, tt.encoded, got, err, tt.text)
		}
		want, _ := percent.Decode(tt.encoded, percent.Strict)
		if got, err := c.Bytes(tt.text); string(got) != want || err != nil {
			t.Errorf("%s: Bytes(%q) = %q, %v; want %q", c, tt.text, got, err, want)
		}
		if got, err := c.Text([]byte(want)); got != tt.text || err != nil {
			t.Errorf("%s: Text(%q) = %q, %v; want %q", c, want, got, err, tt.text)
		}
	}
}

func TestCodesThatAreOnlyRead(t *testing.T) {
	for _, tt := range []struct {
		label   string
		encoded percent.Encoded
		text    string
	}{
		{"shift_jis", "%EE%EF%F0%40%F9%FC", "ⅰ\uE000\uE757"},
		{"euc-jp", "%8F%AB%B1", "é"},
		{"big5", "%88b", "Ê\u0304"},
		{"gbk", "%949%FC6", "😀"},
		{"iso-2022-jp", "%1B(I1%1B$@$%22", "ｱあ"},
	} {
		if got, err := lookup(t, tt.label).Decode(tt.encoded, percent.Strict); got != tt.text || err != nil {
			t.Errorf("%s: Decode(%q) = %q, %v; want %q", tt.label, tt.encoded, got, err, tt.text)
		}
	}
}

func TestEncodeFaults(t *testing.T) {
	for _, tt := range []struct {
		label, text string
		err         error
		offset      int
		browser     percent.Encoded
	}{
		{"windows-1252", "é駅", charset.ErrUnmappable, 2, "%E9%26%2339365%3B"},
		{"koi8-r", "\uFFFD", charset.ErrUnmappable, 0, "%26%2365533%3B"},
		{"euc-jp", "é", charset.ErrUnmappable, 0, "%26%23233%3B"},
		{"gbk", "😀", charset.ErrUnmappable, 0, "%26%23128512%3B"},
		{"iso-2022-jp", "亜é", charset.ErrUnmappable, 3, "%1B$B0!%1B(B%26%23233%3B"},
		{"iso-2022-jp", "‾\x1B", charset.ErrUnmappable, 3, "%1B(J~%26%2365533%3B%1B(B"},
		{"windows-1251", strings.Repeat("я", 5000) + "\xD1", charset.ErrInvalidText, 10000, ""},
		{"gb18030", "a\xFF", charset.ErrInvalidText, 1, ""},
		{"utf-8", "a\xC0\x80", charset.ErrInvalidText, 1, ""},
	} {
		c := lookup(t, tt.label)
		_, err := c.Encode(tt.text, percent.URI)
		wantFault(t, tt.label+" "+tt.text, err, tt.err, tt.offset)
		_, err = c.Bytes(tt.text)
		wantFault(t, tt.label+" "+tt.text, err, tt.err, tt.offset)
		if got, _ := c.Browser().Encode(tt.text, percent.URI); got != tt.browser {
			t.Errorf("%s: the browser's way gives %q, want %q", c, got, tt.browser)
		}
	}
}

func TestBrowser(t *testing.T) {
	if got, _ := lookup(t, "utf-16").Browser().Encode("é", percent.Form); got != "%C3%A9" {
		t.Errorf("UTF-16 gives %q, want UTF-8", got)
	}
	if got, _ := lookup(t, "latin1").Browser().Bytes("é駅"); string(got) != "\xE9&#39365;" {
		t.Errorf("Bytes gives %q", got)
	}
}

func TestDecodeFaults(t *testing.T) {
	for _, tt := range []struct {
		label, encoded string
		err            error
		offset         int
	}{
		{"shift_jis", "a%83A%93", charset.ErrUndecodable, 5},
		{"shift_jis", "%93 x", charset.ErrUndecodable, 0},
		{"shift_jis", "%93%F", percent.ErrEscape, 3},
		{"shift_jis", strings.Repeat("%83A", 5000) + "%FF%", charset.ErrUndecodable, 20000},
		{"windows-1253", "%E1%D2", charset.ErrUndecodable, 3},
		{"gb18030", "%81:%810", charset.ErrUndecodable, 0},
		{"iso-2022-jp", "%1B$B0%20", charset.ErrUndecodable, 5},
		{"iso-2022-jp", "%1B$B%1B(B", charset.ErrUndecodable, 5},
		{"utf-16le", "a%00%3D%D8a%00", charset.ErrUndecodable, 4},
		{"utf-8", "%C3%A9%C3", charset.ErrUndecodable, 6},
	} {
		_, err := lookup(t, tt.label).Decode(percent.Encoded(tt.encoded), percent.Strict)
		wantFault(t, tt.label+" "+tt.encoded, err, tt.err, tt.offset)
	}
	_, err := lookup(t, "euc-kr").Text([]byte("a\xC7\xD1\xC7"))
	wantFault(t, "Text", err, charset.ErrUndecodable, 3)
}
