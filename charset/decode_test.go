package charset_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/charset"
)

func TestUnescapedText(t *testing.T) {
	for _, tt := range []struct{ name, label, src, want string }{
		{"UTF-8 is text", "windows-1251", "Привет%20%EC%E8%F0", "Привет мир"},
		{"even what the charset lacks", "windows-1251", "%EC😀+%E8", "м😀 и"},
		{"beside a second byte", "shift_jis", "%83A京%83A", "ア京ア"},
		{"between shifts", "iso-2022-jp", "%1B$B0!é%1B(B京%1B$B0!", "亜é京亜"},
		{"a long text", "koi8-r", strings.Repeat("я%D1", 500), strings.Repeat("я", 1000)},
		{"other bytes are in the charset", "windows-1251", "\xE4\xE0%20%ED\xE5\xF2", "да нет"},
		{"though the first is UTF-8 by chance", "gbk", "\xD2\xBB&q=\xD6\xD0", "一&q=中"},
		{"a second byte", "euc-kr", "%C7\xD1", "한"},
		{"UTF-16", "utf-16be", "\xC3\xA9", "\uC3A9"},
	} {
		c := lookup(t, tt.label)
		if got, err := c.Decode(percent.Encoded(tt.src), percent.Plus); got != tt.want || err != nil {
			t.Errorf("%s: Decode(%.80q) = %.80q, %v; want %.80q", tt.name, tt.src, got, err, tt.want)
		}
		checkChunking(t, tt.name, []byte(tt.src), func() charset.Stream { return c.DecodeStream(percent.Plus) }, []byte(tt.want), nil)
	}

	_, err := lookup(t, "windows-1251").Decode(percent.Encoded(strings.Repeat("я", 200)+"\xE4\xE0"), percent.Strict)
	wantFault(t, "two charsets", err, charset.ErrMixed, 400)
	_, err = lookup(t, "shift_jis").Decode("a%83é", percent.Strict)
	wantFault(t, "half a character", err, charset.ErrUndecodable, 1)
}

func TestKeepingStreams(t *testing.T) {
	kept := percent.All.Keep(`/\0`)
	inCharset := func(label string) func() charset.Stream {
		return func() charset.Stream {
			stream, _ := lookup(t, label).DecodeKeepingStream(kept, percent.Strict)
			return stream
		}
	}
	for _, tt := range []struct {
		start     func() charset.Stream
		src, want string
	}{
		{inCharset("shift_jis"), "%83%5C%5c%2F%20京", "ソ%5c%2F 京"},
		{inCharset("gb18030"), "%30%81%30%81%30%30", "%30\u0080%30"},
		{func() charset.Stream { return charset.UnescapeKeepingStream(kept, percent.Strict) }, "%E9%2F%u002F%u20AC", "é%2F%u002F€"},
	} {
		checkChunking(t, "keeping", []byte(tt.src), tt.start, []byte(tt.want), nil)
	}
	_, _, err := inCharset("shift_jis")()(nil, []byte("a%2F%83%2F"), true)
	wantFault(t, "a bad second byte", err, charset.ErrUndecodable, 4)

	for _, label := range []string{"iso-2022-jp", "utf-16"} {
		if _, err := lookup(t, label).DecodeKeepingStream(kept, percent.Strict); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%s: error %v", label, err)
		}
	}
}
