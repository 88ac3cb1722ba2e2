package fileuri_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent"
	"github.com/percent/percent/fileuri"
	"github.com/percent/percent/uri"
	"github.com/percent/percent/whatwg"
)

const unix, windows = fileuri.Unix, fileuri.Windows

func ExampleEncode() {
	fmt.Println(fileuri.Encode("/home/ann/C# 101?.txt", fileuri.Unix))
	fmt.Println(fileuri.Encode(`\\nas\docs\50%.txt`, fileuri.Windows))
	// Output:
	// file:///home/ann/C%23%20101%3F.txt <nil>
	// file://nas/docs/50%25.txt <nil>
}

func ExampleDecode() {
	fmt.Println(fileuri.Decode("file:///c%3A/My%20Files", fileuri.Windows))
	_, err := fileuri.Decode("file:///srv/..%2Fetc", fileuri.Unix)
	fmt.Println(err)
	// Output:
	// c:\My Files <nil>
	// percent: offset 14: a file name cannot hold an escaped separator
}

type pair struct {
	system    fileuri.System
	path, uri string
}

var bothWays = []pair{
	{unix, "/", "file:///"},
	{unix, "/q&a/is it?/#2 at 5%+.md", "file:///q%26a/is%20it%3F/%232%20at%205%25%2B.md"},
	{unix, "//a/../b\\c/\xFF\n/", "file:////a/../b%5Cc/%FF%0A/"},
	{unix, "/C:/a", "file:///C%3A/a"},
	{windows, `c:\`, "file:///c:/"},
	{windows, `D:\Été\a:stream`, "file:///D:/%C3%89t%C3%A9/a%3Astream"},
	{windows, `\\Host\c$\a`, "file://Host/c%24/a"},
	{windows, `\\LocalHost\share`, "file:////LocalHost/share"},
	{windows, `\\wsl$\a`, "file://wsl%24/a"},
	{windows, `\\Bücher\a`, "file://B%C3%BCcher/a"},
	{windows, `\\192.0.2.1\a`, "file://192.0.2.1/a"},
	{windows, `\\xn--bcher-kva\a`, "file:////xn--bcher-kva/a"},
	{windows, `\\123\a`, "file:////123/a"},
}

func TestEncode(t *testing.T) {
	for _, tt := range append(bothWays,
		pair{windows, `C:/a\b`, "file:///C:/a/b"},
		pair{windows, `\\?\C:\a`, "file:///C:/a"},
		pair{windows, `\\?\UNC\host\share`, "file://host/share"},
	) {
		if got, err := fileuri.Encode(tt.path, tt.system); got != tt.uri || err != nil {
			t.Errorf("Encode(%q) = %q, %v; want %q", tt.path, got, err, tt.uri)
		}
	}
}

func TestDecode(t *testing.T) {
	for _, tt := range append(bothWays,
		pair{unix, "/a b+é", "FILE:/a b+é"},
		pair{unix, "/%2F", "file://LOCALHOST/%252F"},
		pair{windows, `c:\a`, "file:c:/a"},
		pair{windows, `c:\a`, "file:/c|/a"},
		pair{windows, `c:\a`, `file://c:\a`},
		pair{windows, `c:\a`, "file://localhost/c%3a/a"},
		pair{windows, `C:\`, "file:///C:"},
		pair{windows, `\\host\share`, "file://///host/share"},
		pair{windows, `\\bücher\s`, "file://XN--bcher-kva/s"},
		pair{windows, `\\nas\s`, "file://ｎａｓ/s"},
		pair{windows, `\\127.0.0.1\s`, "file://0x7f.1/s"},
	) {
		if got, err := fileuri.Decode(tt.uri, tt.system); got != tt.path || err != nil {
			t.Errorf("Decode(%q) = %q, %v; want %q", tt.uri, got, err, tt.path)
		}
	}
}

func TestFaults(t *testing.T) {
	encode, decode := fileuri.Encode, fileuri.Decode
	for _, tt := range []struct {
		convert func(string, fileuri.System) (string, error)
		system  fileuri.System
		input   string
		err     error
		offset  int64
	}{
		{encode, unix, "", fileuri.ErrRelative, 0},
		{encode, unix, `C:\a`, fileuri.ErrRelative, 0},
		{encode, unix, "/a\x00", fileuri.ErrNUL, 2},
		{encode, windows, `C:a`, fileuri.ErrRelative, 0},
		{encode, windows, `\a`, fileuri.ErrRelative, 0},
		{encode, windows, `\\.\pipe\a`, fileuri.ErrServer, 2},
		{encode, windows, `\\\a`, fileuri.ErrServer, 2},
		{encode, windows, `\\host@SSL\a`, fileuri.ErrServer, 2},
		{encode, windows, `\\?\UNC\a b\c`, fileuri.ErrServer, 8},
		{encode, windows, `\\a.1\c`, fileuri.ErrServer, 2},
		{decode, windows, "file://user@nas/s", fileuri.ErrServer, 7},
		{decode, windows, "file://%EF%BC%8E/pipe/a", fileuri.ErrServer, 7},
		{decode, windows, "file://a%20b/s", fileuri.ErrServer, 7},
		{decode, unix, "/a", fileuri.ErrNotFile, 0},
		{decode, unix, "file:a", fileuri.ErrRelative, 5},
		{decode, unix, "file://", fileuri.ErrRelative, 7},
		{decode, unix, "file://host/a", fileuri.ErrRemote, 7},
		{decode, unix, "file:///%41%2f", fileuri.ErrSeparator, 11},
		{decode, unix, "file:///a%00", fileuri.ErrNUL, 9},
		{decode, unix, "file:///5%", percent.ErrEscape, 9},
		{decode, unix, "file:///a#b", fileuri.ErrSuffix, 9},
		{decode, windows, "file:///C:/..%5Ca", fileuri.ErrSeparator, 13},
		{decode, windows, "file:///a", fileuri.ErrRelative, 8},
		{decode, windows, "file:///C:a", fileuri.ErrRelative, 8},
		{decode, windows, "file://%3F/C:/a", fileuri.ErrServer, 7},
		{decode, windows, "file://host:445/a", fileuri.ErrServer, 7},
	} {
		got, err := tt.convert(tt.input, tt.system)
		if fault, ok := errors.AsType[*percent.SyntaxError](err); !ok || got != "" || !errors.Is(err, tt.err) || fault.Offset != tt.offset {
			t.Errorf("%q gives %q, %v; want %q at %d", tt.input, got, err, tt.err, tt.offset)
		}
	}
}

// checkLaws takes text as a path and as the rest of a URI. It returns how many paths it could check.
func checkLaws(t *testing.T, text string) (checked int) {
	t.Helper()
	survives := func(path string, system fileuri.System) {
		encoded, err := fileuri.Encode(path, system)
		if err != nil {
			t.Fatalf("%q: Encode(%q): %v", text, path, err)
		}
		if u, err := uri.Parse(encoded); err != nil || u.Has(uri.PartQuery) || u.Has(uri.PartFragment) || u.Has(uri.PartUserinfo) {
			t.Fatalf("%q gives %q: %v", path, encoded, err)
		}
		if _, err := whatwg.Parse(encoded); err != nil {
			t.Fatalf("%q gives %q: %v", path, encoded, err)
		}
		if back, err := fileuri.Decode(encoded, system); back != path || err != nil {
			t.Fatalf("%q gives %q, and then %q, %v", path, encoded, back, err)
		}
		checked++
	}
	if !strings.Contains(text, "\x00") {
		survives("/"+text, unix)
		survives(`C:\`+strings.ReplaceAll(text, "/", `\`), windows)
		survives(`\\host\`+strings.ReplaceAll(text, "/", `\`), windows)
	}
	for _, system := range []fileuri.System{unix, windows} {
		if path, err := fileuri.Decode("file:"+text, system); err == nil {
			survives(path, system)
		}
	}
	return checked
}

func TestPathsSurvive(t *testing.T) {
	pieces := strings.Fields(`/ / // \ . .. a c: c| localhost ? # % %2F %41 %3F @ é + UNC 1 xn--9ca`)
	rng, checked := rand.New(rand.NewPCG(4, 4)), 0
	for range 5000 {
		var text strings.Builder
		for range rng.IntN(8) {
			text.WriteString(pieces[rng.IntN(len(pieces))])
		}
		checked += checkLaws(t, text.String())
	}
	if checked <= 3*5000 {
		t.Error("no random URI was accepted")
	}
}

func FuzzFileURI(f *testing.F) {
	f.Add("///c%3A/a%20b")
	f.Add("//localhost/share/\xFF")
	f.Fuzz(func(t *testing.T, text string) { checkLaws(t, text) })
}

func TestAppendFormsWriteOnlyWhatTheyAppend(t *testing.T) {
	long := strings.Repeat("é /", 40)
	inputs := []string{"file://localhost/c%3A/" + long, "file:///" + long + "%", "file://host:1/a", `\\?\C:\` + long, "/" + long}
	for _, tt := range bothWays {
		inputs = append(inputs, tt.path, tt.uri)
	}
	for _, input := range inputs {
		for _, convert := range []func([]byte, string, fileuri.System) ([]byte, error){fileuri.AppendEncode, fileuri.AppendDecode} {
			for _, system := range []fileuri.System{unix, windows} {
				buf := bytes.Repeat([]byte{'~'}, 1000)
				out, _ := convert(buf[:3], input, system)
				if rest := string(buf[:3]) + string(buf[len(out):]); strings.Trim(rest, "~") != "" {
					t.Errorf("%q gives %q, and around it %q", input, out, rest)
				}
			}
		}
	}
}
