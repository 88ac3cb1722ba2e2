package explain

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// tolerantJSON reads what a careless writer makes; explain only looks.
var tolerantJSON = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// json lists the innermost values of valid JSON.
func (w *walker) json(p piece) Node {
	j := jsonWalker{w, jsontext.NewDecoder(strings.NewReader(p.text), tolerantJSON...), p, p.node(JSON)}
	j.value("")
	return j.node
}

// A jsonWalker ignores its decoder's errors, since isJSON has passed the text.
type jsonWalker struct {
	*walker
	dec    *jsontext.Decoder
	source piece
	node   Node
}

func (j *jsonWalker) value(name string) {
	kind := j.dec.PeekKind()
	if kind != '{' && kind != '[' {
		j.field(name, j.scalar())
		return
	}
	_, _ = j.dec.ReadToken()
	start, members := int(j.dec.InputOffset())-1, 0
	for ; j.dec.PeekKind() != '}' && j.dec.PeekKind() != ']'; members++ {
		key := strconv.Itoa(members)
		if kind == '{' {
			key = j.scalar().text
		}
		j.value(shorten(name + "/" + key))
	}
	if _, _ = j.dec.ReadToken(); members == 0 && name != "" {
		n := j.plain(Field, j.source.slice(start, int(j.dec.InputOffset())))
		n.Name = show(name)
		j.adopt(&j.node, n)
	}
}

func (j *jsonWalker) field(name string, value piece) {
	n := j.plain(Field, value)
	n.Name = show(name)
	if kind := nestedKind(value.text, true); kind != "" {
		j.descend(&n, kind, value)
	}
	j.adopt(&j.node, n)
}

// scalar reads the next value, and takes off a string's quotes and escapes.
func (j *jsonWalker) scalar() piece {
	raw, _ := j.dec.ReadValue()
	end := int(j.dec.InputOffset())
	if raw.Kind() != '"' {
		return j.source.slice(end-len(raw), end)
	}
	return j.source.slice(end-len(raw)+1, end-1).unquoted()
}

// shorten keeps the end of a long name, which every field below would repeat.
func shorten(name string) string {
	const most = 100
	if len(name) <= most {
		return name
	}
	return "…" + strings.ToValidUTF8(name[len(name)-most:], "")
}
