// Package neturl moves encoded text into and out of the fields of a [url.URL], which
// holds a path or a fragment decoded, and its spelling only where that is unusual.
package neturl

import (
	"net/url"
	"strings"
	"sync"

	"github.com/percent/percent"
	"github.com/percent/percent/internal/kernel"
)

// A spelling is how net/url encodes a part when it is given no other.
type spelling struct {
	set  *percent.Set
	kept *kernel.Class
}

func newSpelling(marks string) spelling {
	set := percent.Component.Keep(marks)
	return spelling{set, kernel.NewClass(set.Keeps)}
}

var (
	pathSpelling     = sync.OnceValue(func() spelling { return newSpelling("$&+,/:;=@") })
	fragmentSpelling = sync.OnceValue(func() spelling { return newSpelling("$&+,/:;=@?!()*") })
)

// SetPath sets Path and RawPath as [url.Parse] would. A stray '%' is data.
func SetPath(u *url.URL, path string) { u.Path, u.RawPath = pathSpelling().fields(path) }

// SetFragment is [SetPath] for Fragment and RawFragment.
func SetFragment(u *url.URL, fragment string) {
	u.Fragment, u.RawFragment = fragmentSpelling().fields(fragment)
}

func (s spelling) fields(text string) (decoded, raw string) {
	if kernel.Span(text, s.kept) == len(text) {
		return text, ""
	}
	if decoded = decode(text); s.writes(decoded, text) {
		return decoded, ""
	}
	return decoded, text
}

// writes reports whether text is how s spells decoded.
func (s spelling) writes(decoded, text string) bool {
	const pieceLen = 128
	var scratch [3 * pieceLen]byte
	for ; decoded != ""; decoded = decoded[min(pieceLen, len(decoded)):] {
		piece := percent.AppendEncode(scratch[:0], decoded[:min(pieceLen, len(decoded))], s.set)
		if !strings.HasPrefix(text, kernel.String(piece)) {
			return false
		}
		text = text[len(piece):]
	}
	return text == ""
}

// HasPath reports whether u has no spelling of its own for its path, and [Path] would return text.
func HasPath(u *url.URL, text string) bool {
	return u.RawPath == "" && pathSpelling().writes(u.Path, text)
}

// Path returns the path as it was written. [url.URL.EscapedPath] gives that up,
// and with it each "%2F", if the path has a character that lacks its escape.
func Path(u *url.URL) string {
	if u.Path == "*" && u.RawPath == "" { // net/url keeps it for "OPTIONS *"
		return u.Path
	}
	return pathSpelling().text(u.Path, u.RawPath)
}

// EditedPath is [Path] for a URL whose Path a program may have changed, leaving RawPath
// stale. The segments at either end that it did not touch keep their spelling, and so each "%2F".
func EditedPath(u *url.URL) string {
	path := Path(u)
	if u.RawPath == "" || path == u.RawPath {
		return path
	}
	raw, edited := u.RawPath, u.Path
	head, tail := 0, len(raw)
	for slash := strings.LastIndexByte(raw, '/'); slash >= 0; slash = strings.LastIndexByte(raw[:tail], '/') {
		before, isKept := strings.CutSuffix(edited, decode(raw[slash:tail]))
		if !isKept {
			break
		}
		edited, tail = before, slash
	}
	for head < tail {
		segment, _, _ := strings.Cut(raw[head+1:tail], "/")
		end := head + 1 + len(segment)
		after, isKept := strings.CutPrefix(edited, decode(raw[head:end]))
		if !isKept || after != "" && after[0] != '/' {
			break
		}
		edited, head = after, end
	}
	return raw[:head] + string(percent.Encode(edited, pathSpelling().set)) + raw[tail:]
}

func decode(text string) string {
	decoded, _ := percent.Decode(percent.Encoded(text), percent.Lenient) // cannot fail
	return decoded
}

// Fragment is [Path] for the fragment.
func Fragment(u *url.URL) string { return fragmentSpelling().text(u.Fragment, u.RawFragment) }

func (s spelling) text(decoded, raw string) string {
	if raw != "" && decode(raw) == decoded { // a program that sets the decoded field leaves the raw one stale
		return raw
	}
	return string(percent.Encode(decoded, s.set))
}
