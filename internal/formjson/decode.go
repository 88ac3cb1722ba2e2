// Package formjson turns a form into a JSON object and back, and keeps the order
// of the keys. Its errors are [*percent.SyntaxError]s.
package formjson

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/percent/percent"
	"github.com/percent/percent/form"
	"github.com/percent/percent/internal/job"
	"github.com/percent/percent/internal/query"
)

// ErrConflict means that one key is used for a value and for an object, as in "a=1&a[b]=2".
var ErrConflict = errors.New("the key has both a value and named parts")

func errTooDeep() error {
	return fmt.Errorf("%w: the limit is %d levels", form.ErrTooDeep, form.DefaultMaxDepth)
}

// A Decoder writes forms as JSON. A key's value is a string or, if the key is
// repeated, an array of them.
type Decoder struct {
	form.Options
	Nested bool // brackets in keys make objects and arrays
}

// Append appends the JSON object for a form.
func (d Decoder) Append(dst []byte, src string) ([]byte, error) {
	values, err := d.Parse(src)
	if err != nil {
		return dst, err
	}
	t, _ := trees.Get().(*tree)
	defer t.release()
	t.nodes, t.gapsLeft = append(t.nodes[:0], node{}), min(len(src), form.DefaultMaxPairs)
	for key, value := range values.All() {
		name, rest := key, ""
		if d.Nested {
			name, rest = query.CutBrackets(key)
		}
		if !t.insert(name, rest, value) {
			return dst, d.locate(src, t.pairs, errTooDeep())
		}
		t.pairs++
	}
	out, f := t.appendObject(dst, &t.nodes[0])
	if f != nil {
		return dst, d.locate(src, f.pair, f.err)
	}
	return out, nil
}

// locate returns err at the pair with the given number.
func (d Decoder) locate(src string, number int32, err error) error {
	splitter := query.Ampersand
	if d.Semicolons {
		splitter = query.Semicolon
	}
	pairs := make([]query.Pair, number+1)
	splitter.Split(pairs, src, 0)
	offset := int64(pairs[number].Start)
	if errors.Is(err, percent.ErrUTF8) {
		_, err := percent.Decode(percent.Encoded(src[offset:]), percent.Lenient|percent.UTF8)
		if syntax, ok := errors.AsType[*percent.SyntaxError](err); ok {
			offset += syntax.Offset
		}
	}
	return &percent.SyntaxError{Offset: offset, Err: err}
}

// A tree gathers the pairs under the parts of their keys. The first node is its root.
type tree struct {
	nodes    []node
	byName   map[childKey]int32    // for nodes with many children
	items    map[int32]*query.Item // for lists such as a[][id]
	pairs    int32
	gapsLeft int // how many more nulls may stand for indexes that no pair has
}

type node struct {
	name   string
	value  string // the first, if hasValue is set
	pair   int32  // the number of the pair that made the node
	next   int32  // its sibling, or 0
	named  chain
	others chain // further values, and items without an index

	hasValue bool
}

// A chain is a linked list of nodes.
type chain struct{ first, last, len int32 }

type childKey struct {
	parent int32
	name   string
}

// fewChildren is the most that are searched without a map.
const fewChildren = 24

var trees = sync.Pool{New: func() any { return new(tree) }}

func (t *tree) release() {
	if clear(t.nodes); cap(t.nodes) <= form.DefaultMaxPairs {
		*t = tree{nodes: t.nodes}
		trees.Put(t)
	}
}

// link adds a node to a chain, which lies in t.nodes and so is not to be used afterwards.
func (t *tree) link(c *chain, name string) int32 {
	id := int32(len(t.nodes))
	if c.len == 0 {
		c.first = id
	} else {
		t.nodes[c.last].next = id
	}
	c.last = id
	c.len++
	t.nodes = append(t.nodes, node{name: name, pair: t.pairs})
	return id
}

// child finds or makes a named child.
func (t *tree) child(parent int32, name string) int32 {
	named := &t.nodes[parent].named
	for id, left := named.first, min(named.len, fewChildren); left > 0; id, left = t.nodes[id].next, left-1 {
		if t.nodes[id].name == name {
			return id
		}
	}
	if named.len < fewChildren {
		return t.link(named, name)
	}
	if t.byName == nil {
		t.byName = map[childKey]int32{}
	}
	id, ok := t.byName[childKey{parent, name}]
	if !ok {
		id = t.link(named, name)
		t.byName[childKey{parent, name}] = id
	}
	return id
}

// item finds or makes the item of a list that a "[]" stands for.
func (t *tree) item(list int32, rest string) int32 {
	if rest != "" && t.items[list] == nil {
		if t.items == nil {
			t.items = map[int32]*query.Item{}
		}
		t.items[list] = new(query.Item)
	}
	if current := t.items[list]; current != nil && !current.StartsAnother(rest) {
		return t.nodes[list].others.last
	}
	return t.link(&t.nodes[list].others, "")
}

// insert adds a pair, unless its key is nested too deeply.
func (t *tree) insert(name, rest, value string) bool {
	id := t.child(0, name)
	for depth := 1; rest != ""; depth++ {
		if depth == form.DefaultMaxDepth {
			return false
		}
		if name, rest = query.CutPart(rest, false); name == "" {
			id = t.item(id, rest)
		} else {
			id = t.child(id, name)
		}
	}
	if n := &t.nodes[id]; n.hasValue || n.others.len > 0 {
		id = t.item(id, "")
	}
	t.nodes[id].value, t.nodes[id].hasValue = value, true
	return true
}

type fault struct {
	pair int32
	err  error
}

func (t *tree) appendNode(dst []byte, n *node) ([]byte, *fault) {
	if n.named.len+n.others.len == 0 {
		return appendText(dst, n.value, n)
	}
	for id := n.named.first; id != 0; id = t.nodes[id].next {
		switch child := &t.nodes[id]; {
		case query.IsIndex(child.name):
		case n.hasValue || n.others.len > 0:
			return dst, &fault{max(child.pair, t.nodes[n.others.first].pair), ErrConflict}
		default:
			return t.appendObject(dst, n)
		}
	}
	return t.appendArray(dst, n)
}

func appendText(dst []byte, text string, n *node) ([]byte, *fault) {
	dst, isText := job.AppendString(dst, text)
	if !isText {
		return dst, &fault{n.pair, percent.ErrUTF8}
	}
	return dst, nil
}

func (t *tree) appendObject(dst []byte, n *node) (_ []byte, f *fault) {
	dst = append(dst, '{')
	for id := n.named.first; id != 0; id = t.nodes[id].next {
		if id != n.named.first {
			dst = append(dst, ',')
		}
		child := &t.nodes[id]
		if dst, f = appendText(dst, child.name, child); f == nil {
			dst, f = t.appendNode(append(dst, ':'), child)
		}
		if f != nil {
			return dst, f
		}
	}
	return append(dst, '}'), nil
}

// appendArray writes the items with an index first, and then the others, as form.Unmarshal orders them.
func (t *tree) appendArray(dst []byte, n *node) (_ []byte, f *fault) {
	items := make([]*node, 0, 16)
	for id := n.named.first; id != 0; id = t.nodes[id].next {
		child := &t.nodes[id]
		index, err := strconv.Atoi(child.name)
		if err != nil || index-int(n.named.len) >= t.gapsLeft {
			return dst, &fault{child.pair, form.ErrIndex}
		}
		items = append(items, make([]*node, max(index+1-len(items), 0))...)
		items[index] = child
	}
	t.gapsLeft -= len(items) - int(n.named.len)
	if n.hasValue {
		items = append(items, &node{value: n.value, pair: n.pair})
	}
	for id := n.others.first; id != 0; id = t.nodes[id].next {
		items = append(items, &t.nodes[id])
	}
	dst = append(dst, '[')
	for _, item := range items {
		if item == nil {
			dst = append(dst, "null"...)
		} else if dst, f = t.appendNode(dst, item); f != nil {
			return dst, f
		}
		dst = append(dst, ',')
	}
	return job.CloseArray(dst), nil
}

// FindForm returns the form in text, and its offset. That is all of text, or what
// follows a '?' at its start, or the query of a URL or a request target.
func FindForm(text string) (src string, offset int) {
	end := strings.IndexAny(text, "=&?")
	if end < 0 {
		end = len(text)
	}
	head, rest := text[:end], text[end:]
	isTarget := strings.HasPrefix(head, "/") && (rest == "" || strings.Contains(rest, "?"))
	isRelative := head != "" && strings.HasPrefix(rest, "?") && !strings.HasPrefix(rest, "?=") // "why?=1" is a key
	if isTarget || isRelative || strings.Contains(head, "://") {
		text, _, _ = strings.Cut(text, "#")
		_, src, _ = strings.Cut(text, "?")
		return src, len(text) - len(src)
	}
	src = strings.TrimPrefix(text, "?")
	return src, len(text) - len(src)
}
