package datauri_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/datauri"
	"github.com/percent/percent/uri"
)

func ExampleEncode() {
	fmt.Println(datauri.Encode("text/html", []byte("<p>Hello, world"), datauri.Shortest))
	fmt.Println(datauri.Encode("image/png", []byte("\x89\x00\x1A\xFF\xFE\x01"), datauri.Shortest))
	// Output:
	// data:text/html,%3Cp%3EHello,%20world <nil>
	// data:image/png;base64,iQAa//4B <nil>
}

func ExampleDecode() {
	data, err := datauri.Decode("data:Text/CSS;charset=utf-8,a{color:%23f00}")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s %s\n", data.MediaType, data.Body)
	// Output: text/css;charset=utf-8 a{color:#f00}
}

const defaultType = "text/plain;charset=US-ASCII"

func TestDecode(t *testing.T) {
	for _, tt := range []struct{ uri, mediaType, body, fragment string }{
		{"data:,a+b%20c d", defaultType, "a+b c d", ""},
		{" DATA:,50% off?x=%2541\r\n", defaultType, "50% off?x=%41", ""},
		{"data:image/svg+xml,<g fill='#f00'/>", "image/svg+xml", "<g fill='", "#f00'/>"},
		{"data:;charset=koi8-r; BASE64 ,a+\n/%20x%0AeA%3D=", "text/plain;charset=koi8-r", "k\xEF\xF1x", ""},
		{`data:A/B; X="y\;\"z" w;x=2;empty=;n=,`, `a/b;x="y;\"z"`, "", ""},
		{"data:nonsense;base64,eA", defaultType, "x", ""},
	} {
		if got, err := datauri.Decode(tt.uri); got.MediaType != tt.mediaType || string(got.Body) != tt.body || got.Fragment != tt.fragment || err != nil {
			t.Errorf("Decode(%q) = %q, %v", tt.uri, got, err)
		}
	}
}

func TestDecodeFaults(t *testing.T) {
	for _, tt := range []struct {
		uri    string
		err    error
		offset int64
	}{
		{"", datauri.ErrNotData, 0},
		{"https://example.com/,", datauri.ErrNotData, 0},
		{"data:text/plain#,", datauri.ErrNoComma, 15},
		{"data:;base64,eA%20-_", datauri.ErrBase64, 18},
		{"data:;base64,eA=", datauri.ErrBase64, 15},
		{"data:;base64,eHh4e#", datauri.ErrBase64, 18},
	} {
		_, err := datauri.Decode(tt.uri)
		if fault, ok := errors.AsType[*percent.SyntaxError](err); !ok || !errors.Is(err, tt.err) || fault.Offset != tt.offset {
			t.Errorf("Decode(%q): error %v, want %q at %d", tt.uri, err, tt.err, tt.offset)
		}
	}
}

func TestEncodeRefusesATypeThatWouldChange(t *testing.T) {
	for _, mediaType := range []string{"png", "a/b;base64", "a/b;x=1;x=2", "a/b,c", "a/b#", "a/b^", "a/b;x|=1", "a/5%", `a/b;x=""`, "é/b", "a/b\n", "a/b;x=\r"} {
		if got, err := datauri.Encode(mediaType, nil, datauri.Shortest); !errors.Is(err, datauri.ErrMediaType) {
			t.Errorf("Encode(%q) = %q, %v", mediaType, got, err)
		}
	}
}

func TestEncodeWritesTheTypeAsAURICanHoldIt(t *testing.T) {
	for _, tt := range []struct{ mediaType, body, want string }{
		{`Text/Plain; name="a b"`, "", "data:text/plain;name=a%20b,"},
		{`text/html;charset="UTF-8"`, "", "data:text/html;charset=UTF-8,"},
		{`video/mp4; codecs="avc1, mp4a"`, "", "data:video/mp4;codecs=avc1%2C%20mp4a,"},
		{`a/b;x="#?;\"é";y=5%^;z=a%20b;u="a:b"`, "", "data:a/b;x=%23%3F%3B%22%C3%A9;y=5%25%5E;z=a%20b;u=a:b,"},
		{"", "é", "data:;charset=utf-8,%C3%A9"},
		{"", "\xE9", "data:,%E9"},
	} {
		if got, err := datauri.Encode(tt.mediaType, []byte(tt.body), datauri.Escaped); got != tt.want {
			t.Errorf("Encode(%q, %q) = %q, %v; want %q", tt.mediaType, tt.body, got, err, tt.want)
		}
	}
}

func TestEqualReadsAsDecodeDoes(t *testing.T) {
	for _, tt := range []struct {
		a, b string
		want bool
	}{
		{"data:;%62ase64,MS8y", "data:;base64,MS8y", false},
		{"data:;%62ase64,!", "data:;base64,!", false},
		{"data:;base64,MS%208y", "data:;base64,MS8y", true},
		{"data:;base64,MS8y%0A", "DATA:,1%2f2", true},
		{"data:text/%68tml,a", "data:text/html,a", false},
		{"data:png,a", "data:gif,a", false},
		{"data:a/b;charset=UTF-8;k=V,a", "data:A/B;CHARSET=utf-8;K=V,a", true},
	} {
		a, errA := uri.Parse(tt.a)
		b, errB := uri.Parse(tt.b)
		if got := a.Equal(b); got != tt.want || errA != nil || errB != nil {
			t.Errorf("%s equals %s: %v, %v, %v", tt.a, tt.b, got, errA, errB)
		}
	}
}

func checkRoundTrip(t *testing.T, mediaType string, body []byte) {
	t.Helper()
	var lengths [3]int
	for form := range datauri.Form(len(lengths)) {
		encoded, err := datauri.Encode(mediaType, body, form)
		if err != nil {
			return
		}
		written, _, _ := strings.Cut(encoded[len("data:"):], ",")
		if form == datauri.Base64 || form == datauri.Shortest {
			written = strings.TrimSuffix(written, ";base64")
		}
		if got, err := datauri.Decode(encoded); !bytes.Equal(got.Body, body) || mediaType != "" && strings.ReplaceAll(got.MediaType, `"`, "") != written || err != nil {
			t.Fatalf("%q and %q give %q, and then %q, %v", mediaType, body, encoded, got, err)
		}
		if got, err := datauri.AppendDecode([]byte("x"), encoded); string(got.Body) != "x"+string(body) || err != nil {
			t.Fatalf("%q is appended as %q, %v", encoded, got, err)
		}
		if _, err := uri.Parse(encoded); err != nil {
			t.Fatalf("%q: %v", encoded, err)
		}
		lengths[form] = len(encoded)
	}
	if lengths[datauri.Shortest] != min(lengths[datauri.Escaped], lengths[datauri.Base64]) {
		t.Fatalf("%q gives the lengths %v", body, lengths)
	}
}

func TestRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 3))
	for range 2000 {
		body, spread := make([]byte, rng.IntN(100)), 1+rng.IntN(256)
		for i := range body {
			body[i] = byte('a' + rng.IntN(spread))
		}
		checkRoundTrip(t, []string{"", "A/b", `a/b; c="d; e"`}[rng.IntN(3)], body)
	}
}

func FuzzDataURI(f *testing.F) {
	f.Add(`text/plain; a="b\"";c=d`, "x%41 +#y")
	f.Add(";base64", "eA%3D=")
	f.Fuzz(func(t *testing.T, header, body string) {
		checkRoundTrip(t, header, []byte(body))

		text := "data:" + header + "," + body
		data, err := datauri.Decode(text)
		if fault, ok := errors.AsType[*percent.SyntaxError](err); ok && fault.Offset <= int64(len(text)) {
			return
		}
		if err != nil || !strings.HasSuffix(text, data.Fragment) {
			t.Fatalf("Decode(%q) = %q, %v", text, data, err)
		}
		checkRoundTrip(t, data.MediaType, data.Body)
	})
}

func TestAppendEncodeWritesOnlyWhatItAppends(t *testing.T) {
	for n := range 100 {
		for _, form := range []datauri.Form{datauri.Escaped, datauri.Base64} {
			buf := bytes.Repeat([]byte{'~'}, 1000)
			out, err := datauri.AppendEncode(buf[:3], "a/b", bytes.Repeat([]byte("a b"), n)[n:], form)
			if rest := string(buf[:3]) + string(buf[len(out):]); err != nil || strings.Trim(rest, "~") != "" {
				t.Fatalf("got %q, %v, and around it %q", out, err, rest)
			}
		}
	}
}
