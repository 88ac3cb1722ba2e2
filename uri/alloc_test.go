//go:build !purego && !race

package uri_test

import (
	"strings"
	"testing"

	"github.com/percent/percent/uri"
)

func TestAllocations(t *testing.T) {
	const dirty = "HTTP://Example.com:80/a b/../%7e%C3%A9?utm=1&k=é#"
	var (
		normal   = "https://user@[::1]:8443/" + strings.Repeat("caf%C3%A9/", 200) + "?k=v&utm=1#top"
		u        = mustParse(t, normal)
		odd, _   = uri.Sanitize(dirty)
		relative = mustParse(t, "../a?b")
		edit     = uri.Builder{}.Host("h").Segment("s").DropParam("utm").Param("a", "b")
		clean    = uri.Builder{}.DropParamsFunc(func(key string) bool { return key == "x" }).SetParam("k", "v").SortParams()
		dst      = make([]byte, 0, 4096)
	)
	for name, c := range map[string]struct {
		want float64
		run  func()
	}{
		"Parse":              {0, func() { _, _ = uri.Parse(normal) }},
		"Check":              {0, func() { _ = uri.Check(normal, 0) }},
		"Sanitize, valid":    {0, func() { _, _ = uri.Sanitize(normal) }},
		"Normalize, normal":  {0, func() { u.Normalize(uri.ByScheme) }},
		"Lookup":             {0, func() { u.Query().Lookup("utm", uri.PlusEither) }},
		"AppendSanitize":     {0, func() { _, _ = uri.AppendSanitize(dst, dirty) }},
		"AppendNormalize":    {0, func() { odd.AppendNormalize(dst, uri.ByScheme) }},
		"AppendResolve":      {0, func() { _, _ = u.AppendResolve(dst, relative) }},
		"AppendIRI":          {0, func() { u.AppendIRI(dst, uri.ASCIIHost) }},
		"AppendEdit":         {0, func() { _, _ = edit.AppendEdit(dst, u) }},
		"Sanitize, invalid":  {1, func() { _, _ = uri.Sanitize(dirty) }},
		"Normalize, changed": {1, func() { odd.Normalize(uri.ByScheme) }},
		"Resolve":            {1, func() { _, _ = odd.Resolve(relative) }},
		"a chain of edits": {1, func() {
			_, _ = odd.Edit().Scheme("https").Host("h").Path("/a").Segment("b c").Param("k", "v").SetParam("utm", "2").Drop(uri.PartFragment).URI()
		}},
		"AppendEditText": {0, func() { _, _ = clean.AppendEditText(dst, dirty) }},
		"IRI":            {1, func() { odd.IRI() }},
	} {
		if got := testing.AllocsPerRun(10, c.run); got > c.want {
			t.Errorf("%s allocates %v times, want %v", name, got, c.want)
		}
	}
}
