package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"

	playground "github.com/go-playground/form/v4"
	"github.com/google/go-querystring/query"
	"github.com/gorilla/schema"
	"github.com/valyala/fasthttp"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
)

func init() {
	register("form", formSuite)
	register("form-command", formCommandSuite)
}

var (
	keptValues    form.Values
	keptURLValues url.Values
)

// A search is an everyday query: nine pairs and about 190 bytes.
type search struct {
	Query    string `form:"q" url:"q" schema:"q" json:"q"`
	Page     int    `form:"page" url:"page" schema:"page" json:"page"`
	Sort     string `form:"sort" url:"sort" schema:"sort" json:"sort"`
	Language string `form:"lang" url:"lang" schema:"lang" json:"lang"`
	Safe     bool   `form:"safe" url:"safe" schema:"safe" json:"safe"`
	Session  string `form:"session" url:"session" schema:"session" json:"session"`
	Source   string `form:"utm_source" url:"utm_source" schema:"utm_source" json:"utm_source"`
	Medium   string `form:"utm_medium" url:"utm_medium" schema:"utm_medium" json:"utm_medium"`
	Next     string `form:"next" url:"next" schema:"next" json:"next"`
}

var searchKeys = []string{"q", "page", "sort", "lang", "safe", "session", "utm_source", "utm_medium", "next"}

func searches() []search {
	rng := rand.New(rand.NewPCG(3, 4))
	words, urls := strings.Fields(corpusText("udhr/eng.txt")), corpusLines("fsst/urls2.txt")
	oneOf := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	all := make([]search, 5_000)
	for i := range all {
		start := rng.IntN(len(words) - 4)
		all[i] = search{
			Query: strings.Join(words[start:start+1+rng.IntN(4)], " "), Page: rng.IntN(300),
			Sort: oneOf("date", "price", "relevance"), Language: oneOf("en", "de", "pt-BR"), Safe: rng.IntN(2) == 0,
			Session: fmt.Sprintf("%x", rng.Uint64()), Source: oneOf("news", "partner", "app"), Medium: oneOf("email", "cpc", "social"),
			Next: strings.ToValidUTF8(oneOf(urls...), ""),
		}
		check(form.Unmarshal(must(form.Marshal(all[i])), &all[i])) // so that its strings lie together, as a request's do
	}
	return all
}

// A purchase has a struct, a list of structs and a list of strings in it.
type purchase struct {
	ID      int
	Address struct{ Street, City string }
	Items   []purchasedItem
	Tags    []string
}

type purchasedItem struct {
	Name  string
	Count int
}

func purchases(from []search) []purchase {
	all := make([]purchase, len(from))
	for i, s := range from {
		all[i] = purchase{ID: i, Tags: []string{s.Sort, s.Source}}
		all[i].Address.Street, all[i].Address.City = s.Query, s.Medium
		for n := range 1 + s.Page%4 {
			all[i].Items = append(all[i].Items, purchasedItem{s.Session[n:], s.Page + n})
		}
	}
	return all
}

func convertAll[T, U any](values []T, f func(T) U) []U {
	results := make([]U, len(values))
	for i, v := range values {
		results[i] = f(v)
	}
	return results
}

func marshalAll[T any](values []T) []string {
	return packed[string](convertAll(values, func(v T) string { return must(form.Marshal(v)) }))
}

// eachOf compares two functions over the same values.
func eachOf[T any](name, peerName string, floor float64, values []T, ours, peer func(*T)) comparison {
	pass := func(run func(*T)) func() {
		return func() {
			for i := range values {
				run(&values[i])
			}
		}
	}
	return comparison{name: name, peerName: peerName, floor: floor, values: len(values), ours: pass(ours), peer: pass(peer)}
}

// Each table makes its own inputs, so that the large ones do not weigh on the collector in the others.
func formSuite() {
	compare("Package form, on a query of nine pairs", everydayFormRows()...)
	compare("Package uritemplate", templateComparisons(searches())...)
	compare("Package form, on other shapes", otherFormRows()...)
	compare("Package form, on large input", largeFormRows()...)
}

func everydayFormRows() []comparison {
	structs := searches()
	queries := marshalAll(structs)
	return []comparison{
		parseForm("", queries, 6),
		getAll("", queries, 2),
		encodeValues("", queries, 4),
		addAndEncode(queries),
		unmarshalForm[search]("", queries, 6),
		eachOf("`Unmarshal`", "gorilla/schema", 0, queries, unmarshalInto[search], func(q *string) {
			check(gorillaDecoder.Decode(new(search), must(url.ParseQuery(*q))))
		}),
		eachOf("`UnmarshalValues`, from a `url.Values`", "go-playground/form", 0, convertAll(queries[:300], parseBoth),
			func(v *bothValues) { check(form.Options{}.UnmarshalValues(form.FromURLValues(v.peer), new(search))) },
			func(v *bothValues) { check(playgroundDecoder.Decode(new(search), v.peer)) }),
		marshalForm("", structs, 8),
		eachOf("`Marshal`", "go-querystring", 0, structs, marshalFrom, func(s *search) { keptString = must(query.Values(s)).Encode() }),
	}
}

func otherFormRows() []comparison {
	structs, rng := searches(), rand.New(rand.NewPCG(5, 6))
	queries, nested := marshalAll(structs), purchases(structs)
	shuffled := packed[string](convertAll(queries, func(q string) string {
		pairs := strings.Split(q, "&")
		rng.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		return strings.Join(pairs, "&")
	}))
	single := packed[string](convertAll(queries, func(q string) string { return q[:strings.IndexByte(q, '&')] }))
	inPlaygroundsSpelling := packed[string](convertAll(nested, func(p purchase) string { return must(playgroundEncoder.Encode(p)).Encode() }))
	return []comparison{
		parseForm(", 1 pair", single, 0),
		encodeValues(", 1 pair", single, 0),
		unmarshalForm[search](", 1 pair", single, 0),
		getAll(", keys in random order", shuffled, 0),
		unmarshalForm[search](", keys in random order", shuffled, 0),
		unmarshalForm[purchase](", nested structs", inPlaygroundsSpelling, 0),
		marshalForm(", nested structs", nested, 0),
	}
}

func largeFormRows() []comparison {
	structs, prose := searches(), corpusText("udhr/fra.txt")
	thousands, lists := make([]string, 20), make([]string, 20)
	for n := range thousands {
		var pairs, list form.Values
		for i, s := range structs[n*50:][:1000] {
			pairs.Add(fmt.Sprint(s.Sort, i), []string{s.Query, s.Session, s.Next}[i%3])
			list.Add("ID", fmt.Sprint(s.Page*i))
		}
		thousands[n], lists[n] = pairs.Encode(), list.Encode()
	}
	huge := []search{{Query: strings.Repeat(prose, 10_000_000/len(prose))}}
	hugeQuery := marshalAll(huge)
	return []comparison{
		parseForm(", 1,000 pairs", thousands, 0),
		encodeValues(", 1,000 pairs", thousands, 0),
		unmarshalForm[struct{ ID []int }](", a list of 1,000", lists, 0),
		parseForm(", a 10 MB value", hugeQuery, 0),
		encodeValues(", a 10 MB value", hugeQuery, 0),
		unmarshalForm[search](", a 10 MB value", hugeQuery, 0),
		marshalForm(", a 10 MB value", huge, 0),
	}
}

func parseForm(note string, queries []string, floor float64) comparison {
	return eachOf("`Parse`"+note, "net/url", floor, queries,
		func(q *string) { keptValues, keptError = form.Parse(*q) },
		func(q *string) { keptURLValues, keptError = url.ParseQuery(*q) })
}

// getAll lets fasthttp reuse its memory, so what it returns lasts only until the next query.
func getAll(note string, queries []string, floor float64) comparison {
	var args fasthttp.Args
	return eachOf("`Parse`, then get all"+note, "fasthttp", floor, packed[[]byte](queries),
		func(q *[]byte) {
			values, _ := form.Parse(*q)
			for _, key := range searchKeys {
				keptString = values.Get(key)
			}
		},
		func(q *[]byte) {
			args.ParseBytes(*q)
			for _, key := range searchKeys {
				keptBytes = args.Peek(key)
			}
		})
}

// bothValues is one form, as each package holds it.
type bothValues struct {
	ours form.Values
	peer url.Values
}

func parseBoth(q string) bothValues { return bothValues{must(form.Parse(q)), must(url.ParseQuery(q))} }

func encodeValues(note string, queries []string, floor float64) comparison {
	return eachOf("`Values.Encode`"+note, "net/url", floor, convertAll(queries, parseBoth),
		func(v *bothValues) { keptString = v.ours.Encode() },
		func(v *bothValues) { keptString = v.peer.Encode() })
}

func addAndEncode(queries []string) comparison {
	values := convertAll(queries, func(q string) []string { return convertAll(searchKeys, must(form.Parse(q)).Get) })
	return eachOf("`Add` nine pairs, and `Encode`", "net/url", 0, values,
		func(texts *[]string) {
			var v form.Values
			for i, text := range *texts {
				v.Add(searchKeys[i], text)
			}
			keptString = v.Encode()
		},
		func(texts *[]string) {
			v := url.Values{}
			for i, text := range *texts {
				v.Add(searchKeys[i], text)
			}
			keptString = v.Encode()
		})
}

var playgroundDecoder, playgroundEncoder, gorillaDecoder = playground.NewDecoder(), playground.NewEncoder(), schema.NewDecoder()

func unmarshalInto[T any](q *string) { check(form.Unmarshal(*q, new(T))) }
func marshalFrom[T any](v *T)        { keptString = must(form.Marshal(v)) }

func unmarshalForm[T any](note string, queries []string, floor float64) comparison {
	return eachOf("`Unmarshal`"+note, "go-playground/form", floor, queries, unmarshalInto[T],
		func(q *string) { check(playgroundDecoder.Decode(new(T), must(url.ParseQuery(*q)))) })
}

func marshalForm[T any](note string, values []T, floor float64) comparison {
	return eachOf("`Marshal`"+note, "go-playground/form", floor, values, marshalFrom[T],
		func(v *T) { keptString = must(playgroundEncoder.Encode(v)).Encode() })
}

func formCommandSuite() {
	structs := searches()
	row := func(lines []string, loopJob string, args ...string) comparison {
		return againstLoop("", linesFile(lines), loopJob, 0, args...)
	}
	templates := convertAll(structs, func(s search) string {
		return "https://example.com/" + string(percent.Encode(s.Next, percent.Component)) + "/{id}{?q,page}"
	})
	compare("The form commands, on 50 MB of lines",
		row(marshalAll(structs), "form-decode", "form", "decode"),
		row(marshalAll(purchases(structs)), "form-decode", "form", "decode", "--nested"),
		row(convertAll(structs, func(s search) string { return string(must(json.Marshal(s))) }), "form-encode", "form", "encode"),
		row(templates, "expand", "expand", "--var", "id=a/b", "--var", "q=green tea"),
	)
}
