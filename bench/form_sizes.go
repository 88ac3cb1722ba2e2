package main

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"

	yosida "github.com/yosida95/uritemplate/v3"

	"github.com/percent/percent/form"
	"github.com/percent/percent/uritemplate"
)

func init() { register("form-sizes", formSizesSuite) }

// A prepared is an input that was parsed before the timing began.
type prepared[T any] struct {
	values []T
	turn   int
}

// madeWith returns input, which now also prepares each text.
func (p *prepared[T]) madeWith(input func(int, uint64) string, prepare func(string) T) func(int, uint64) string {
	return func(n int, seed uint64) string {
		text := input(n, seed)
		if seed == 0 {
			p.values = nil
		}
		p.values = append(p.values, prepare(text))
		return text
	}
}

// next returns the prepared inputs in turn.
func (p *prepared[T]) next() *T {
	if p.turn++; p.turn >= len(p.values) {
		p.turn = 0
	}
	return &p.values[p.turn]
}

func formSizesSuite() {
	words := strings.Fields(corpusText("udhr/fra.txt"))
	// A form has at most 1000 pairs, with a few repeated keys.
	someForm := func(n int, seed uint64) string {
		rng := rand.New(rand.NewPCG(seed, 7))
		var text strings.Builder
		for text.Len() < n {
			fmt.Fprintf(&text, "&k%d=", rng.IntN(n/8))
			for end := text.Len() + max(n/1000, rng.IntN(min(n, 40))); text.Len() < end; {
				text.WriteString(url.QueryEscape(words[rng.IntN(len(words))] + " "))
			}
		}
		return strings.TrimPrefix(text.String(), "&")
	}
	var forms prepared[bothValues]
	onValues := func(name string, ours func(form.Values), peer func(url.Values)) peered {
		return sized{name, forms.madeWith(someForm, parseBoth), func(string) { ours(forms.next().ours) }}.
			against("net/url", func(string) { peer(forms.next().peer) })
	}
	type lists struct{ K0, K1, K2 []string }
	var structs prepared[lists]
	someLists := func(n int, seed uint64) string {
		pairs := strings.Split(someForm(n, seed), "&")
		for i, pair := range pairs[:min(n, len(pairs))] {
			pairs[i] = fmt.Sprint("K", i%3, pair[strings.IndexByte(pair, '='):])
		}
		return strings.Join(pairs, "&")
	}
	compareSizes("Package form, by size",
		sized{"`form.Parse`", someForm, func(s string) { keptValues, keptError = form.Parse(s) }}.
			against("net/url", func(s string) { keptURLValues, keptError = url.ParseQuery(s) }),
		sized{"`form.Parse` and `URLValues`", someForm, func(s string) { keptURLValues = must(form.Parse(s)).URLValues() }}.
			against("net/url", func(s string) { keptURLValues, keptError = url.ParseQuery(s) }),
		sized{"`form.Parse`, `Set`, `Del` and `Encode`", someForm, func(s string) {
			v := must(form.Parse(s))
			v.Set("k0", "x")
			v.Del("k1")
			keptString = v.Encode()
		}}.against("net/url", func(s string) {
			v := must(url.ParseQuery(s))
			v.Set("k0", "x")
			v.Del("k1")
			keptString = v.Encode()
		}),
		onValues("`Values.Get`", func(v form.Values) { keptString = v.Get("k1") }, func(v url.Values) { keptString = v.Get("k1") }),
		onValues("`Values.GetAll`", func(v form.Values) { keptLen = len(v.GetAll("k1")) }, func(v url.Values) { keptLen = len(slices.Clone(v["k1"])) }),
		onValues("`Values.Encode`", func(v form.Values) { keptString = v.Encode() }, func(v url.Values) { keptString = v.Encode() }),
		onValues("`Values.Sort` and `Encode`", func(v form.Values) { v.Sort(); keptString = v.Encode() }, func(v url.Values) { keptString = v.Encode() }),
		onValues("`Values.Redacted`, beside `Encode`", func(v form.Values) { keptString = v.Redacted() }, func(v url.Values) { keptString = v.Encode() }),
		sized{"`form.FromURLValues` and `Encode`", forms.madeWith(someForm, parseBoth), func(string) { keptString = form.FromURLValues(forms.next().peer).Encode() }}.
			against("net/url", func(string) { keptString = forms.next().peer.Encode() }),
		sized{"`form.Unmarshal`, lists", someLists, func(s string) { check(form.Unmarshal(s, new(lists))) }}.
			against("go-playground/form", func(s string) { check(playgroundDecoder.Decode(new(lists), must(url.ParseQuery(s)))) }),
		sized{"`form.Unmarshal`, a map", someForm, func(s string) { check(form.Unmarshal(s, new(map[string][]string))) }}.
			against("net/url", func(s string) { keptURLValues, keptError = url.ParseQuery(s) }),
		sized{"`form.Marshal`, lists", structs.madeWith(someLists, func(s string) (l lists) { check(form.Unmarshal(s, &l)); return l }), func(string) { marshalFrom(structs.next()) }}.
			against("go-playground/form", func(string) { keptString = must(playgroundEncoder.Encode(structs.next())).Encode() }),
	)

	someText := func(n int, seed uint64) string {
		return strings.ToValidUTF8(must(url.QueryUnescape(someForm(2*n, seed)))[:n], "")
	}
	someTemplate := func(n int, seed uint64) string {
		return strings.Repeat([]string{"/a/{id}{?q,page}", "/users{/id,tab*}", "{+base}/x{#f:12}"}[seed%3], n/16)
	}
	expandRow := func(text string) peered {
		ours, peer := uritemplate.MustParse(text), yosida.MustNew(text)
		return sized{"`Expand` of `" + text + "`", someText, func(s string) { keptString = must(ours.Expand(map[string]string{"v": s})) }}.
			against("yosida95/uritemplate", func(s string) { keptString = must(peer.Expand(yosida.Values{"v": yosida.String(s)})) })
	}
	compareSizes("Package uritemplate, by size",
		sized{"`uritemplate.Parse`", someTemplate, func(s string) { keptAny = uritemplate.MustParse(s) }}.
			against("yosida95/uritemplate", func(s string) { keptAny = yosida.MustNew(s) }),
		expandRow("/find{?v}"),
		expandRow("/a{+v}"),
	)
}
