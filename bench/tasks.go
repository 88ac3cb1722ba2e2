package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"

	"github.com/percent/percent/internal/ops"
)

// A task is a command or an API call, with a kind of input and the peer at its job.
type task struct {
	name    string // of the operation
	note    string
	options map[string]any // strings, or lists of them
	peer    string         // one of peer.Jobs
	record  func(n int, rng *rand.Rand) string
}

func (t task) title() string { return "`" + t.name + "`" + t.note }

func (t task) args() []string {
	args := strings.Fields(t.name)
	for _, name := range slices.Sorted(maps.Keys(t.options)) {
		values, isList := t.options[name].([]string)
		if !isList {
			values = []string{fmt.Sprint(t.options[name])}
		}
		for _, value := range values {
			args = append(args, "--"+strings.ReplaceAll(name, "_", "-"), value)
		}
	}
	return args
}

// tasks has every operation. The records mix nine languages, which no other table does.
func tasks() []task {
	var words []string
	for language := range strings.FieldsSeq("arb cmn_hans eng fra fuf_adlm hin jpn rus vie") {
		for word := range strings.FieldsSeq(corpusText("udhr/" + language + ".txt")) {
			letters := []rune(strings.Trim(strings.ReplaceAll(word, "/", ""), "."))
			words = append(words, "_"+string(letters[:min(len(letters), 12)]))
		}
	}
	// fill puts words after head until there are about n bytes, in at most 2000 pieces.
	fill := func(head, tail string, piece func(i int, text string) string, spell func(string) string) func(int, *rand.Rand) string {
		return func(n int, rng *rand.Rand) string {
			if n == 0 {
				return ""
			}
			text := []byte(head)
			for i := 0; i == 0 || len(text) < n; i++ {
				value := []byte(spell(words[rng.IntN(len(words))]))
				for len(value) < n/2000 {
					value = append(value, spell(" "+words[rng.IntN(len(words))])...)
				}
				text = append(text, piece(i, string(value))...)
			}
			return string(text) + tail
		}
	}
	same := func(s string) string { return s }
	after := func(separator string) func(int, string) string {
		return func(_ int, s string) string { return separator + s }
	}
	pair := func(i int, s string) string { return fmt.Sprintf("%sk%d=%s", "&"[:min(i, 1)], i, s) }
	part := func(i int, s string) string {
		if i < 2 {
			return "/" + s + "?"[:i]
		}
		return pair(i-2, s)
	}
	var (
		text     = fill("", "", after(" "), same)
		escapes  = fill("", "", after("%20"), url.PathEscape)
		link     = fill("https://example.com", "", part, url.PathEscape)
		typed    = fill("https://example.com", "", part, func(s string) string { return strings.ReplaceAll(s, " ", "_") })
		relative = fill("..", "", part, url.PathEscape)
		query    = fill("", "", pair, url.QueryEscape)
		object   = fill(`{"v":1`, "}", func(i int, s string) string { return fmt.Sprintf(`,"k%d":%s`, i, must(json.Marshal(s))) }, same)
		template = fill("/{id}", "{?q}", after("/"), url.QueryEscape)
		prose    = fill("See", "", func(i int, s string) string {
			if i%8 == 3 {
				return " https://example.com/" + url.PathEscape(s) + "?token=k7Qz91"
			}
			return " " + s
		}, same)
		data       = fill("data:text/plain;charset=utf-8,", "", after("%20"), url.PathEscape)
		base64Data = func(n int, rng *rand.Rand) string {
			return "data:image/png;base64,"[:min(n, 1)*22] + base64.StdEncoding.EncodeToString([]byte(text(n*3/4, rng)))
		}
		path, fileURI = fill("", "", after("/"), same), fill("file://", "", after("/"), url.PathEscape)

		// A line has one token, and a larger input has too many.
		token = func(n int, rng *rand.Rand) string {
			return strings.Repeat(fmt.Sprintf("%%%02x", rng.IntN(256)), tokens(n, 3))
		}
		letter = func(n int, rng *rand.Rand) string {
			return strings.Repeat(string(rune('!'+rng.IntN(94))), tokens(n, 1))
		}
	)
	all := []task{
		{name: "encode", peer: "encode", record: text},
		{name: "decode", peer: "decode", record: escapes},
		{name: "readable", peer: "decode", record: escapes},
		{name: "sets", peer: "encode", record: text},
		{name: "chars", peer: "encode", record: text},
		{name: "ascii", peer: "copy", record: text},
		{name: "sanitize", peer: "parse", record: typed},
		{name: "normalize", peer: "parse", record: link},
		{name: "check", peer: "parse", record: link},
		{name: "equal", peer: "parse", record: link, options: map[string]any{"other": "https://example.com/"}},
		{name: "parse", peer: "parts", record: link},
		{name: "resolve", peer: "resolve", record: relative, options: map[string]any{"base": "https://example.com/docs/"}},
		{name: "build", peer: "build", record: text, options: map[string]any{"scheme": "https", "host": "example.com"}},
		{name: "edit", peer: "edit", record: link, options: map[string]any{"set_param": []string{"page=3"}}},
		{name: "iri", peer: "decode", record: link},
		{name: "form decode", peer: "form-decode", record: query},
		{name: "form encode", peer: "form-encode", record: object},
		{name: "expand", peer: "expand", record: template, options: map[string]any{"var": []string{"id=a/b", "q=green tea"}}},
		{name: "explain", peer: "parts", record: link},
		{name: "fix", peer: "parse", record: link},
		{name: "redact", peer: "redact", record: prose},
		{name: "browser", peer: "parse", record: typed},
		{name: "data encode", peer: "data-encode", record: text},
		{name: "data decode", note: ", escapes", peer: "data-decode", record: data},
		{name: "data decode", note: ", base64", peer: "data-decode", record: base64Data},
		{name: "data type", peer: "data-type", record: base64Data},
		{name: "file encode", peer: "file-encode", record: path},
		{name: "file decode", peer: "file-decode", record: fileURI},
		{name: "token normalize", peer: "decode", record: token},
		{name: "token unreserved", peer: "encode", record: letter},
		{name: "token triplet", peer: "decode", record: token},
		{name: "links", peer: "links", record: prose},
		{name: "lint", peer: "links", record: prose},
	}
	for _, op := range ops.All() {
		if !slices.ContainsFunc(all, func(t task) bool { return t.name == op.Name }) {
			log.Panicf("no task times %s", op.Name)
		}
	}
	return all
}

func tokens(size, tokenLen int) int {
	if size < 1<<10 {
		return min(size, 1)
	}
	return size / tokenLen
}

// op returns the task's operation, or nil for a command that has no API call.
func (t task) op() *ops.Op {
	all := ops.All()
	if i := slices.IndexFunc(all, func(op *ops.Op) bool { return op.Name == t.name }); i >= 0 {
		return all[i]
	}
	return nil
}
